"""The locale files: one JSON file a language, found by listing their folder."""

import json
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

DEFAULT_LANGUAGE = "en"


def _folder() -> Traversable:
    packaged = files("bayescalc") / "locales"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "locales"


@cache
def languages() -> tuple[str, ...]:
    names = (file.name for file in _folder().iterdir())
    return tuple(sorted(name.removesuffix(".json") for name in names if name.endswith(".json")))


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((_folder() / f"{language}.json").read_text(encoding="utf-8"))
    return texts


@cache
def in_any_language(key: str) -> frozenset[str]:
    """The comma-separated words under `key` in every language: input never depends on the interface's."""
    return frozenset(word.strip() for code in languages() for word in catalogue(code)[key].split(","))
