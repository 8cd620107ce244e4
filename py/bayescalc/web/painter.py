"""Putting a screen into the document, touching as little as possible."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import htpy as h
from pyscript import document, window

from bayescalc.core.notes import Note
from bayescalc.tools import pages
from bayescalc.tools.contract import AnyTool
from bayescalc.ui import shell
from bayescalc.ui.controls import element_id, grip_state, is_mistake, problem_at
from bayescalc.ui.screen import AnyScreen


class Painter:
    def __init__(self) -> None:
        self._shape: object = None
        self._regions: dict[str, str] = {}
        self._problems: Mapping[str, Note] = {}

    def show(self, tool: AnyTool, screen: AnyScreen, *, whole: bool = False) -> None:
        # A form lists its sheet's columns and may ask about them, so it is drawn again when those change.
        outcome = screen.outcome
        own = tool.view.interactions.form_depends_on(screen)
        shape = outcome.sheet, outcome.second_sheet, "decimal_mark" in outcome.problems, bool(outcome.defaults), own
        if whole or (tool.reads_files and shape != self._shape):
            self._page(tool, screen)
        else:
            self._results(tool, screen)
        self._shape = shape

    def forget(self) -> None:
        self._shape = None

    def job(self, progress: float | None, *, stopped: bool) -> None:
        root = document.documentElement
        root.toggleAttribute("data-busy", progress is not None)
        root.toggleAttribute("data-stopped", stopped)
        if progress is not None:
            document.getElementById("job-progress").value = progress

    def _page(self, tool: AnyTool, screen: AnyScreen) -> None:
        """Redraw everything. Within one tool, open folds, focus and the scroll position stay."""
        same_tool = document.querySelector(f"main[data-tool={tool.name}]")
        self._regions, self._problems = _regions_of(tool, screen), screen.outcome.problems
        html = str(h.fragment[pages.page(tool, screen, self._regions)])
        document.documentElement.lang = screen.words.language
        document.title = shell.title(tool.name, screen.words)
        if same_tool:
            scrolled = window.scrollY
            with _keeping_place():
                document.getElementById("app").innerHTML = html
            window.scrollTo(0, scrolled)
        else:
            document.getElementById("app").innerHTML = html
            window.scrollTo(0, 0)

    def _results(self, tool: AnyTool, screen: AnyScreen) -> None:
        """Redraw the regions that changed and the fields' messages, never a field itself."""
        regions, problems = _regions_of(tool, screen), screen.outcome.problems
        with _keeping_place():
            for name, html in regions.items():
                if html != self._regions.get(name) and (region := document.getElementById(f"region-{name}")):
                    region.innerHTML = html
        for key in {*self._problems, *problems}:
            if control := document.getElementById(element_id("field", key)):
                problem = problems.get(key)
                document.getElementById(element_id("error", key)).innerHTML = str(h.fragment[problem_at(screen, key)])
                if problem and is_mistake(problem):
                    control.setAttribute("aria-invalid", "true")
                    if fold := control.closest("details"):
                        fold.open = True
                else:
                    control.removeAttribute("aria-invalid")
        for name, grip in tool.view.interactions.grips.items():
            if slider := document.getElementById(f"grip-{name}"):
                for attribute, text in grip_state(screen, grip).items():
                    slider.setAttribute(attribute, text)
        self._regions, self._problems = regions, problems

    def fill(self, changes: Mapping[str, str]) -> None:
        """Show in the fields what a drag has set."""
        for key, text in changes.items():
            if field := document.getElementById(element_id("field", key)):
                field.value = text

    def focus(self, key: str) -> None:
        if field := document.getElementById(element_id("field", key)):
            if fold := field.closest("details"):
                fold.open = True
            field.focus()
            if field.type == "text":
                field.setSelectionRange(len(field.value), len(field.value))

    def message(self, text: str) -> None:
        document.getElementById("message").textContent = text


def _regions_of(tool: AnyTool, screen: AnyScreen) -> dict[str, str]:
    is_open = document.querySelector(f"[data-tool={tool.name}] #fold-take-away[open]")
    return shell.regions(tool.view, screen, taking_away=bool(is_open))


@contextmanager
def _keeping_place() -> Iterator[None]:
    opened = [fold.id for fold in document.querySelectorAll("details[id][open]")]
    focused = document.activeElement
    caret = focused.selectionStart if focused and focused.matches("input[type=text]") else None
    yield
    for name in opened:
        if fold := document.getElementById(name):
            fold.open = True
    if focused and not focused.isConnected and (again := document.getElementById(focused.id)):
        again.focus(preventScroll=True)
        if caret is not None:
            again.setSelectionRange(caret, caret)
