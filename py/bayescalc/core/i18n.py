"""The locale files: one JSON file a language, found by listing their folder."""

import json
from functools import cache

from bayescalc.core import packaged

DEFAULT_LANGUAGE = "en"


@cache
def _catalogues() -> dict[str, dict[str, str]]:
    # All in one go, since finding a folder in the browser's archive costs more than reading its files.
    return {
        file.name.removesuffix(".json"): json.loads(file.read_text(encoding="utf-8"))
        for file in packaged.folder("locales").iterdir()
        if file.name.endswith(".json")
    }


def languages() -> tuple[str, ...]:
    return tuple(sorted(_catalogues()))


def catalogue(language: str) -> dict[str, str]:
    return _catalogues()[language]


@cache
def in_any_language(key: str) -> frozenset[str]:
    """The comma-separated words under `key` in every language: input never depends on the interface's."""
    return frozenset(word.strip() for code in languages() for word in catalogue(code)[key].split(","))
