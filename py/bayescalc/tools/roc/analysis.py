"""From a marker and an outcome to cut-offs, with their accuracy corrected for having been chosen."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, fields, replace

from bayescalc.cohort import LeftOut
from bayescalc.memory import remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import bayes, cutoff_bootstrap, cutoffs
from bayescalc.stats.accuracy import Accuracy, accuracy
from bayescalc.stats.cutoff_bootstrap import Resampled
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import Job
from bayescalc.stats.proportion import share
from bayescalc.tools.roc.inputs import Inputs, read
from bayescalc.tools.roc.study import Cutoff, Findings, Study, findings_of, study_of

__all__ = ["read", "run"]

# The default number of replicates falls from 2,000 to 200 as the rows rise from 20,000 to 200,000.
_DRAWS = 40_000_000


@dataclass(frozen=True, kw_only=True)
class Corrected:
    cutoff: Estimate
    sensitivity: Estimate
    specificity: Estimate


@dataclass(frozen=True, kw_only=True)
class Group:
    name: str
    n_diseased: int
    n_non_diseased: int
    auc: Estimate
    sensitivity: Estimate
    specificity: Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Findings):
    """`chosen` is the cut-off that was typed or dragged, or else the headline's. `corrected` is empty while
    the bootstrap runs, then has one entry for each tied headline cut-off."""

    n_diseased: int
    n_non_diseased: int
    youden_cutoffs: list[float]
    cost_cutoffs: list[float]
    corrected: list[Corrected]
    replicates: int
    chosen: Cutoff
    at_chosen: Accuracy
    post_test_positive: Estimate
    post_test_negative: Estimate
    net_benefit: float
    groups: list[Group]
    left_out: list[LeftOut]
    study: Study = field(repr=False)
    findings: Findings = field(repr=False)
    notes: tuple[Note, ...]


def run(inputs: Inputs) -> Generator[float | Result, None, Result]:
    study, level = study_of(inputs.sheet, inputs.sample), inputs.criteria.level / 100
    findings = findings_of(study, inputs.criteria)
    chosen = _typed(inputs, study, level) or findings.headline[0]
    measures, curve = accuracy(chosen.counts, level=level), study.curve
    total = curve.n_diseased + curve.n_non_diseased
    rates = float(curve.true_rate[chosen.vertex]), float(curve.false_rate[chosen.vertex])
    known_prevalence = inputs.criteria.prevalence
    result = Result(
        **{part.name: getattr(findings, part.name) for part in fields(findings)},
        n_diseased=curve.n_diseased,
        n_non_diseased=curve.n_non_diseased,
        youden_cutoffs=_as_numbers(findings.youden, study),
        cost_cutoffs=_as_numbers(findings.cheapest, study),
        corrected=[],
        replicates=inputs.replicates or min(2000, max(200, _DRAWS // total)),
        chosen=chosen,
        at_chosen=measures,
        post_test_positive=bayes.post_test(known_prevalence, measures.lr_positive)
        if known_prevalence
        else measures.post_test_probability_positive,
        post_test_negative=bayes.post_test(known_prevalence, measures.lr_negative)
        if known_prevalence
        else measures.post_test_probability_negative,
        net_benefit=cutoffs.net_benefit(*rates, findings.prevalence, inputs.risk_threshold),
        groups=list(_groups(study, findings, chosen, level)),
        left_out=study.left_out,
        study=study,
        findings=findings,
        notes=(*_notes(findings, study), *study.notes),
    )
    yield result
    resampled = yield from _resample(study, findings.slope, result.replicates, level, inputs.seed)
    return replace(result, corrected=[_corrected(cutoff, resampled, study, level) for cutoff in findings.headline])


@remembered_job
def _resample(study: Study, slope: float, replicates: int, level: float, seed: int) -> Job[Resampled]:
    return cutoff_bootstrap.resample(
        study.curve, study.candidates, slope, replicates=replicates, level=level, seed=seed
    )


def _as_numbers(found: list[Cutoff], study: Study) -> list[float]:
    """A result at or beyond each is positive, so "> 35000" is the next number after 35000."""
    return [cutoff.threshold * study.sign if cutoff.sign in ("<", ">") else cutoff.value for cutoff in found]


def _typed(inputs: Inputs, study: Study, level: float) -> Cutoff | None:
    if inputs.cutoff is None:
        return None
    threshold = inputs.cutoff * study.sign
    if not inputs.cutoff_is_positive:
        threshold = math.nextafter(threshold, math.inf)
    if not study.span[0] <= threshold <= study.span[1]:
        raise BadInput({"cutoff": note("error.cannot_be_evaluated")})
    sign = (">" if study.sign > 0 else "<") + "=" * inputs.cutoff_is_positive
    return replace(study.at_threshold(threshold, level), value=inputs.cutoff, sign=sign)


def _corrected(cutoff: Cutoff, resampled: Resampled, study: Study, level: float) -> Corrected:
    def less(apparent: Estimate, optimism: float) -> Estimate:
        """The interval moves with the estimate (Noma et al., Stat Med 2021;40:5691-701)."""
        shifted = apparent.transformed(lambda value: min(1.0, max(0.0, value - optimism)))
        low, high = shifted.interval or (0.0, 1.0)
        # What was really seen stays inside the interval: at 100% there is no room above it to move.
        return Estimate(shifted.value, (low, max(high, apparent.value or 0.0)), "optimism")

    low, high = sorted(study.at_vertex(vertex, level).value for vertex in resampled.vertices)
    return Corrected(
        cutoff=Estimate(cutoff.value, (low, high), "bootstrap"),
        sensitivity=less(cutoff.sensitivity, resampled.sensitivity_optimism),
        specificity=less(cutoff.specificity, resampled.specificity_optimism),
    )


def _groups(study: Study, findings: Findings, chosen: Cutoff, level: float) -> Iterator[Group]:
    for name, curve in study.groups.items():
        counts = curve.counts(curve.vertex_at(chosen.threshold))
        yield Group(
            name=name,
            n_diseased=curve.n_diseased,
            n_non_diseased=curve.n_non_diseased,
            auc=findings.group_areas[name],
            sensitivity=share(counts.sensitivity, level),
            specificity=share(counts.specificity, level),
        )


def _notes(findings: Findings, study: Study) -> Iterator[Note]:
    if (findings.auc.value or 0) < 0.5:
        yield note("note.auc_below_half")
    if min(study.curve.n_diseased, study.curve.n_non_diseased) < 10:
        yield note("note.few_patients")
