"""What a view is given, and what it must provide."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from htpy import Node

from bayescalc.case import Case
from bayescalc.outcome import Inputs, Outcome, Result
from bayescalc.ui.report import Report
from bayescalc.ui.words import Words

Regions = Mapping[str, Node]


@dataclass(frozen=True)
class Screen(Generic[Inputs, Result]):
    case: Case
    outcome: Outcome[Inputs, Result]
    words: Words

    @property
    def solved(self) -> tuple[Inputs, Result]:
        """For code that runs only when there is a result."""
        if self.outcome.inputs is None or self.outcome.result is None:
            raise LookupError(self.outcome.problems)
        return self.outcome.inputs, self.outcome.result


AnyScreen = Screen[Any, Any]


class View(Protocol):
    def regions(self, screen: AnyScreen) -> Regions:
        """The parts that change with the inputs, by name. They hold no field that is typed in."""

    def layout(self, screen: AnyScreen, regions: Regions) -> Node:
        """The form, with each region in its place."""

    def report(self, screen: AnyScreen) -> Report: ...
