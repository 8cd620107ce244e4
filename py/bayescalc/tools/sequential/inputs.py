"""Reading what a rule is to be made from: a cohort or typed figures, and its targets."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayescalc import cohort, columns, parsing
from bayescalc.case import Case
from bayescalc.cohort import Selection
from bayescalc.fields import Form
from bayescalc.notes import note
from bayescalc.stats import nddg
from bayescalc.stats.gaussian import Gaussian, Singular
from bayescalc.stats.sequential import Bounds, Groups
from bayescalc.tools.sequential.saved import GROUPS, MOST_READINGS, ORIGINS, Targets

DESIGNS = ("cohort", "typed")
MODELS = ("full", "independent_baseline")
SCALES = ("linear", "log")
GLUCOSE = ("none", "mg_dl", "mmol_l")
TYPED_KEYS = tuple(f"{part}_{group}" for group in GROUPS[::-1] for part in ("mean", "sd", "correlation"))
BOUND_KEYS = ("lower_bound", "upper_bound", "final_bound")
TARGETS = {"miss_rate": 0.04, "false_alarm_rate": 0.02}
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
class Aim:
    """Error rates to aim at, or else the user's own bounds."""

    goal: Targets | Bounds
    tuned: bool
    seed: int


def design_of(case: Case) -> str:
    chosen = case.get("design").strip().lower()
    return chosen if chosen in DESIGNS else "typed" if any(map(case.get, TYPED_KEYS)) else "cohort"


def has_own_bounds(case: Case) -> bool:
    return any(case.get(key).strip() for key in BOUND_KEYS) or case.get("bounds").strip().lower() == "own"


def read_source(form: Form) -> Sample | Groups:
    form.allow((*TYPED_KEYS, *_COHORT_KEYS, "names"))
    return _typed(form) if form.choice("design", DESIGNS, design_of(form.case)) == "typed" else _sample(form)


def read_names(form: Form, count: int) -> tuple[str, ...]:
    names = form.optional("names", lambda text: tuple(name.strip() for name in text.split(";")), (), longest=2000)
    return tuple((names[place:] or [""])[0] or f"x{place + 1}" for place in range(count))


def read_model(form: Form) -> Model:
    return Model(
        independent_baseline=form.choice("model", MODELS, "full") != "full",
        logarithmic=form.choice("scale", SCALES, "linear") == "log",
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

    healthy, diseased = map(gaussian, GROUPS)
    return Groups(healthy, diseased)


def read_aim(form: Form) -> Aim:
    form.allow((*BOUND_KEYS, *TARGETS))
    tuned = form.choice("bounds", ORIGINS, "wald") == "tuned"
    if not has_own_bounds(form.case):
        rates = {key: form.optional(key, parsing.threshold, default) for key, default in TARGETS.items()}
        for key, rate in rates.items():
            if rate >= 0.5:
                form.reject(key, note("error.rate_too_high"))
        return Aim(goal=Targets(**rates), tuned=tuned, seed=form.seed())
    if tuned:
        form.reject("bounds", note("error.bounds_twice"))
    form.parsed["bounds"] = "own"
    bounds = Bounds(
        form.required("lower_bound", parsing.number, -1.0),
        form.required("upper_bound", parsing.positive, 1.0),
        form.optional("final_bound", parsing.number, 0.0),
    )
    if bounds.lower >= 0:
        form.reject("lower_bound", note("error.not_negative"))
    return Aim(goal=bounds, tuned=False, seed=form.seed())
