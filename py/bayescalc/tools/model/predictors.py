"""Predictors: how a column becomes terms of the model."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayescalc import cohort, columns, parsing
from bayescalc.case import PATIENT
from bayescalc.cohort import Sieve
from bayescalc.fields import Form
from bayescalc.notes import BadInput, BadValue, note
from bayescalc.stats import logistic
from bayescalc.stats.arrays import Floats
from bayescalc.tabular import fold
from bayescalc.tabular.spelling import folded_words

KINDS = ("number", "log", "category")
MOST_PREDICTORS = 40
MOST_TERMS = 60


@dataclass(frozen=True)
class Predictor:
    """A category's `levels` start with its reference. A number's `magnitude` is the power of ten that it reached."""

    column: str
    kind: str
    levels: tuple[str, ...] = ()
    magnitude: float = 0

    @property
    def terms(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.column}={level}" for level in self.levels[1:]]
        return [f"log({self.column})" if self.kind == "log" else self.column]

    def is_beyond(self, values: Sequence[float]) -> bool:
        """Whether a patient's value is larger than any that the model was fitted to."""
        limit = math.log(self.magnitude) if self.kind == "log" and self.magnitude else self.magnitude
        return bool(self.magnitude) and any((value if self.kind == "log" else abs(value)) > limit for value in values)

    def parse(self, text: str) -> tuple[float, ...]:
        """One patient's value, as the terms' values."""
        if self.kind != "category":
            value = parsing.measurement(text, self.magnitude)
            if self.kind == "log" and value <= 0:
                raise BadValue("error.not_positive")
            return (math.log(value) if self.kind == "log" else value,)
        if fold(text) not in map(fold, self.levels):
            raise BadValue("error.not_a_choice", options=columns.listed(self.levels))
        return tuple(float(fold(level) == fold(text)) for level in self.levels[1:])


def terms_of(predictors: Sequence[Predictor]) -> list[str]:
    return ["intercept", *(term for predictor in predictors for term in predictor.terms)]


def column_groups(predictors: Sequence[Predictor]) -> list[list[int]]:
    ends = np.cumsum([1, *(len(predictor.terms) for predictor in predictors)]).tolist()
    return [list(range(start, end)) for start, end in itertools.pairwise(ends)]


def read_predictors(form: Form, key: str, *, fewest: int) -> tuple[Predictor, ...]:
    sheet, predictors = columns.sheet_in(form), []
    for name in columns.several(form, key, fewest=fewest, most=MOST_PREDICTORS):
        kind = form.choice(f"as.{name}", KINDS, "number" if sheet.looks_numeric(name) else "category")
        if kind == "category":
            predictors.append(Predictor(name, kind, levels=_levels(form, name, key)))
        else:
            predictors.append(Predictor(name, kind, magnitude=columns.magnitude(form, name)))
    return tuple(predictors)


def _levels(form: Form, column: str, key: str) -> tuple[str, ...]:
    """The default reference is a label that means "no", or else the commonest."""
    labels = columns.sheet_in(form).labels(column)
    if not 0 < len(labels.names) <= cohort.MOST_LABELS:
        form.reject(key, note("error.predictor_labels", column=column, count=len(labels.names)))
        return ()

    def parse(text: str) -> str:
        if (code := labels.find(text)) is None:
            raise BadValue("error.no_such_label", name=text, options=columns.listed(labels.names))
        return labels.names[code]

    noes = (name for name in labels.names if fold(name) in folded_words("input.no_words"))
    reference = form.optional(f"reference.{column}", parse, next(noes, labels.names[int(np.argmax(labels.counts))]))
    return (reference, *sorted(name for name in labels.names if name != reference))


def read_patient(form: Form, predictors: Sequence[Predictor]) -> dict[str, tuple[float, ...]]:
    values = {each.column: form.optional(PATIENT + each.column, each.parse, None) for each in predictors}
    return {column: value for column, value in values.items() if value is not None}


class Design:
    """Reads the predictors from a sheet. Rows that lack one are dropped from the sieve."""

    def __init__(self, sieve: Sieve, predictors: Sequence[Predictor], key: str) -> None:
        self._sieve, self._key = sieve, key
        self.predictors = tuple(predictors)
        self._values = [self._read(predictor) for predictor in predictors]

    def _read(self, predictor: Predictor) -> Floats:
        """Numbers, or each row's position among the levels."""
        sieve, sheet = self._sieve, self._sieve.sheet
        column = columns.find(sheet, predictor.column, key=self._key)
        if predictor.kind == "category":
            labels = sieve.labels(column)
            positions = np.full(len(labels.names) + 1, -1.0)
            for position, level in enumerate(predictor.levels):
                if (code := labels.find(level)) is not None:
                    positions[code] = position
            sieve.drop(positions[labels.codes] < 0, "unknown_level", column)
            return positions[labels.codes]
        numbers = sieve.numbers(column, self._key)
        if censored := int(np.count_nonzero(numbers.bounds[sieve.kept])):
            sieve.notes.append(note("note.censored_predictor", column=column, count=censored))
        if predictor.kind == "number":
            return numbers.values
        if len(rows := np.flatnonzero(sieve.kept & (numbers.values <= 0))):
            raise BadInput({self._key: note("error.no_logarithm", column=column, line=int(sheet.lines[rows[0]]))})
        return np.log(np.where(sieve.kept, numbers.values, 1))

    def drop_unused_levels(self) -> None:
        for index, (predictor, values) in enumerate(zip(self.predictors, self._values, strict=True)):
            if predictor.levels:
                present = np.unique(values[self._sieve.kept])
                levels = tuple(predictor.levels[int(position)] for position in present)
                self.predictors = (
                    *self.predictors[:index],
                    replace(predictor, levels=levels),
                    *self.predictors[index + 1 :],
                )
                self._values[index] = np.searchsorted(present, values).astype(np.float64)

    def matrix(self) -> Floats:
        kept = self._sieve.kept
        if len(terms_of(self.predictors)) > MOST_TERMS:
            raise BadInput({self._key: note("error.too_many_terms", limit=MOST_TERMS)})
        blocks = [
            values[kept, None] == np.arange(1, len(predictor.levels)) if predictor.levels else values[kept, None]
            for predictor, values in zip(self.predictors, self._values, strict=True)
        ]
        return np.hstack([np.ones((int(kept.sum()), 1)), *blocks])

    def check_rank(self, matrix: Floats) -> None:
        terms = terms_of(self.predictors)
        for predictor in self.predictors:
            if not predictor.terms:
                raise BadInput({self._key: note("error.constant_predictor", term=predictor.column)})
        for column, others in logistic.redundant_columns(matrix).items():
            if not others:
                raise BadInput({self._key: note("error.constant_predictor", term=terms[column])})
            named = ", ".join(terms[other] for other in others)
            raise BadInput({self._key: note("error.collinear", term=terms[column], others=named)})
