"""From a sheet to patients: who is diseased, which rows are used, and an account of the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayescalc.core import keys, names
from bayescalc.core.form import Form
from bayescalc.core.keys import AnyKey, Key
from bayescalc.core.notes import BadInput, BadValue, Note, note
from bayescalc.data import columns
from bayescalc.data.columns import DECIMAL_MARK, DecimalMark
from bayescalc.data.tabular import Labels, Numbers, Sheet, fold
from bayescalc.data.tabular.spelling import folded_words
from bayescalc.stats.arrays import Flags, Floats, Indices

MOST_LABELS = 30
DIAGNOSIS: Key[str | None] = Key("outcome", keys.TEXT, None)
DISEASED: Key[str | None] = Key("diseased", keys.NAMES, None)
NON_DISEASED: Key[str | None] = Key("non_diseased", keys.NAMES, None)
PATIENT_COLUMN: Key[str | None] = Key("patient", keys.TEXT, None)
REPEATS = Key("repeats", keys.choice(("first", "last")), "first")
SELECTION_KEYS: tuple[AnyKey, ...] = (DIAGNOSIS, DISEASED, NON_DISEASED, PATIENT_COLUMN, REPEATS, DECIMAL_MARK)


@dataclass(frozen=True)
class Split:
    """A column's labels, sorted into yes and no. Any other label leaves its row out."""

    column: str
    yes: tuple[str, ...]
    no: tuple[str, ...]

    @property
    def event(self) -> str:
        return f"{self.column} = {', '.join(self.yes)}"

    def masks(self, sheet: Sheet) -> tuple[Flags, Flags]:
        labels = sheet.labels(self.column)
        # A blank's code, -1, reads the extra last entry.
        yes, no = (np.array([*(name in side for name in labels.names), False]) for side in (self.yes, self.no))
        return yes[labels.codes], no[labels.codes]


@dataclass(frozen=True)
class Selection:
    diagnosis: Split
    patient: str
    repeats: str
    decimal_mark: DecimalMark


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Rows are known by their lines alone, so that no cell of theirs can reach a report."""

    reason: str
    column: str
    count: int
    lines: Indices


def read_split(form: Form, column: str, column_key: AnyKey, yes_key: AnyKey, no_key: AnyKey) -> Split:
    """With two labels, one that plainly means yes is the default. With more, both sides are asked for."""
    form.allow((yes_key, no_key))
    if not column or columns.names_patients(form, column_key, column):
        return Split("", (), ())
    sheet = columns.sheet_in(form)
    labels = sheet.labels(column)
    options = partial(columns.labels_listed, sheet, column)
    if len(labels.names) > MOST_LABELS:
        form.reject(column_key, note("error.too_many_labels", count=len(labels.names)))
        return Split("", (), ())

    def parse(text: str) -> tuple[str, ...]:
        typed = names.split(text, labels.names, lambda name: labels.find(name) is not None)
        found = [labels.find(name) for name in typed]
        if None in found:
            raise BadValue("error.no_such_label", name=typed[found.index(None)], options=options(labels.names))
        return tuple(labels.names[code] for code in found if code is not None)

    yes = form.resolve(yes_key, parse, _plainly_yes(labels)) or ()
    rest = tuple(name for name in labels.names if name not in yes)
    no = form.resolve(no_key, parse, rest if yes and len(rest) <= 1 else None)
    if not yes:
        form.reject(yes_key, note("error.missing_label", options=options(labels.names)))
    elif no is None:
        form.reject(no_key, note("error.missing_other_labels", options=options(rest)))
    elif set(yes) & set(no):
        form.reject(no_key, note("error.label_on_both_sides"))
    return Split(column, yes, no or ())


def _plainly_yes(labels: Labels) -> tuple[str, ...] | None:
    yes, no = folded_words("input.yes_words"), folded_words("input.no_words")
    plain = tuple(name for name in labels.names if fold(name) in yes)
    # 1 beside 2 is not plain: in many codings it means "no".
    return plain if len(labels.names) == 2 and len(plain) == 1 and no & set(map(fold, labels.names)) else None


def read_selection(form: Form) -> Selection:
    sheet = columns.sheet_in(form)
    two_labels = [] if form.has(DIAGNOSIS) else [name for name in sheet.names if sheet.few_labels(name) == 2]
    column = columns.column(form, DIAGNOSIS, candidates=two_labels)
    return Selection(
        diagnosis=read_split(form, column, DIAGNOSIS, DISEASED, NON_DISEASED),
        patient=columns.column(form, PATIENT_COLUMN, required=False),
        repeats=form.get(REPEATS),
        decimal_mark=form.get(DECIMAL_MARK),
    )


class Sieve:
    """Drops rows one reason at a time. A row is listed once, under the first reason that applies."""

    def __init__(self, sheet: Sheet, decimal_mark: DecimalMark = None, among: Flags | None = None) -> None:
        self.sheet, self._decimal_mark = sheet, decimal_mark
        self.kept: Flags = np.ones(sheet.size, dtype=bool) if among is None else among.copy()
        self.left_out: list[LeftOut] = []
        self.notes: list[Note] = []

    def drop(self, unusable: Flags, reason: str, column: str) -> None:
        rows = np.flatnonzero(self.kept & unusable)
        if len(rows):
            self.kept[rows] = False
            self.left_out.append(LeftOut(reason, column, len(rows), self.sheet.lines[rows].astype(np.intp)))

    def numbers(self, column: str, key: str) -> Numbers:
        numbers = columns.numbers(self.sheet, column, self._decimal_mark, key=key)
        if np.isnan(numbers.values).all():
            raise BadInput({key: note("error.no_numbers", column=column)})
        self.drop(numbers.blank, "blank", column)
        self.drop(np.isnan(numbers.values), "not_a_number", column)
        if numbers.flagged:
            self.notes.append(note("note.flags_dropped", column=column, count=numbers.flagged))
        return numbers

    def labels(self, column: str) -> Labels:
        labels = self.sheet.labels(column)
        self.drop(labels.codes < 0, "blank", column)
        return labels

    def split(self, split: Split) -> Flags:
        self.labels(split.column)
        yes, no = split.masks(self.sheet)
        self.drop(~(yes | no), "other_label", split.column)
        return yes

    def patients(self, selection: Selection, fewest: int = 1) -> Flags:
        """The last step: who is diseased, among the rows that remain."""
        diseased = self.split(selection.diagnosis)
        self.one_row_each(selection.patient, selection.repeats)
        diseased = diseased[self.kept]
        sizes = int(diseased.sum()), int((~diseased).sum())
        if min(sizes) < fewest:
            problem = note("error.group_too_small", diseased=sizes[0], others=sizes[1], fewest=fewest)
            raise BadInput({DIAGNOSIS: problem})
        if left_out := self.sheet.size - len(diseased):
            self.notes.append(note("note.rows_left_out", count=left_out, total=self.sheet.size))
        return diseased

    def one_row_each(self, column: str, repeats: str) -> None:
        if not column:
            return
        codes = self.labels(column).codes
        rows = np.flatnonzero(self.kept)[:: -1 if repeats == "last" else 1]
        repeated = np.ones(self.sheet.size, dtype=bool)
        repeated[rows[np.unique(codes[rows], return_index=True)[1]]] = False
        self.drop(repeated, "repeat", column)


@dataclass(frozen=True, eq=False)
class Ranked:
    """Results turned so that higher means disease. A censored one ranks just beyond its limit.

    A rule "score >= threshold" can be applied to every patient only from `lowest` to `highest`.
    """

    scores: Floats
    lowest: float
    highest: float
    censored: int
    unordered: int

    @classmethod
    def of(cls, numbers: Numbers, kept: Flags, sign: int) -> "Ranked":
        scores, bounds = numbers.values[kept] * sign, numbers.bounds[kept] * sign
        if not bounds.any():
            return cls(scores, -np.inf, np.inf, 0, 0)
        strict = np.abs(bounds) == 1
        scores[strict] = np.nextafter(scores[strict], bounds[strict] * np.inf)
        floor, ceiling = scores[bounds < 0].max(initial=-np.inf), scores[bounds > 0].min(initial=np.inf)
        unordered = int(np.count_nonzero((scores < floor) | (scores > ceiling)))
        lowest = np.nextafter(floor, np.inf) if floor > -np.inf else floor
        return cls(scores, float(lowest), float(ceiling), int(np.count_nonzero(bounds)), unordered)

    def notes(self, column: str) -> Iterator[Note]:
        if self.censored:
            yield note("note.censored", column=column, count=self.censored)
        if self.unordered:
            yield note("note.order_unknown", column=column, count=self.unordered)


def numeric_columns(sheet: Sheet, other_than: Sequence[str]) -> list[str]:
    return [name for name in sheet.names if name not in other_than and sheet.looks_numeric(name)]
