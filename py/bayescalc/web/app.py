"""The running page: which tool, case, file and language are current, and how each of them changes."""

import asyncio
import gc
import traceback
from collections.abc import Awaitable, Iterator, Mapping
from contextlib import contextmanager

from pyscript import document, window

from bayescalc.core import i18n
from bayescalc.core.case import Address, Case
from bayescalc.core.notes import BadValue
from bayescalc.core.stages import Stages
from bayescalc.core.upload import FILE_KEYS, NO_UPLOADS, Upload, Uploads
from bayescalc.tools import menu
from bayescalc.tools.contract import FILES, AnyTool
from bayescalc.ui.screen import AnyScreen, Effect, Screen
from bayescalc.ui.words import Words
from bayescalc.web import files, parts, storage
from bayescalc.web.history import History
from bayescalc.web.painter import Painter
from bayescalc.web.session import Session


class App:
    def __init__(self) -> None:
        self.words = Words(document.documentElement.lang)
        self.painter = Painter()
        self.uploads = NO_UPLOADS
        self._history, self._stages = History(), Stages()
        self._sessions: dict[str, Session] = {}
        self.session = self._session_of(menu.load(menu.OPENING))
        # The address names a language only once somebody has chosen one.
        self._chosen_language: str | None = None
        self._untouched = True
        self._opening: asyncio.Future[None] | None = None

    @property
    def tool(self) -> AnyTool:
        return self.session.tool

    @property
    def screen(self) -> AnyScreen:
        case = self.session.case
        example, stages = self.tool.which_example(case), self._stages.part(self.tool.name)
        return Screen(case, self.session.outcome, self.words, example, storage.read, self.uploads, stages)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except BadValue as error:
            self.painter.message(self.words.note(error.note))
        except parts.NotLoaded:
            window.bayescalc.fail("download")
        except Exception:
            # A bug of ours: the results are hidden, because they may no longer match the inputs.
            window.console.error(traceback.format_exc())
            window.bayescalc.fail("fault")

    def in_background(self, work: Awaitable[None]) -> asyncio.Future[None]:
        async def guarded() -> None:
            with self.reporting():
                await work

        return asyncio.ensure_future(guarded())

    def start(self) -> None:
        address = self._history.read()
        if address.tool in menu.NAMES[1:]:
            self._navigate(address)
            return
        self._take_language(address)
        self._compute(self._case_at(self.tool, address))
        more_settings = self.session.case.values.keys() - self.tool.example(self.words.language).values.keys()
        # The pre-rendered form stays if it can, and always if somebody is typing in it.
        is_typing = document.activeElement.matches("input, select")
        self._paint(whole=not is_typing and bool(more_settings or self.session.outcome.problems))

    def edit(self, changes: Mapping[str, str], *, reshape: bool = False) -> None:
        self._compute(self.session.case.updated(changes))
        self._paint(whole=reshape)

    def record_edit(self) -> None:
        # The first edit starts a new entry, so that Back returns to the link or example as it was.
        self._record(new_entry=self._untouched)
        self._untouched = False

    def replace_case(self, case: Case) -> None:
        self._compute(case)
        self._paint(whole=True)
        self._record(new_entry=True)
        self._untouched = True

    def begin_case(self, case: Case) -> None:
        """Another case altogether: a second file belonged to the one before."""
        self._drop("second")
        self.replace_case(case)

    def take_upload(self, role: str, upload: Upload | None) -> None:
        """A new main file also ends the use of a second one."""
        new, changes = {role: upload} if upload else {}, self.tool.view.interactions.on_upload(self.session.case)
        if role == "data":
            self._replace_uploads(new)
        else:
            self._drop(role)
            self.uploads = {**self.uploads, **new}
        self.replace_case(self.session.case.updated(changes))

    def open_case(self, case: Case, uploads: Uploads) -> None:
        if uploads:
            self._replace_uploads(uploads)
        else:
            self._drop("second")
        self._go_to(Address(case.tool, case.values, self._chosen_language))

    def _drop(self, role: str) -> None:
        self.uploads = {name: kept for name, kept in self.uploads.items() if name != role}
        self._stages.part(FILES).forget(role)

    def _replace_uploads(self, uploads: Uploads) -> None:
        self.uploads = uploads
        for session in self._sessions.values():
            if session.tool.reads_files:
                session.forget_file(FILE_KEYS)
                self._stages.forget(session.tool.name)
        self._stages.forget(FILES)
        self.painter.forget()
        gc.collect()  # The old rows go before the new ones come.

    def stop(self) -> None:
        self.session.stop()
        self._paint()

    def apply(self, effect: Effect) -> None:
        if not all(storage.write(key, text) for key, text in effect.store.items()):
            raise BadValue("error.storage_refused")
        if effect.case or effect.store:
            self.replace_case(effect.case or self.session.case)
        if effect.download:
            files.save(effect.download)
        if effect.message:
            self.painter.message(self.words.note(effect.message))
        if effect.focus:
            self.painter.focus(effect.focus)

    def switch_language(self, language: str) -> None:
        self._chosen_language, self.words = language, Words(language)
        storage.write("language", language)
        if self._opening and not self._opening.done():
            # The address, and not yet the session, holds the case that is on its way.
            address = self._history.read()
            self._go_to(Address(address.tool, address.values, language), new_entry=False)
        else:
            self._paint(whole=True)
            self._record()

    def open_tool(self, name: str) -> None:
        """As it was left, if it was open before."""
        left = self._sessions.get(name)
        values = left.case.values if left and (left.case.values or left is self.session) else None
        self._go_to(Address(name, values, self._chosen_language))

    def _go_to(self, address: Address, *, new_entry: bool = True) -> None:
        self._history.write(address, new_entry=new_entry)
        self._navigate(address)

    def follow_address(self) -> None:
        address = self._history.read()
        if self._history.entry_is_ours:
            # Going back to an earlier case does not undo a later choice of language.
            address = Address(address.tool, address.values, self._chosen_language)
            self._history.write(address)
        self._navigate(address)

    def _navigate(self, address: Address) -> None:
        if self._opening:
            self._opening.cancel()
        self._opening = self.in_background(self._open(address))

    async def _open(self, address: Address) -> None:
        name = address.tool if address.tool in menu.NAMES else menu.OPENING
        arriving = name != self.tool.name
        if arriving:
            window.bayescalc.wait()
        tool = await asyncio.shield(parts.load_tool(name))
        self.session, self._untouched = self._session_of(tool), True
        self._take_language(address)
        self._compute(self._case_at(tool, address))
        first_page = document.documentElement.dataset.state == "loading"
        self._paint(whole=True)
        if arriving and not first_page:
            document.getElementById("heading").focus(preventScroll=True)

    def _case_at(self, tool: AnyTool, address: Address) -> Case:
        if address.tool not in ("", tool.name):
            # A link to a tool that does not exist: show no example that could pass for its answer.
            return Case(tool.name, {f"#/{address.tool}": "?"})
        if address.values is None and not (tool.reads_files and self.uploads):
            return tool.example(self.words.language)
        return Case(tool.name, address.values or {})

    def _take_language(self, address: Address) -> None:
        if address.language in i18n.languages():
            self._chosen_language = address.language
            self.words = Words(address.language)

    def _session_of(self, tool: AnyTool) -> Session:
        return self._sessions.setdefault(tool.name, Session(tool, self._stages, self.in_background, self._on_progress))

    def _on_progress(self, session: Session, has_news: bool) -> None:
        if session is self.session:
            if has_news:
                self.painter.show(self.tool, self.screen)
            self.painter.job(session.progress, stopped=session.stopped)

    def _compute(self, case: Case) -> None:
        self.session.compute(case, self.uploads if self.tool.reads_files else NO_UPLOADS)

    def _paint(self, *, whole: bool = False) -> None:
        self.painter.show(self.tool, self.screen, whole=whole)
        self.painter.job(self.session.progress, stopped=self.session.stopped)
        window.bayescalc.ready()

    def _record(self, *, new_entry: bool = False) -> None:
        case = self.session.case
        self._history.write(Address(case.tool, case.values, self._chosen_language), new_entry=new_entry)
