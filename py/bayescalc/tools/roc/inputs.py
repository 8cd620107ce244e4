"""Reading the settings of the cut-off tool."""

from dataclasses import dataclass

from bayescalc.core import parsing
from bayescalc.core.form import Form
from bayescalc.core.keys import LEVEL, SEED
from bayescalc.core.notes import BadValue, note
from bayescalc.data import cohort, columns
from bayescalc.data.cohort import Selection
from bayescalc.data.tabular import Sheet
from bayescalc.stats.roc.cutoffs import Costs
from bayescalc.tools.costs import read_costs
from bayescalc.tools.roc import keys

MOST_BAND_LIMITS = 7


@dataclass(frozen=True, kw_only=True)
class Sample:
    """What decides the curve itself. `sign` turns a result into a score: 1 for high, -1 for low."""

    marker: str
    selection: Selection
    sign: int
    group: str


@dataclass(frozen=True, kw_only=True)
class Criteria:
    """What decides the cut-offs. With neither costs nor a prevalence, the headline is Youden's."""

    level: int
    auc_interval: str
    costs: Costs | None
    prevalence: float | None
    min_sensitivity: float
    min_specificity: float
    partial_focus: str
    partial_from: float
    band_limits: tuple[float, ...]

    @property
    def by_cost(self) -> bool:
        return bool(self.costs or self.prevalence)


@dataclass(frozen=True, kw_only=True)
class Inputs:
    sheet: Sheet
    sample: Sample
    criteria: Criteria
    cutoff: float | None
    cutoff_is_positive: bool
    risk_threshold: float
    replicates: int | None
    seed: int


def read(form: Form) -> Inputs:
    sheet, selection = columns.sheet_in(form), cohort.read_selection(form)
    numeric = [] if form.has(keys.MARKER) else cohort.numeric_columns(sheet, [selection.diagnosis.column])
    sample = Sample(
        marker=columns.column(form, keys.MARKER, candidates=numeric),
        selection=selection,
        sign=1 if form.get(keys.DIRECTION) == "high" else -1,
        group=columns.grouping(form, keys.GROUP),
    )
    if sample.marker and sample.marker == selection.diagnosis.column:
        form.reject(keys.MARKER, note("error.same_as_outcome"))
    magnitude = form.stages.keep(columns.magnitude, sheet, sample.marker, selection.decimal_mark)
    criteria = Criteria(
        level=form.get(LEVEL),
        auc_interval=form.get(keys.AUC_INTERVAL),
        costs=read_costs(form),
        prevalence=form.get(keys.PREVALENCE),
        min_sensitivity=form.get(keys.MIN_SENSITIVITY),
        min_specificity=form.get(keys.MIN_SPECIFICITY),
        partial_focus=form.get(keys.PARTIAL_FOCUS),
        partial_from=form.get(keys.PARTIAL_FROM),
        band_limits=form.resolve(keys.BANDS, lambda text: _band_limits(text, magnitude), ()),
    )
    return Inputs(
        sheet=sheet,
        sample=sample,
        criteria=criteria,
        cutoff=form.resolve(keys.CUTOFF, lambda text: parsing.measurement(text, magnitude), None),
        cutoff_is_positive=form.get(keys.AT_CUTOFF) == "positive",
        risk_threshold=form.get(keys.RISK_THRESHOLD),
        replicates=form.get(keys.REPLICATES),
        seed=form.get(SEED),
    )


def _band_limits(text: str, magnitude: float) -> tuple[float, ...]:
    parsing.require_one_reading(text)
    limits = sorted(set(parsing.number_list(text, magnitude)))
    if len(limits) > MOST_BAND_LIMITS:
        raise BadValue("error.too_large", limit=MOST_BAND_LIMITS)
    return tuple(limits)
