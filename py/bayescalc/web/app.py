"""The running page: the current case, and what each event does to it."""

import asyncio
import traceback
from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import create_proxy

from bayescalc import i18n, tools
from bayescalc.case import Address, Case
from bayescalc.outcome import Outcome
from bayescalc.tools import Tool
from bayescalc.ui.screen import AnyScreen, Screen
from bayescalc.ui.words import Words
from bayescalc.web import parts, storage
from bayescalc.web.history import History
from bayescalc.web.painter import Painter

Event = Any


class App:
    def __init__(self) -> None:
        self.tool = tools.load(tools.names()[0])
        self.case = Case(self.tool.name)
        self.words = Words(document.documentElement.lang)
        self._outcome: Outcome[Any, Any] = Outcome()
        self._history = History()
        self._painter = Painter()
        # The address names a language only once somebody has chosen one.
        self._chosen_language: str | None = None
        self._untouched = True
        self._left: dict[str, Case] = {}
        self._opening: asyncio.Future[None] | None = None

    @property
    def screen(self) -> AnyScreen:
        return Screen(self.case, self._outcome, self.words)

    async def start(self) -> None:
        address = self._history.read()
        if address.tool in tools.names()[1:]:
            await self._follow(address)
        else:
            # The pre-rendered form stays, since somebody may be typing in it.
            self._take_language(address)
            self._set_case(self.tool, self._case_at(self.tool, address))
            if document.activeElement.matches("input, select") or not self._outcome.problems:
                self._painter.results(self.tool, self.screen)
            else:
                self._painter.page(self.tool, self.screen, same_tool=True)
        self._listen(document, "input", self._on_input)
        self._listen(document, "click", self._on_click)
        self._listen(document, "keydown", self._on_key)
        self._listen(window, "hashchange", self._on_navigation)
        window.bayescalc.ready()

    def _listen(self, target: Any, name: str, handler: Callable[[Event], None]) -> None:
        def guarded(event: Event) -> None:
            try:
                handler(event)
            except Exception:
                _report_fault()

        target.addEventListener(name, create_proxy(guarded))

    def _on_input(self, event: Event) -> None:
        control = event.target
        if control.name:
            self._set_case(self.tool, self.case.updated({control.name: control.value}))
            self._painter.results(self.tool, self.screen)
            # The first edit starts a new entry, so that Back returns to the link or example as it was.
            self._record(new_entry=self._untouched)
            self._untouched = False

    def _on_click(self, event: Event) -> None:
        control = event.target.closest("[data-action]")
        for menu in document.querySelectorAll(".menu[open]"):
            if control or not menu.contains(event.target):
                _close(menu)
        if not control or event.ctrlKey or event.metaKey:
            return
        event.preventDefault()
        argument = control.dataset.argument
        match control.dataset.action:
            case "language":
                self._switch_language(argument)
            case "example":
                self._replace_case(self.tool.examples[argument])
            case "clear":
                self._replace_case(Case(self.tool.name))
                document.querySelector("#tool input").focus()
            case "open":
                left = self.case if argument == self.tool.name else self._left.get(argument)
                address = Address(argument, left.values if left else None, self._chosen_language)
                self._history.write(address, new_entry=True)
                self._navigate(address)
            case "reload":
                window.location.reload()

    def _on_key(self, event: Event) -> None:
        if getattr(event, "key", "") == "Escape":
            for menu in document.querySelectorAll(".menu[open]"):
                _close(menu)

    def _on_navigation(self, _: Event) -> None:
        address = self._history.read()
        if self._history.entry_is_ours:
            # Going back to an earlier case does not undo a later choice of language.
            address = Address(address.tool, address.values, self._chosen_language)
            self._history.write(address)
        self._navigate(address)

    def _navigate(self, address: Address) -> None:
        async def follow() -> None:
            try:
                await self._follow(address)
                window.bayescalc.ready()
            except JsException:
                window.bayescalc.fail("download")
            except Exception:
                _report_fault()

        if self._opening:
            self._opening.cancel()
        self._opening = asyncio.ensure_future(follow())

    async def _follow(self, address: Address) -> None:
        known = address.tool in tools.names()
        name = address.tool if known else tools.names()[0]
        same_tool = name == self.tool.name
        if not same_tool:
            window.bayescalc.wait()
        tool = await asyncio.shield(parts.load_tool(name))
        self._left[self.tool.name] = self.case
        self._take_language(address)
        self._set_case(tool, self._case_at(tool, address))
        self._untouched = True
        self._painter.page(tool, self.screen, same_tool=same_tool)
        if not same_tool and document.documentElement.dataset.state == "ready":
            document.getElementById("heading").focus(preventScroll=True)

    def _case_at(self, tool: Tool, address: Address) -> Case:
        if address.tool not in ("", tool.name):
            # A link to a tool that does not exist: show no example that could pass for its answer.
            return Case(tool.name, {f"#/{address.tool}": "?"})
        return tool.opening_case if address.values is None else Case(tool.name, address.values)

    def _take_language(self, address: Address) -> None:
        if address.language in i18n.languages():
            self._chosen_language = address.language
            self.words = Words(address.language)

    def _switch_language(self, language: str) -> None:
        self._chosen_language, self.words = language, Words(language)
        storage.write("language", language)
        self._painter.page(self.tool, self.screen, same_tool=True)
        self._record()

    def _replace_case(self, case: Case) -> None:
        self._set_case(self.tool, case)
        self._painter.page(self.tool, self.screen, same_tool=True)
        self._record(new_entry=True)
        self._untouched = True

    def _set_case(self, tool: Tool, case: Case) -> None:
        self.tool, self.case = tool, case
        self._outcome = tool.compute(case)

    def _record(self, *, new_entry: bool = False) -> None:
        self._history.write(Address(self.case.tool, self.case.values, self._chosen_language), new_entry=new_entry)
        window.bayescalc.ready()


def _close(menu: Any) -> None:
    if menu.contains(document.activeElement):
        menu.querySelector("summary").focus()
    menu.open = False


def _report_fault() -> None:
    """A bug of ours: the results are hidden, because they may no longer match the inputs."""
    window.console.error(traceback.format_exc())
    window.bayescalc.fail("fault")


async def start() -> None:
    try:
        await App().start()
    except JsException:
        window.bayescalc.fail("download")
    except Exception:
        _report_fault()
