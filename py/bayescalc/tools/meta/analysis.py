"""From several studies' 2x2 tables to a pooled accuracy, and to what a new setting may expect."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bayescalc.core.notes import Note, note
from bayescalc.core.stages import Stages
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import Work, part_of
from bayescalc.stats.meta.bivariate import Hsroc, Studies
from bayescalc.stats.meta.bivariate_ml import Maximum, pooled_rates
from bayescalc.tools.meta import pooling
from bayescalc.tools.meta.inputs import Inputs
from bayescalc.tools.meta.pooling import Accuracy, Pooled, Subgroup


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
    pooled: Pooled
    notes: tuple[Note, ...]

    JSON_KEYS: ClassVar[str] = """
        sensitivity specificity lr_positive lr_negative diagnostic_odds_ratio prediction parameters hsroc
        per_thousand converged effective_draws maximum_likelihood subgroups leave_one_out
    """


def run(inputs: Inputs, stages: Stages) -> Work[Result]:
    studies, priors, seed = (
        stages.keep(pooling.studies_of, tuple(study.counts for study in inputs.studies)),
        inputs.priors,
        inputs.seed,
    )
    pooled = yield from part_of(stages.resume(pooling.pool, studies, priors, seed), 0, 0.3)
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
    found = yield from part_of(stages.resume(pooling.maximum, studies), 0.3, 0.4)
    labels = tuple(study.subgroup for study in inputs.studies)
    groups = yield from part_of(stages.resume(pooling.subgroups, studies, labels, priors, seed), 0.4, 0.6)
    pairs = (
        (yield from part_of(stages.resume(pooling.leave_one_out, pooled, studies, priors, seed), 0.6, 1))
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
