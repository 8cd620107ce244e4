"""One patient's values for a rule or a model. A value unlike any behind it gets a question before an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayescalc import columns, documents, parsing
from bayescalc.case import CONFIRMED
from bayescalc.fields import Form
from bayescalc.notes import Answer, BadValue, Note, note, question
from bayescalc.stats.seen import Seen
from bayescalc.tabular import fold

LONGEST_UNIT = 30


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One field of the patient's form: a number with what was `seen` of it, or else a choice among `levels`."""

    key: str
    name: str
    unit: str = ""
    seen: Seen | None = None
    levels: tuple[str, ...] = ()
    logarithmic: bool = False

    @property
    def range(self) -> Note:
        assert self.seen
        code = "range.codes" if self.seen.codes else "range.signed" if self.seen.low < 0 else "range.plain"
        ends = {end: float(f"{getattr(self.seen, end):.6g}") for end in ("low", "high")}
        return note(code, **ends, unit=self.unit and f"\u00a0{self.unit}")

    @property
    def expected(self) -> Note:
        return note("range.observed" if self.seen and self.seen.observed else "range.implied", range=self.range)

    def parse(self, text: str) -> float | str:
        if self.seen:
            value = parsing.measurement(text, self.seen.magnitude)
            if self.logarithmic and value <= 0:
                raise BadValue("error.not_positive")
            return value
        for level in self.levels:
            if fold(level) == fold(text):
                return level
        raise BadValue("error.not_a_choice", options=columns.listed(self.levels))


@dataclass(frozen=True)
class Patient:
    """`values` are by key, and there are none while any is in doubt. `cautions` go beside the answer."""

    values: Mapping[str, float | str]
    cautions: tuple[Note, ...] = ()


def read_patient(
    form: Form, measures: tuple[Measure, ...], is_odd: Callable[[list[float | str]], bool] = lambda values: False
) -> Patient:
    """`is_odd` judges a value just outside its range, the last of those given, by the values before it."""
    values: dict[str, float | str] = {}
    cautions = []
    with form.apart():
        for each in measures:
            form.allow([CONFIRMED + each.key])
            if (value := form.optional(each.key, each.parse, None)) is None:
                continue
            values[each.key], number = value, np.array(value)
            if each.seen and (each.seen.strange(number) or (each.seen.outside(number) and is_odd([*values.values()]))):
                _ask_unless_confirmed(form, each)
                cautions.append(note("caution.confirmed", name=each.name, range=each.expected))
            elif each.seen and each.seen.outside(number):
                cautions.append(note("caution.outside", name=each.name, range=each.expected))
    return Patient({}) if any(each.key in form.problems for each in measures) else Patient(values, tuple(cautions))


def _ask_unless_confirmed(form: Form, measure: Measure) -> None:
    key, typed = measure.key, form.case.get(measure.key).strip()
    if form.case.get(CONFIRMED + key).strip() != typed:
        asked = note("question.unseen", value=typed, range=measure.expected)
        again = Answer(note("question.unseen.again"), {key: ""})
        confirm = Answer(note("question.unseen.confirm", value=typed), {CONFIRMED + key: typed})
        form.reject(key, question(asked, again, confirm))


def read_unit(form: Form, key: str, stated: str) -> str:
    """`stated` is the file's own, if it gives one."""
    return form.optional(key, str, stated or None, longest=LONGEST_UNIT) or ""


def stored_range(stored: Mapping[str, Any]) -> Seen:
    seen = Seen(float(stored["low"]), float(stored["high"]), bool(stored["whole"]), bool(stored["observed"]))
    documents.require(-1e300 < seen.low <= seen.high < 1e300)
    return seen
