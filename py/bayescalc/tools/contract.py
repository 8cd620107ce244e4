"""What a tool must provide, and the one path from a case to its outcome."""

import itertools
import json
import pkgutil
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic

from bayescalc.core import i18n, keys
from bayescalc.core.case import Case
from bayescalc.core.form import Form
from bayescalc.core.keys import APPLY_TO, SHEET, AnyKey, Key
from bayescalc.core.notes import BadInput, BadValue, Note
from bayescalc.core.outcome import Inputs, Outcome, Result
from bayescalc.core.stages import Stages
from bayescalc.core.upload import NO_UPLOADS, Upload, Uploads
from bayescalc.stats.job import Job, Run, Work, finish
from bayescalc.ui.screen import View

if TYPE_CHECKING:
    from bayescalc.data.tabular import Sheet

Examples = Mapping[str, Mapping[str, str]]
# The part of the caller's stages that holds the sheets, which all tools share. Each tool has a part under its name.
FILES = "files"


def at_once(compute: Callable[[Inputs, Stages], Result]) -> Callable[[Inputs, Stages], Work[Result]]:
    def run(inputs: Inputs, stages: Stages) -> Work[Result]:
        yield from ()
        return compute(inputs, stages)

    return run


def examples_beside(module: str) -> Examples:
    # Not importlib.resources, which reads the whole archive's directory at each call.
    examples: Examples = json.loads(pkgutil.get_data(module.rpartition(".")[0], "examples.json") or b"")
    return examples


@dataclass(frozen=True, kw_only=True)
class Tool(Generic[Inputs, Result]):
    """`example_tables` are those that the key `data` can name, as CSV."""

    name: str
    own_keys: Sequence[AnyKey]
    read: Callable[[Form], Inputs]
    run: Callable[[Inputs, Stages], Work[Result]]
    view: View[Inputs, Result]
    examples: Examples
    reads_files: bool = False
    example_tables: Mapping[str, Callable[[], str]] = field(default_factory=dict)

    @property
    def keys(self) -> Sequence[AnyKey]:
        return (*self.own_keys, self._data_key, SHEET) if self.reads_files else self.own_keys

    @property
    def _data_key(self) -> Key[str | None]:
        return Key("data", keys.choice(self.example_tables), None)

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

    def compute(
        self, case: Case, uploads: Uploads = NO_UPLOADS, stages: Stages | None = None
    ) -> Outcome[Inputs, Result]:
        return finish(self.job(case, uploads, stages or Stages()))

    def job(
        self, case: Case, uploads: Uploads, stages: Stages
    ) -> Generator[float | Outcome[Inputs, Result], None, Outcome[Inputs, Result]]:
        """Yields progress, and outcomes that are already worth showing."""
        form = Form(case, stages=stages.part(self.name))
        inputs: Inputs | None = None
        result: Result | None = None

        def outcome(
            problems: Mapping[str, Note] | None = None, *, is_complete: bool = False
        ) -> Outcome[Inputs, Result]:
            found = {**form.problems, **(problems or {})}
            own = form.roles_used - {"data"} if case.get("data") or "file" in found else form.roles_used
            return Outcome(
                inputs=inputs,
                result=result,
                problems=found,
                parsed=form.parsed,
                defaults=form.defaults,
                unknown_keys=tuple(form.unknown_keys()),
                unused_keys=tuple(form.unused_keys()),
                sheet=form.sheets.get("data"),
                second_sheet=form.sheets.get("second"),
                files={role: upload for role, upload in uploads.items() if role in own},
                is_complete=is_complete,
            )

        try:
            if self.reads_files:
                yield from self._read_sheets(form, uploads, stages.part(FILES))
            read = self.read(form)
            form.check()
            inputs, work = read, Run(self.run(read, form.stages))
            yield outcome()
            for step in work.steps:
                if isinstance(step, float | int):
                    yield step
                else:
                    result = step
                    yield outcome()
        except BadInput as error:
            return outcome(error.problems)
        result = work.result
        return outcome(is_complete=True)

    def _read_sheets(self, form: Form, uploads: Uploads, files: Stages) -> Job[None]:
        example, sheet = form.get(self._data_key), form.get(SHEET)
        blamed: str = SHEET if sheet else "file"
        try:
            form.check()
            if example:
                table = form.stages.keep(_example_upload, self.example_tables[example])
                form.sheets["data"] = yield from form.stages.resume(_sheet_of, table, sheet)
            elif "data" in uploads:
                form.sheets["data"] = yield from files.part("data").resume(_sheet_of, uploads["data"], sheet)
            blamed = APPLY_TO
            if "second" in uploads:
                form.sheets["second"] = yield from files.part("second").resume(_sheet_of, uploads["second"], None)
        except BadValue as error:
            form.allow(form.case.values)
            raise BadInput({blamed: error.note}) from None


AnyTool = Tool[Any, Any]


def _example_upload(table: Callable[[], str]) -> Upload:
    return Upload("", table())


def _sheet_of(upload: Upload, sheet: str | None) -> Job["Sheet"]:
    # Imported here because it needs NumPy, which the first two tools do without.
    from bayescalc.data import tabular

    return tabular.read(upload.content, sheet)
