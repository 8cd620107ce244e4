"""Reading the settings that name a file's columns and labels."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from bayescalc.core import keys, names
from bayescalc.core.form import Form
from bayescalc.core.keys import Key
from bayescalc.core.notes import BadInput, BadValue, Note, note
from bayescalc.data.tabular import Numbers, Sheet, fold
from bayescalc.data.tabular.spelling import folded_words

DecimalMark = Literal["point", "comma"] | None
_MARKS: tuple[DecimalMark, ...] = ("point", "comma")
DECIMAL_MARK: Key[DecimalMark] = Key("decimal_mark", keys.choice(_MARKS), None)


def sheet_in(form: Form) -> Sheet:
    if form.sheet is None:
        form.allow(form.case.values)
        raise BadInput({"file": note("error.missing_file")})
    form.roles_used.add(form.role)
    return form.sheet


def listed(items: Iterable[str]) -> str:
    """For a message: the first dozen."""
    every = list(items)
    return ", ".join(every[:12]) + (", …" if len(every) > 12 else "")


def labels_listed(sheet: Sheet, column: str, among: Iterable[str]) -> Note:
    """For a message. A label that one row alone has may be a name, so its line stands for it."""
    labels, wanted = sheet.labels(column), set(among)
    codes = [code for code, name in enumerate(labels.names) if name in wanted]
    shared = listed(labels.names[code] for code in codes if labels.counts[code] > 1)
    lone = sheet.lines[np.isin(labels.codes, [code for code in codes if labels.counts[code] == 1])]
    if not len(lone):
        return note("labels.shared", names=shared)
    lines = listed(map(str, lone.tolist()))
    return note("labels.both", names=shared, lines=lines) if shared else note("labels.lone", lines=lines)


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


def column(form: Form, key: Key[object], *, required: bool = True, candidates: Sequence[str] = ()) -> str:
    """Empty if there is none. A lone candidate is the default; the form and the result both show it."""
    sheet = sheet_in(form)
    name = form.resolve(key, lambda text: _found(sheet, text), candidates[0] if len(candidates) == 1 else None)
    if required and not name:
        form.reject(key, note("error.missing_column"))
    return name or ""


def several(form: Form, key: Key[object], *, fewest: int = 1, most: int) -> tuple[str, ...]:
    sheet = sheet_in(form)

    def parse(text: str) -> tuple[str, ...]:
        found = tuple(
            _found(sheet, name) for name in names.split(text, sheet.names, lambda name: bool(sheet.find(name)))
        )
        if len(set(found)) < len(found):
            raise BadValue("error.given_twice")
        if len(found) > most:
            raise BadValue("error.too_many_columns", limit=most)
        return found

    chosen = form.resolve(key, parse, ())
    if len(chosen) < fewest:
        form.reject(key, note("error.missing_columns", fewest=fewest))
    return chosen


def names_patients(form: Form, key: str, name: str) -> bool:
    """Rejects, as a source of groups or labels, a column that tells patients apart: its labels would be printed."""
    sheet = sheet_in(form)
    is_headed_so = fold(name).replace("_", "") in folded_words("input.patient_words")
    found = name == sheet.find(form.case.get("patient").strip()) or (is_headed_so and len(sheet.labels(name).names) > 4)
    if found:
        form.reject(key, note("error.names_patients", column=name))
    return found


def grouping(form: Form, key: Key[object]) -> str:
    name = column(form, key, required=False)
    return "" if name and names_patients(form, key, name) else name


def numbers(sheet: Sheet, name: str, mark: DecimalMark, *, key: str) -> Numbers:
    """`key` is the field that named the column."""
    try:
        return sheet.numbers(name, mark)
    except BadValue as error:
        raise BadInput({DECIMAL_MARK if error.note.code == "file.ambiguous_decimal" else key: error.note}) from None


def magnitude(sheet: Sheet, name: str, mark: DecimalMark) -> float:
    """The size of a column's largest number; 0 if it has none to read."""
    try:
        return float(np.nanmax(np.abs(sheet.numbers(name, mark).values), initial=0)) if name else 0
    except BadValue:
        return 0
