"""Fitting the model to the reviewed rows, and finding how well it will do on others."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayescalc.cohort import LeftOut, Selection, Sieve, Split
from bayescalc.memory import remembered, remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import calibration, cutoffs, logistic, logistic_bootstrap, profile, validation
from bayescalc.stats.arrays import Floats, two_thirds
from bayescalc.stats.calibration import HosmerLemeshow, Performance
from bayescalc.stats.counts import Counts
from bayescalc.stats.cutoffs import Costs
from bayescalc.stats.job import Job
from bayescalc.stats.logistic import Fit
from bayescalc.stats.profile import Profiled
from bayescalc.stats.roc import Curve
from bayescalc.stats.validation import Rates
from bayescalc.tabular import Sheet
from bayescalc.tools.model.fitted import TOLERANCE, Model
from bayescalc.tools.model.predictors import Design, Predictor, column_groups

_EVENTS_A_TERM = 10


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """With `held_out`, the rows that `split` does not name for training are kept back, or else a random third."""

    selection: Selection
    predictors: tuple[Predictor, ...]
    backward: bool
    held_out: bool
    split: Split | None
    seed: int
    level: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Fitting:
    sheet: Sheet
    recipe: Recipe
    offered: tuple[Predictor, ...]
    kept: list[int]
    design: Floats
    outcome: Floats
    fit: Fit
    curve: Curve
    apparent: Performance
    on_held_out: Performance | None
    # Of the held-out rows, if any, and else the same as `curve`.
    judged_curve: Curve
    selection_variance: float
    n_held_out: int
    hosmer_lemeshow: HosmerLemeshow
    left_out: list[LeftOut]
    notes: list[Note]

    @property
    def used(self) -> list[int]:
        """The design's columns that the model kept."""
        return [0, *(column for index in self.kept for column in column_groups(self.offered)[index])]


@remembered
def fitting_of(sheet: Sheet, recipe: Recipe) -> Fitting:
    sieve = Sieve(sheet, recipe.selection.decimal_mark)
    sieve.split(recipe.selection.outcome)
    reader = Design(sieve, recipe.predictors, "predictors")
    named = sieve.split(recipe.split) if recipe.split else None
    sieve.one_row_each(recipe.selection.patient, recipe.selection.repeats)
    reader.settle_levels()
    outcome = sieve.patients(recipe.selection, fewest=2).astype(np.float64)
    design = reader.matrix()
    training = np.ones(len(outcome), dtype=bool)
    if recipe.held_out:
        training = two_thirds(outcome == 1, recipe.seed) if named is None else named[sieve.kept]
        if not all(0 < outcome[part].sum() < part.sum() for part in (training, ~training)):
            raise BadInput({"validation": note("error.part_lacks_a_group")})
    (design, others), (outcome, their_outcome) = ((rows[training], rows[~training]) for rows in (design, outcome))
    reader.check_rank(design)
    groups = column_groups(reader.predictors)
    fit, kept = (
        logistic.backward(design, outcome, groups)
        if recipe.backward
        else (logistic.fit(design, outcome), list(range(len(groups))))
    )
    logits = design @ fit.coefficients
    curve = Curve.of(logits, outcome == 1)
    judged = (others @ fit.coefficients, their_outcome) if recipe.held_out else (logits, outcome)
    return Fitting(
        sheet=sheet,
        recipe=recipe,
        offered=reader.as_seen_in(training),
        kept=kept,
        design=design,
        outcome=outcome,
        fit=fit,
        curve=curve,
        judged_curve=Curve.of(judged[0], judged[1] == 1) if recipe.held_out else curve,
        selection_variance=logistic.selection_variance(design, outcome, fit) if len(kept) < len(groups) else 0.0,
        apparent=calibration.performance(logits, outcome, recipe.level),
        on_held_out=calibration.performance(*judged, recipe.level) if recipe.held_out else None,
        n_held_out=len(their_outcome),
        hosmer_lemeshow=calibration.hosmer_lemeshow(*judged, held_out=recipe.held_out),
        left_out=sieve.left_out,
        notes=[*_warnings(fit, design, outcome), *(each for each in sieve.notes if each.code != "note.rows_left_out")],
    )


def _warnings(fit: Fit, design: Floats, outcome: Floats) -> Iterator[Note]:
    if fit.is_firth:
        yield note("note.separation")
    rarer, terms = int(min(outcome.sum(), len(outcome) - outcome.sum())), design.shape[1] - 1
    if rarer < _EVENTS_A_TERM * terms:
        yield note("note.few_events", events=rarer, terms=terms)


@remembered
def model_of(fitting: Fitting, costs: Costs) -> tuple[Model, list[float]]:
    """The model, and every threshold of least cost on its ROC curve; it classifies by the strictest."""
    curve, fit, outcome = fitting.curve, fitting.fit, fitting.recipe.selection.outcome
    vertices = cutoffs.best(curve, np.arange(len(curve.tp)), costs.slope(float(fitting.outcome.mean())))
    thresholds = [-np.inf if vertex == len(curve.tp) - 1 else float(curve.thresholds[vertex]) for vertex in vertices]
    used = fitting.used
    model = Model(
        event=outcome.event,
        predictors=tuple(fitting.offered[index] for index in fitting.kept),
        coefficients=fit.coefficients[used],
        covariance=fit.covariance[np.ix_(used, used)],
        threshold=thresholds[0],
        is_firth=fit.is_firth,
        n=len(fitting.outcome),
        events=curve.n_diseased,
        selection_variance=fitting.selection_variance,
    )
    return model, thresholds


def counts_at(curve: Curve, model: Model) -> Counts:
    return curve.counts(curve.vertex_at(model.threshold - TOLERANCE))


@remembered_job
def validated(fitting: Fitting, model: Model, costs: Costs, replicates: int) -> Job[tuple[Performance, Rates]]:
    recipe, design, outcome, counts = (
        fitting.recipe,
        fitting.design,
        fitting.outcome,
        counts_at(fitting.judged_curve, model),
    )
    if fitting.on_held_out:
        return fitting.on_held_out, Rates.counted(counts, recipe.level)
    groups = column_groups(fitting.offered) if recipe.backward else None
    refits = logistic_bootstrap.refits(
        design, outcome, fitting.fit, replicates=replicates, seed=recipe.seed, groups=groups
    )
    return (
        yield from validation.corrected(
            fitting.apparent, counts, design, outcome, refits, replicates=replicates, costs=costs, level=recipe.level
        )
    )


@remembered_job
def profiles(fitting: Fitting) -> Job[list[Profiled]]:
    fit, used = fitting.fit, fitting.used
    estimates = fit.coefficients[used], fit.covariance[np.ix_(used, used)]
    return profile.profiles(fitting.design[:, used], fitting.outcome, *estimates, fitting.recipe.level)
