"""What the library returns: the JSON's names as attributes, holding Python's own numbers and lists."""

import math
import textwrap
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from bayescalc.core.outcome import to_plain
from bayescalc.headless import notebook, running
from bayescalc.tools import menu
from bayescalc.ui.report import Report
from bayescalc.ui.screen import AnyScreen
from bayescalc.ui.text import report_text

_ESTIMATE = ["value", "low", "high", "method"]


class Record(Mapping[str, Any]):
    """Its members are attributes, and items too, for names such as `race=black`."""

    def __init__(self, members: Mapping[str, Any]) -> None:
        self._members = {name: _wrapped(value) for name, value in members.items()}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._members:
            raise AttributeError(f"no {name!r} in this result", name=name, obj=self)
        return self._members[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._members]

    def __getitem__(self, name: str) -> Any:
        return self._members[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __repr__(self) -> str:
        if list(self) != _ESTIMATE:
            members = ", ".join(f"{name}={_brief(value)}" for name, value in self._members.items())
            return f"Record({textwrap.shorten(members, 200, placeholder=' …')})"
        if self.low is None:
            return _brief(self.value)
        return f"{_brief(self.value)} ({_brief(self.low)} to {_brief(self.high)}, {self.method})"

    def to_dict(self) -> dict[str, Any]:
        """As in the command's JSON, where infinite is "inf"."""
        plain: dict[str, Any] = to_plain(self)
        return plain


class Result(Record):
    """Beside the result's own names, it has the JSON's `tool`, `inputs` and `notes`, and the page's `warnings`."""

    def __init__(self, screen: AnyScreen) -> None:
        document = running.document(screen, infinite=float)
        super().__init__(document["result"])
        self.tool: str = document["tool"]
        self.inputs = Record(document["inputs"])
        self.notes = [Record(each) for each in document["notes"]]
        self.warnings: list[str] = [screen.words.note(each) for each in screen.outcome.notes]
        self._screen = screen

    @cached_property
    def _report(self) -> Report:
        return menu.load(self.tool).view.report(self._screen)

    @cached_property
    def _summary(self) -> str:
        return textwrap.shorten(" ".join(self._report.sentences[:2]), 300, placeholder=" …")

    @cached_property
    def _html(self) -> str:
        return notebook.html(menu.load(self.tool).view, self._report, self._screen)

    @cached_property
    def text(self) -> str:
        """The whole report, as the command prints it."""
        return report_text(self._report, self._screen)

    def __repr__(self) -> str:
        return f"<{self.tool}: {self._summary}>"

    def _repr_html_(self) -> str:
        return self._html

    def to_dict(self) -> dict[str, Any]:
        """The command's whole JSON: `tool`, `inputs`, `result` and `notes`."""
        parts = {"tool": self.tool, "inputs": self.inputs, "result": self._members, "notes": self.notes}
        plain: dict[str, Any] = to_plain(parts)
        return plain

    def __getstate__(self) -> dict[str, Any]:
        """With its words and figures, and without the patients' rows behind them."""
        shown = {"_summary": self._summary, "_html": self._html, "text": self.text}
        return {name: value for name, value in vars(self).items() if name not in ("_screen", "_report")} | shown


def _wrapped(value: object) -> object:
    if isinstance(value, dict):
        return Record(value)
    return [_wrapped(item) for item in value] if isinstance(value, list) else value


def _brief(value: object) -> str:
    if not isinstance(value, float):
        return repr(value)
    # As on the page, rounding never claims certainty.
    return f"{value:.{4 - math.floor(math.log10(1 - value)) if 0.999 < value < 1 else 4}g}"
