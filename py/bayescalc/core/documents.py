"""The envelope of everything that users save: JSON that names its format and version."""

import json
from collections.abc import Mapping
from typing import Any

from bayescalc.core.notes import BadValue

# What reading a part of the wrong kind or shape raises.
DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


def dump(kind: str, version: int, content: Mapping[str, object]) -> str:
    document = {"format": f"bayescalc-{kind}", "version": version, **content}
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def as_setting(kind: str, version: int, content: Mapping[str, object]) -> str:
    """On one line, to be the value of a case's key."""
    return json.dumps(json.loads(dump(kind, version, content)), separators=(",", ":"))


def load(source: str | bytes, kind: str, newest_version: int) -> dict[str, Any]:
    try:
        document = json.loads(source)
    except (ValueError, RecursionError):
        is_a_name = isinstance(source, str) and source.lower().endswith(".json")
        raise BadValue("error.open_as_case" if is_a_name else "error.damaged_file") from None
    if not isinstance(document, dict) or document.get("format") != f"bayescalc-{kind}":
        raise BadValue("error.wrong_kind_of_file")
    if not isinstance(document.get("version"), int) or document["version"] < 1:
        raise BadValue("error.damaged_file")
    if document["version"] > newest_version:
        raise BadValue("error.newer_file")
    return document


def settings(value: object) -> dict[str, str]:
    """A document's flat set of texts, such as a case's."""
    if not isinstance(value, dict) or not all(isinstance(text, str) for text in value.values()):
        raise BadValue("error.damaged_file")
    return value


def require(is_sound: object) -> None:
    if not is_sound:
        raise BadValue("error.damaged_file")
