"""From several studies' 2x2 tables to a pooled accuracy, and to what a new setting may expect."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace

from bayescalc import parsing
from bayescalc.fields import Form
from bayescalc.notes import BadValue, Note, note
from bayescalc.stats.bivariate import Hsroc, Studies
from bayescalc.stats.bivariate_bayes import Priors
from bayescalc.stats.bivariate_ml import Maximum, pooled_rates
from bayescalc.stats.counts import CELLS
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import part_of
from bayescalc.studies import Study, read_priors, read_studies
from bayescalc.tools.meta import pooling
from bayescalc.tools.meta.pooling import Accuracy, Pooled, Subgroup

_LARGEST_CELL = 10**7


@dataclass(frozen=True, kw_only=True)
class Inputs:
    studies: list[Study]
    notes: tuple[Note, ...]
    priors: Priors
    prevalences: tuple[float, ...]
    seed: int


@dataclass(frozen=True, kw_only=True)
class MaximumLikelihood:
    sensitivity: Estimate
    specificity: Estimate
    parameters: Maximum | None
    hsroc: Hsroc | None


@dataclass(frozen=True, kw_only=True)
class Without:
    study: str
    sensitivity: Estimate
    specificity: Estimate


@dataclass(frozen=True, kw_only=True)
class PerThousand:
    prevalence: float
    tp: Estimate
    fn: Estimate
    fp: Estimate
    tn: Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Accuracy):
    """Posterior medians with 95% credible intervals. The last three parts are empty until their turn comes."""

    prediction: Accuracy
    parameters: dict[str, Estimate]
    hsroc: Hsroc | None
    per_thousand: list[PerThousand]
    converged: bool
    effective_draws: float
    maximum_likelihood: MaximumLikelihood | None = None
    subgroups: list[Subgroup] = field(default_factory=list)
    leave_one_out: list[Without] = field(default_factory=list)
    pooled: Pooled = field(repr=False)
    notes: tuple[Note, ...]


def read(form: Form) -> Inputs:
    studies, notes = read_studies(form, CELLS)
    if not form.problems:
        totals = dict(zip(CELLS, map(sum, zip(*(study.counts for study in studies), strict=True)), strict=True))
        if not (totals["tp"] + totals["fn"] and totals["fp"] + totals["tn"]):
            form.reject("input", note("error.empty_column"))
        if max(max(study.counts) for study in studies) > _LARGEST_CELL:
            form.reject("input", note("error.cell_too_large", limit=_LARGEST_CELL))
    priors = read_priors(form)
    prevalences = form.optional("prevalences", _prevalences, (0.05, 0.2, 0.5))
    return Inputs(studies=studies, notes=notes, priors=priors, prevalences=prevalences, seed=form.seed())


def _prevalences(text: str) -> tuple[float, ...]:
    parsing.require_one_reading(text)
    values = tuple(map(parsing.percent, parsing.items(text)))
    if len(values) > 6:
        raise BadValue("error.too_many_columns", limit=6)
    return values


def run(inputs: Inputs) -> Generator[float | Result, None, Result]:
    studies, priors, seed = (
        pooling.studies_of(tuple(study.counts for study in inputs.studies)),
        inputs.priors,
        inputs.seed,
    )
    pooled = yield from part_of(pooling.pool(studies, priors, seed), 0, 0.3)
    converged = pooled.posterior.is_sound
    result = Result(
        **vars(pooled.summary),
        prediction=pooled.prediction,
        parameters=pooled.parameters,
        hsroc=Hsroc.of(*(estimate.value or 0.0 for estimate in pooled.parameters.values())) if converged else None,
        per_thousand=[_per_thousand(prevalence, pooled.summary) for prevalence in inputs.prevalences],
        converged=converged,
        effective_draws=pooled.posterior.ess,
        pooled=pooled,
        notes=tuple(_notes(inputs)),
    )
    yield result
    found = yield from part_of(pooling.maximum(studies), 0.3, 0.4)
    labels = tuple(study.subgroup for study in inputs.studies)
    groups = yield from part_of(pooling.subgroups(pooled, studies, labels, priors, seed), 0.4, 0.6)
    pairs = (
        (yield from part_of(pooling.leave_one_out(pooled, studies, priors, seed), 0.6, 1))
        if len(studies) > 2 and converged
        else []
    )
    without = [
        Without(study=study.name, sensitivity=pair[0], specificity=pair[1])
        for study, pair in zip(inputs.studies, pairs, strict=False)
    ]
    return replace(result, maximum_likelihood=_described(found, studies), subgroups=groups, leave_one_out=without)


def _described(found: Maximum | None, studies: Studies) -> MaximumLikelihood:
    if not found:
        none = Estimate.undefined("wald_logit", "no_finite_maximum")
        return MaximumLikelihood(sensitivity=none, specificity=none, parameters=None, hsroc=None)
    sensitivity, specificity = pooled_rates(found, studies)
    return MaximumLikelihood(
        sensitivity=sensitivity,
        specificity=specificity,
        parameters=found,
        hsroc=None
        if found.rho is None
        else Hsroc.of(found.mu_sens, found.mu_spec, found.sigma_sens, found.sigma_spec, found.rho),
    )


def _per_thousand(prevalence: float, summary: Accuracy) -> PerThousand:
    def split(rate: Estimate, patients: float) -> tuple[Estimate, Estimate]:
        right = rate.transformed(patients.__mul__)
        wrong = right.transformed(patients.__sub__)
        return right, replace(wrong, interval=wrong.interval and (wrong.interval[1], wrong.interval[0]))

    (tp, fn), (tn, fp) = (
        split(summary.sensitivity, 1000 * prevalence),
        split(summary.specificity, 1000 * (1 - prevalence)),
    )
    return PerThousand(prevalence=prevalence, tp=tp, fn=fn, fp=fp, tn=tn)


def _notes(inputs: Inputs) -> Iterator[Note]:
    yield from inputs.notes
    labels = [study.subgroup for study in inputs.studies]
    if any(labels) and (alone := sum(not label or labels.count(label) == 1 for label in labels)):
        yield note("note.outside_subgroups", count=alone)
