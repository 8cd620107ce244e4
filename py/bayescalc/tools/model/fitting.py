"""Fitting the model to the reviewed rows, and finding how well it will do on others."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bayescalc.cohort import LeftOut, Selection, Sieve, Split
from bayescalc.memory import remembered, remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import calibration, cutoffs, logistic, logistic_bootstrap
from bayescalc.stats.arrays import Floats, two_thirds
from bayescalc.stats.calibration import HosmerLemeshow, Performance
from bayescalc.stats.cutoffs import Costs
from bayescalc.stats.job import Job
from bayescalc.stats.logistic import Fit
from bayescalc.stats.roc import Curve
from bayescalc.tabular import Sheet
from bayescalc.tools.model.fitted import Model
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
    recipe: Recipe
    offered: tuple[Predictor, ...]
    kept: list[int]
    design: Floats
    outcome: Floats
    fit: Fit
    curve: Curve
    apparent: Performance
    on_held_out: Performance | None
    n_held_out: int
    hosmer_lemeshow: HosmerLemeshow
    left_out: list[LeftOut]
    notes: list[Note]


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
    judged = (others @ fit.coefficients, their_outcome) if recipe.held_out else (logits, outcome)
    return Fitting(
        recipe=recipe,
        offered=reader.as_seen_in(training),
        kept=kept,
        design=design,
        outcome=outcome,
        fit=fit,
        curve=Curve.of(logits, outcome == 1),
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
    used = [0, *(column for index in fitting.kept for column in column_groups(fitting.offered)[index])]
    model = Model(
        event=outcome.event,
        predictors=tuple(fitting.offered[index] for index in fitting.kept),
        coefficients=fit.coefficients[used],
        covariance=fit.covariance[np.ix_(used, used)],
        threshold=thresholds[0],
        is_firth=fit.is_firth,
        n=len(fitting.outcome),
        events=curve.n_diseased,
    )
    return model, thresholds


@remembered_job
def corrected(fitting: Fitting, replicates: int) -> Job[Performance]:
    recipe, design, outcome = fitting.recipe, fitting.design, fitting.outcome
    groups = column_groups(fitting.offered) if recipe.backward else None
    refits = logistic_bootstrap.refits(
        design, outcome, fitting.fit, replicates=replicates, seed=recipe.seed, groups=groups
    )
    return calibration.corrected(fitting.apparent, design, outcome, refits, replicates)
