"""Reading the settings of the cut-off tool."""

from dataclasses import dataclass

from bayescalc import cohort, columns, parsing
from bayescalc.cohort import Selection
from bayescalc.costs import read_costs
from bayescalc.fields import Form
from bayescalc.notes import BadValue, note
from bayescalc.stats import auc
from bayescalc.stats.cutoffs import Costs
from bayescalc.tabular import Sheet

DIRECTIONS = ("high", "low")
AT_CUTOFF = ("positive", "negative")
FOCUSES = ("specificity", "sensitivity")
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
    numeric = [] if form.has("marker") else cohort.numeric_columns(sheet, [selection.outcome.column])
    sample = Sample(
        marker=columns.column(form, "marker", candidates=numeric),
        selection=selection,
        sign=1 if form.choice("direction", DIRECTIONS, "high") == "high" else -1,
        group=columns.grouping(form, "group"),
    )
    if sample.marker and sample.marker == selection.outcome.column:
        form.reject("marker", note("error.same_as_outcome"))
    magnitude = columns.magnitude(form, sample.marker)
    criteria = Criteria(
        level=form.level(),
        auc_interval=form.choice("auc_interval", auc.INTERVALS, "hybrid"),
        costs=read_costs(form),
        prevalence=form.optional("prevalence", parsing.threshold, None),
        min_sensitivity=form.optional("min_sensitivity", parsing.percent, 0.95),
        min_specificity=form.optional("min_specificity", parsing.percent, 0.95),
        partial_focus=form.choice("partial_focus", FOCUSES, "specificity"),
        partial_from=form.optional("partial_from", parsing.threshold, 0.9),
        band_limits=form.optional("bands", lambda text: _band_limits(text, magnitude), ()),
    )
    return Inputs(
        sheet=sheet,
        sample=sample,
        criteria=criteria,
        cutoff=form.optional("cutoff", lambda text: parsing.measurement(text, magnitude), None),
        cutoff_is_positive=form.choice("at_cutoff", AT_CUTOFF, "positive") == "positive",
        risk_threshold=form.optional("risk_threshold", parsing.threshold, 0.2),
        replicates=form.optional("replicates", parsing.whole_between(100, 20_000), None),
        seed=form.seed(),
    )


def _band_limits(text: str, magnitude: float) -> tuple[float, ...]:
    parsing.require_one_reading(text)
    limits = sorted(set(parsing.number_list(text, magnitude)))
    if len(limits) > MOST_BAND_LIMITS:
        raise BadValue("error.too_large", limit=MOST_BAND_LIMITS)
    return tuple(limits)
