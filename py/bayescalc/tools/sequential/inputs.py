"""Reading a rule's design: a cohort or typed figures, the targets, the costs, and one patient's readings."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from bayescalc import cohort, columns, parsing
from bayescalc.case import PATIENT, Case
from bayescalc.cohort import Selection
from bayescalc.fields import Form
from bayescalc.notes import note
from bayescalc.stats import nddg
from bayescalc.stats.gaussian import Gaussian, Singular
from bayescalc.stats.sequential import Bounds, Groups
from bayescalc.tabular import Sheet

MOST_READINGS = 12
DESIGNS = ("cohort", "typed")
MODELS = ("full", "independent_baseline")
SCALES = ("linear", "log")
BOUNDS = ("wald", "tuned")
GLUCOSE = ("none", "mg_dl", "mmol_l")
GROUPS = ("non_diseased", "diseased")
TYPED_KEYS = tuple(f"{part}_{group}" for group in GROUPS[::-1] for part in ("mean", "sd", "correlation"))
BOUND_KEYS = ("lower_bound", "upper_bound", "final_bound")
_COHORT_KEYS = (
    "outcome",
    "diseased",
    "non_diseased",
    "readings",
    "patient",
    "repeats",
    "decimal_mark",
    "glucose",
    "glucose_readings",
)


@dataclass(frozen=True, kw_only=True)
class Sample:
    selection: Selection
    readings: tuple[str, ...]
    glucose: str
    glucose_readings: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Model:
    independent_baseline: bool
    logarithmic: bool


@dataclass(frozen=True, kw_only=True)
class Targets:
    """`bounds` are typed ones, such as a saved rule's."""

    miss_rate: float
    false_alarm_rate: float
    tuned: bool
    bounds: Bounds | None
    prevalence: float | None
    seed: int


@dataclass(frozen=True, kw_only=True)
class Inputs:
    sheet: Sheet | None
    source: Sample | Groups
    names: tuple[str, ...]
    model: Model
    targets: Targets
    level: int
    sample_cost: float
    tests_per_year: int
    minutes: float
    patient: tuple[float, ...]


def design_of(case: Case) -> str:
    chosen = case.get("design").strip().lower()
    return chosen if chosen in DESIGNS else "typed" if any(map(case.get, TYPED_KEYS)) else "cohort"


def read(form: Form) -> Inputs:
    form.allow((*TYPED_KEYS, *_COHORT_KEYS, "names", *(f"{PATIENT}{n + 1}" for n in range(MOST_READINGS))))
    source = _typed(form) if form.choice("design", DESIGNS, design_of(form.case)) == "typed" else _sample(form)
    if isinstance(source, Sample):
        names, magnitudes = source.readings, [columns.magnitude(form, name) for name in source.readings]
    else:
        given = form.optional(
            "names", lambda text: [name.strip() for name in text.split(";")], list[str](), longest=2000
        )
        names = tuple(given if len(given) == source.readings else (f"x{n + 1}" for n in range(source.readings)))
        form.parsed["names"] = names
        means = np.maximum(np.abs(source.healthy.mean), np.abs(source.diseased.mean))
        magnitudes = (np.exp(np.minimum(means, 50)) if form.case.get("scale") == "log" else means).tolist()
    model = Model(
        independent_baseline=form.choice("model", MODELS, "full") != "full",
        logarithmic=form.choice("scale", SCALES, "linear") == "log",
    )
    return Inputs(
        sheet=form.sheet,
        source=source,
        names=names,
        model=model,
        targets=_targets(form),
        level=form.level(),
        sample_cost=form.optional("sample_cost", parsing.non_negative, 5.25),
        tests_per_year=form.optional("tests_per_year", parsing.count, 2000),
        minutes=form.optional("minutes", parsing.non_negative, 30.0),
        patient=_patient(form, magnitudes, logarithmic=model.logarithmic),
    )


def _sample(form: Form) -> Sample:
    selection, readings = cohort.read_selection(form), columns.several(form, "readings", fewest=2, most=MOST_READINGS)
    if selection.outcome.column in readings:
        form.reject("readings", note("error.same_as_outcome"))
    fewest = nddg.READINGS if form.has("glucose_readings") else 0
    return Sample(
        selection=selection,
        readings=readings,
        glucose=form.choice("glucose", GLUCOSE, "none"),
        glucose_readings=columns.several(form, "glucose_readings", fewest=fewest, most=nddg.READINGS),
    )


def _typed(form: Form) -> Groups:
    lists = {key: form.required(key, parsing.number_list, tuple[float, ...](), longest=3000) for key in TYPED_KEYS}
    form.check()
    count = len(lists["mean_diseased"])
    if not 2 <= count <= MOST_READINGS:
        form.reject("mean_diseased", note("error.reading_count", most=MOST_READINGS))
        form.check()
    for key, values in lists.items():
        needed = count * (count - 1) // 2 if key.startswith("correlation") else count
        if len(values) != needed:
            form.reject(key, note("error.list_length", needed=needed, given=len(values)))
        elif key.startswith("sd") and min(values) <= 0:
            form.reject(key, note("error.not_positive"))
    form.check()
    groups = _groups(tuple(lists.items()))
    for group, fit in zip(GROUPS, (groups.healthy, groups.diseased), strict=True):
        try:
            _ = fit.root
        except Singular:
            form.reject(f"correlation_{group}", note("error.impossible_correlations"))
    return groups


# The same object for the same figures, so that what is remembered for it is found again.
@lru_cache(maxsize=1)
def _groups(lists: tuple[tuple[str, tuple[float, ...]], ...]) -> Groups:
    def gaussian(group: str) -> Gaussian:
        mean, spread, pairs = (np.array(dict(lists)[f"{part}_{group}"]) for part in ("mean", "sd", "correlation"))
        upper = np.zeros((len(mean), len(mean)))
        upper[np.triu_indices(len(mean), 1)] = pairs
        return Gaussian(mean, (upper + upper.T + np.eye(len(mean))) * np.outer(spread, spread))

    return Groups(*map(gaussian, GROUPS))


def _targets(form: Form) -> Targets:
    rates = {
        key: form.optional(key, parsing.threshold, default)
        for key, default in (("miss_rate", 0.04), ("false_alarm_rate", 0.02))
    }
    for key, rate in rates.items():
        if rate >= 0.5:
            form.reject(key, note("error.rate_too_high"))
    tuned, bounds = form.choice("bounds", BOUNDS, "wald") == "tuned", None
    if [key for key in BOUND_KEYS if form.has(key)]:
        lower, upper = (
            form.required("lower_bound", parsing.number, -1.0),
            form.required("upper_bound", parsing.positive, 1.0),
        )
        bounds = Bounds(lower, upper, form.optional("final_bound", parsing.number, 0.0))
        if lower >= 0:
            form.reject("lower_bound", note("error.not_negative"))
        if tuned:
            form.reject("bounds", note("error.bounds_twice"))
    prevalence = form.optional("prevalence", parsing.threshold, None)
    return Targets(**rates, tuned=tuned, bounds=bounds, prevalence=prevalence, seed=form.seed())


def _patient(form: Form, magnitudes: list[float], *, logarithmic: bool) -> tuple[float, ...]:
    keys = [f"{PATIENT}{n + 1}" for n in range(len(magnitudes))]
    taken = max((n + 1 for n, key in enumerate(keys) if form.has(key)), default=0)
    readings = []
    for key, magnitude in zip(keys[:taken], magnitudes, strict=False):
        readings.append(form.required(key, partial(parsing.measurement, magnitude=magnitude), 1.0))
        if logarithmic and readings[-1] <= 0:
            form.reject(key, note("error.not_positive"))
        if key in form.problems:
            return tuple(readings[:-1])
    return tuple(readings)
