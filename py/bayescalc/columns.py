"""Reading the settings that name a file's columns and labels."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np

from bayescalc.fields import Form
from bayescalc.memory import once
from bayescalc.notes import BadInput, BadValue, Note, note
from bayescalc.tabular import Numbers, Sheet, fold
from bayescalc.tabular.spelling import folded_words

DecimalMark = Literal["point", "comma"] | None
DECIMAL_MARKS: tuple[DecimalMark, ...] = ("point", "comma")


def sheet_in(form: Form) -> Sheet:
    if form.sheet is None:
        form.allow(form.case.values)
        raise BadInput({"file": note("error.missing_file")})
    form.roles_used.add(form.role)
    return form.sheet


def listed(names: Iterable[str]) -> str:
    """For a message: the first dozen."""
    every = list(names)
    return ", ".join(every[:12]) + (", …" if len(every) > 12 else "")


def labels_listed(sheet: Sheet, column: str, names: Iterable[str]) -> Note:
    """For a message. A label that one row alone has may be a name, so its line stands for it."""
    labels, wanted = sheet.labels(column), set(names)
    codes = [code for code, name in enumerate(labels.names) if name in wanted]
    shared = listed(labels.names[code] for code in codes if labels.counts[code] > 1)
    lone = sheet.lines[np.isin(labels.codes, [code for code in codes if labels.counts[code] == 1])]
    if not len(lone):
        return note("labels.shared", names=shared)
    lines = listed(map(str, lone.tolist()))
    return note("labels.both", names=shared, lines=lines) if shared else note("labels.lone", lines=lines)


def split_names(text: str, find: Callable[[str], object]) -> list[str]:
    """A comma-separated list whose names may hold commas themselves: the longest known name is taken first."""
    pieces, names = text.split(","), []
    while pieces:
        lengths = range(min(len(pieces), 8), 0, -1)
        length = next((n for n in lengths if find(",".join(pieces[:n]).strip()) is not None), 1)
        names.append(",".join(pieces[:length]).strip())
        del pieces[:length]
    return [name for name in names if name]


def _found(sheet: Sheet, text: str) -> str:
    if (name := sheet.find(text)) is None:
        raise BadValue("error.no_such_column", name=text, options=listed(sheet.names))
    return name


def find(sheet: Sheet, name: str, *, key: str) -> str:
    """`key` is the field to blame if there is no such column."""
    try:
        return _found(sheet, name)
    except BadValue as error:
        raise BadInput({key: error.note}) from None


def column(form: Form, key: str, *, required: bool = True, candidates: Sequence[str] = ()) -> str:
    """Empty if there is none. A lone candidate is the default; the form and the result both show it."""
    sheet = sheet_in(form)
    name = form.optional(key, lambda text: _found(sheet, text), candidates[0] if len(candidates) == 1 else None)
    if required and not name:
        form.reject(key, note("error.missing_column"))
    return name or ""


def several(form: Form, key: str, *, fewest: int = 1, most: int) -> tuple[str, ...]:
    sheet = sheet_in(form)

    def parse(text: str) -> tuple[str, ...]:
        names = tuple(_found(sheet, name) for name in split_names(text, sheet.find))
        if len(set(names)) < len(names):
            raise BadValue("error.given_twice")
        if len(names) > most:
            raise BadValue("error.too_many_columns", limit=most)
        return names

    names = form.optional(key, parse, (), longest=5000)
    if len(names) < fewest:
        form.reject(key, note("error.missing_columns", fewest=fewest))
    return names


def names_patients(form: Form, key: str, name: str) -> bool:
    """Rejects, as a source of groups or labels, a column that tells patients apart: its labels would be printed."""
    sheet = sheet_in(form)
    is_headed_so = fold(name).replace("_", "") in folded_words("input.patient_words")
    found = name == sheet.find(form.case.get("patient").strip()) or (is_headed_so and len(sheet.labels(name).names) > 4)
    if found:
        form.reject(key, note("error.names_patients", column=name))
    return found


def grouping(form: Form, key: str) -> str:
    name = column(form, key, required=False)
    return "" if name and names_patients(form, key, name) else name


def decimal_mark(form: Form) -> DecimalMark:
    return form.choice("decimal_mark", DECIMAL_MARKS, None)


def numbers(sheet: Sheet, name: str, mark: DecimalMark, *, key: str) -> Numbers:
    """`key` is the field that named the column."""
    try:
        return sheet.numbers(name, mark)
    except BadValue as error:
        raise BadInput({"decimal_mark" if error.note.code == "file.ambiguous_decimal" else key: error.note}) from None


def magnitude(form: Form, name: str) -> float:
    """The power of ten that a column's largest number reaches up to; 0 if it has none to read."""
    sheet, mark = sheet_in(form), decimal_mark(form)

    def measure() -> float:
        try:
            largest = float(np.nanmax(np.abs(sheet.numbers(name, mark).values), initial=0)) if name else 0
        except BadValue:
            return 0
        return float(10.0 ** math.ceil(math.log10(largest))) if largest else 0

    return once(sheet, mark, measure, slot=("magnitude", name))
