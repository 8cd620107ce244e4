"""The tools, loaded by name on first use. Each is a folder with analysis.py, view.py and examples.json."""

import itertools
import json
import pkgutil
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Protocol

from bayescalc import i18n
from bayescalc.case import Case
from bayescalc.fields import Form
from bayescalc.notes import BadInput, BadValue, Note
from bayescalc.outcome import Outcome
from bayescalc.stats.job import Job, finish
from bayescalc.ui.screen import View
from bayescalc.upload import NO_UPLOADS, Upload, Uploads, sheet_of

AnyOutcome = Outcome[Any, Any]


class Analysis(Protocol):
    def read(self, form: Form) -> Any: ...
    def run(self, inputs: Any) -> Any:
        """The result, or a job that yields progress and early results and returns the last."""


@dataclass(frozen=True)
class Tool:
    name: str
    analysis: Analysis
    view: View
    examples: Mapping[str, Mapping[str, str]]

    def example(self, language: str, name: str | None = None) -> Case:
        """By default the first, on which the tool opens. A value "@key" is a text of the locale files."""
        texts, values = i18n.catalogue(language), self.examples[name or next(iter(self.examples))]
        return Case(self.name, {key: texts[text[1:]] if text[0] == "@" else text for key, text in values.items()})

    def which_example(self, case: Case) -> str | None:
        """A case that still rests on an example's data is still an example, whatever else was changed."""
        similar = (
            name for name, values in self.examples.items() if values.keys() == case.without_patient().values.keys()
        )
        same = (
            name for name in similar for code in i18n.languages() if self.example(code, name) == case.without_patient()
        )
        same_data = (name for name, values in self.examples.items() if values.get("data") == case.get("data"))
        return next(itertools.chain(same, same_data), None)

    @property
    def takes_data(self) -> bool:
        return bool(example_data(self.name))

    def compute(self, case: Case, uploads: Uploads = NO_UPLOADS) -> AnyOutcome:
        return finish(self.job(case, uploads))

    def job(self, case: Case, uploads: Uploads) -> Generator[float | AnyOutcome, None, AnyOutcome]:
        """Yields progress, and outcomes that are already worth showing."""
        form, inputs, early = Form(case), None, None

        def outcome(result: Any = None, problems: Mapping[str, Note] | None = None, *, is_complete: bool) -> AnyOutcome:
            found = {**form.problems, **(problems or {})}
            own = form.roles_used - {"data"} if case.get("data") or "file" in found else form.roles_used
            return Outcome(
                inputs=inputs,
                result=result,
                problems=found,
                parsed=form.parsed,
                defaults=form.defaults,
                unknown_keys=tuple(form.unknown_keys()),
                sheet=form.sheets.get("data"),
                second_sheet=form.sheets.get("second"),
                files={role: upload for role, upload in uploads.items() if role in own},
                is_complete=is_complete,
            )

        try:
            if self.takes_data:
                yield from self._read_sheets(form, uploads)
            read = self.analysis.read(form)
            form.check()
            inputs = read
            work = self.analysis.run(inputs)
            if not isinstance(work, Generator):
                return outcome(work, is_complete=True)
            yield outcome(is_complete=False)
            while True:
                step = next(work)
                if not isinstance(step, float | int):
                    early, step = step, outcome(step, is_complete=False)
                yield step
        except StopIteration as end:
            return outcome(end.value, is_complete=True)
        except BadInput as error:
            return outcome(early, error.problems, is_complete=False)

    def _read_sheets(self, form: Form, uploads: Uploads) -> Job[None]:
        example = form.choice("data", list(example_data(self.name)), None)
        source, sheet = _example_upload(self.name, example) if example else uploads.get("data"), form.text("sheet")
        blamed = "sheet" if sheet else "file"
        try:
            form.check()
            if source:
                form.sheets["data"] = yield from sheet_of(source, sheet or None)
            blamed = "apply_to"
            if "second" in uploads:
                form.sheets["second"] = yield from sheet_of(uploads["second"], None)
        except BadValue as error:
            form.allow(form.case.values)
            raise BadInput({blamed: error.note}) from None


def _package(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"


def example_data(name: str) -> Mapping[str, Callable[[], str]]:
    """A tool that reads files, and so needs NumPy, lists the tables of its examples as DATA in its package."""
    return getattr(import_module(_package(name)), "DATA", {})


@cache
def _example_upload(tool: str, name: str) -> Upload:
    return Upload(name, example_data(tool)[name]())


@cache
def names() -> tuple[str, ...]:
    """In menu order; the first is the opening page. A tool exists once the locale files name it."""
    keys = (key.split(".") for key in i18n.catalogue(i18n.DEFAULT_LANGUAGE))
    return tuple(parts[1] for parts in keys if parts[0] == "tool" and parts[-1] == "question")


@cache
def load(name: str) -> Tool:
    # Not importlib.resources, which reads the whole archive's directory at each call.
    examples = json.loads(pkgutil.get_data(_package(name), "examples.json") or b"")
    return Tool(
        name,
        import_module(f"{_package(name)}.analysis"),
        import_module(f"{_package(name)}.view"),
        examples,
    )
