"""What came of computing a case, and its JSON form."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bayescalc.notes import Note, note
from bayescalc.stats.estimate import Estimate
from bayescalc.upload import Uploads

if TYPE_CHECKING:
    from bayescalc.tabular import Sheet

Inputs = TypeVar("Inputs")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Outcome(Generic[Inputs, Result]):
    """`inputs` and their `result`, unless `problems` stand in the way or a job has yet to give anything.

    A problem that concerns only one patient, or a later stage of a job, leaves the rest of the result standing.
    """

    inputs: Inputs | None = None
    result: Result | None = None
    problems: Mapping[str, Note] = field(default_factory=dict)
    parsed: Mapping[str, object] = field(default_factory=dict)
    defaults: Mapping[str, object] = field(default_factory=dict)
    unknown_keys: tuple[str, ...] = ()
    sheet: "Sheet | None" = None
    second_sheet: "Sheet | None" = None
    # The user's files that the case rests on, of all that are loaded.
    files: Uploads = field(default_factory=dict)
    is_complete: bool = True

    @property
    def notes(self) -> tuple[Note, ...]:
        return getattr(self.result, "notes", ())

    @property
    def remarks(self) -> list[Note]:
        return [each for each in self.notes if not each.is_caution]


def to_plain(value: object) -> Any:
    """Unrounded JSON values, with "inf" for infinite and null for undefined."""
    if isinstance(value, Estimate):
        low, high = value.interval or (None, None)
        return to_plain({"value": value.value, "low": low, "high": high, "method": value.method})
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    if hasattr(value, "tolist"):
        return to_plain(value.tolist())
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    if is_dataclass(value) or isinstance(value, Mapping):
        return {name: to_plain(item) for name, item in _members(value)}
    return value


def reasons(value: object, path: str = "") -> Iterator[Note]:
    """Why each undefined estimate or missing interval in a result is so."""
    if isinstance(value, Estimate):
        if value.reason:
            yield note(f"reason.{value.reason}", quantity=path)
    else:
        for name, item in _members(value):
            yield from reasons(item, f"{path}.{name}".lstrip("."))


def _members(value: object) -> list[tuple[str, object]]:
    """A result's published parts: notes are listed apart, and `repr=False` marks working data."""
    if is_dataclass(value):
        return [(f.name, getattr(value, f.name)) for f in fields(value) if f.repr and f.name != "notes"]
    if isinstance(value, list | tuple):
        return [(str(index), item) for index, item in enumerate(value)]
    return list(value.items()) if isinstance(value, Mapping) else []
