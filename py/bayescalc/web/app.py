"""The running page: the current case, and what each event does to it."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from bayescalc import i18n, tools
from bayescalc.case import Address, Case
from bayescalc.notes import BadValue
from bayescalc.outcome import Outcome
from bayescalc.tools import Tool
from bayescalc.ui.screen import AnyScreen, Effect, Grip, Screen
from bayescalc.ui.words import Words
from bayescalc.web import dragging, files, parts, storage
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
        self._dragged_box: Any = None
        self._left: dict[str, Case] = {}
        self._opening: asyncio.Future[None] | None = None

    @property
    def screen(self) -> AnyScreen:
        return Screen(self.case, self._outcome, self.words, self.tool.which_example(self.case), storage.read)

    def start(self) -> None:
        self._listen(document, "input", self._on_input)
        self._listen(document, "click", self._on_click)
        self._listen(document, "keydown", self._on_key)
        for name in ("pointerdown", "pointermove", "pointerup"):
            self._listen(document, name, self._on_pointer)
        self._listen(window, "hashchange", self._on_navigation)
        address = self._history.read()
        if address.tool in tools.names()[1:]:
            self._navigate(address)
            return
        with self._reporting():
            # The pre-rendered form stays if it can, since somebody may be typing in it.
            self._take_language(address)
            self._set_case(self.tool, self._case_at(self.tool, address))
            more_settings = self.case.values.keys() - self.tool.example(self.words.language).values.keys()
            if document.activeElement.matches("input, select") or not (more_settings or self._outcome.problems):
                self._painter.results(self.tool, self.screen)
            else:
                self._painter.page(self.tool, self.screen, same_tool=True)
            window.bayescalc.ready()

    def _listen(self, target: Any, name: str, handler: Callable[[Event], None]) -> None:
        def guarded(event: Event) -> None:
            with self._reporting():
                handler(event)

        target.addEventListener(name, create_proxy(guarded))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except BadValue as error:
            self._painter.message(self.words.note(error.note))
        except parts.NotLoaded:
            window.bayescalc.fail("download")
        except Exception:
            # A bug of ours: the results are hidden, because they may no longer match the inputs.
            window.console.error(traceback.format_exc())
            window.bayescalc.fail("fault")

    def _in_background(self, work: Awaitable[None]) -> asyncio.Future[None]:
        async def guarded() -> None:
            with self._reporting():
                await work

        return asyncio.ensure_future(guarded())

    def _on_input(self, event: Event) -> None:
        control = event.target
        self._painter.message("")
        if control.hasAttribute("data-opens"):
            self._in_background(self._open_file(control))
        elif control.name:
            self._edit({control.name: control.value}, reshape=control.hasAttribute("data-reshapes"))
            self._record_edit()

    def _edit(self, changes: Mapping[str, str], *, reshape: bool = False) -> None:
        self._set_case(self.tool, self.case.updated(changes))
        if reshape:
            self._painter.page(self.tool, self.screen, same_tool=True)
        else:
            self._painter.results(self.tool, self.screen)

    def _record_edit(self) -> None:
        # The first edit starts a new entry, so that Back returns to the link or example as it was.
        self._record(new_entry=self._untouched)
        self._untouched = False

    def _on_pointer(self, event: Event) -> None:
        element = event.target
        if not element.hasAttribute("data-grip"):
            return
        # A finger that lands on a figure may only be scrolling past it, so it must move or lift first.
        if event.type == "pointerdown":
            element.setPointerCapture(event.pointerId)
            self._dragged_box = element.getBoundingClientRect()
        if element.hasPointerCapture(event.pointerId) and (event.type, event.pointerType) != ("pointerdown", "touch"):
            self._move(dragging.pointed_at(event, self._dragged_box, self._grip(element), self.screen))
        if event.type == "pointerup":
            self._record_edit()

    def _grip(self, element: Any) -> Grip:
        return self.tool.view.INTERACTIONS.grips[element.dataset.grip]

    def _move(self, changes: Mapping[str, str]) -> None:
        if any(self.case.get(key) != text for key, text in changes.items()):
            self._painter.fill(changes)
            self._edit(changes)

    async def _open_file(self, control: Any) -> None:
        opener, file = self.tool.view.INTERACTIONS.openers[control.dataset.opens], control.files.item(0)
        control.value = ""  # Or choosing the same file again would do nothing.
        if file:
            content = await files.read(file, opener.largest)
            self._apply(opener.open(self.screen, content))

    def _apply(self, effect: Effect) -> None:
        if effect.confirm and not window.confirm(self.words.note(effect.confirm)):
            return
        if not all(storage.write(key, text) for key, text in effect.store.items()):
            raise BadValue("error.storage_refused")
        if effect.case or effect.store:
            self._replace_case(effect.case or self.case)
        if effect.download:
            files.save(effect.download)
        if effect.message:
            self._painter.message(self.words.note(effect.message))
        if effect.focus:
            self._painter.focus(effect.focus)

    def _on_click(self, event: Event) -> None:
        control = event.target.closest("[data-action]")
        self._painter.message("")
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
                self._replace_case(self.tool.example(self.words.language, argument))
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
            case action:
                self._apply(self.tool.view.INTERACTIONS.actions[action](self.screen, argument))

    def _on_key(self, event: Event) -> None:
        key = getattr(event, "key", "")  # Autofill sends key events that have none.
        if event.target.hasAttribute("data-grip"):
            if changes := dragging.stepped(key, self._grip(event.target), self.screen):
                event.preventDefault()
                self._move(changes)
                self._record_edit()
        elif key == "Escape":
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
        if self._opening:
            self._opening.cancel()
        self._opening = self._in_background(self._follow(address))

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
        if not same_tool and document.documentElement.dataset.state != "loading":
            document.getElementById("heading").focus(preventScroll=True)
        window.bayescalc.ready()

    def _case_at(self, tool: Tool, address: Address) -> Case:
        if address.tool not in ("", tool.name):
            # A link to a tool that does not exist: show no example that could pass for its answer.
            return Case(tool.name, {f"#/{address.tool}": "?"})
        return tool.example(self.words.language) if address.values is None else Case(tool.name, address.values)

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


def start() -> None:
    App().start()
