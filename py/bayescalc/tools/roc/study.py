"""The work that takes time in proportion to the rows. It is remembered, so moving the cut-off repeats none of it."""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np

from bayescalc.cohort import LeftOut, Ranked, Sieve
from bayescalc.memory import remembered
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import auc, cutoffs
from bayescalc.stats.arrays import Indices
from bayescalc.stats.counts import Counts
from bayescalc.stats.cutoffs import Costs
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.odds import quotient
from bayescalc.stats.proportion import Proportion, share
from bayescalc.stats.ratio import koopman
from bayescalc.stats.roc import Curve
from bayescalc.tabular import Sheet
from bayescalc.tools.roc.inputs import Criteria, Sample

MOST_GROUPS = 12


@dataclass(frozen=True, kw_only=True)
class Cutoff:
    """Positive means "result `sign` `value`". `sign` is one of >=, >, <=, <; or "nobody" or "everybody"."""

    value: float
    sign: str
    counts: Counts
    sensitivity: Estimate
    specificity: Estimate
    threshold: float = field(repr=False)
    vertex: int = field(repr=False)

    @property
    def is_a_rule(self) -> bool:
        return self.sign not in ("nobody", "everybody")


@dataclass(frozen=True, eq=False)
class Study:
    curve: Curve
    sign: int
    # The scores between which a cut-off can be applied to every patient, censored ones included.
    span: tuple[float, float]
    candidates: Indices
    groups: dict[str, Curve]
    left_out: list[LeftOut]
    notes: list[Note]

    def at_vertex(self, vertex: int, level: float) -> Cutoff:
        return self.at_threshold(float(self.curve.thresholds[vertex]), level, observed=True)

    def at_threshold(self, threshold: float, level: float, *, observed: bool = False) -> Cutoff:
        vertex = self.curve.vertex_at(threshold)
        counts, (value, sign) = self.curve.counts(vertex), self.rule(threshold)
        if observed and vertex in (0, len(self.curve.tp) - 1):
            sign = "everybody" if vertex else "nobody"
            value = value if threshold >= self.span[0] else -self.sign * math.inf
        return Cutoff(
            value=value,
            sign=sign,
            counts=counts,
            sensitivity=share(counts.sensitivity, level),
            specificity=share(counts.specificity, level),
            threshold=threshold,
            vertex=vertex,
        )

    def rule(self, threshold: float) -> tuple[float, str]:
        """One step of a float above a round number is how "beyond that number" is held."""
        before = math.nextafter(threshold, -math.inf)
        strict = math.isfinite(threshold) and len(repr(before)) + 3 < len(repr(threshold))
        sign = ">" if self.sign > 0 else "<"
        return (before * self.sign + 0.0, sign) if strict else (threshold * self.sign + 0.0, f"{sign}=")


@dataclass(frozen=True, kw_only=True)
class Band:
    """Results that meet the rule `start` and not the rule `end`; None is an open end."""

    start: tuple[float, str] | None
    end: tuple[float, str] | None
    diseased: int
    non_diseased: int
    likelihood_ratio: Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class Findings:
    auc: Estimate
    auc_standard_error: float | None
    partial_auc: float
    partial_auc_standardised: float | None
    prevalence: float
    youden: list[Cutoff]
    cheapest: list[Cutoff]
    expected_cost: float
    rule_out: Cutoff
    rule_in: Cutoff
    grey_zone: Estimate | None
    interval_likelihood_ratios: list[Band]
    costs: Costs = field(repr=False)
    slope: float = field(repr=False)
    headline: list[Cutoff] = field(repr=False)
    group_areas: dict[str, Estimate] = field(repr=False)


@remembered
def study_of(sheet: Sheet, sample: Sample) -> Study:
    sieve = Sieve(sheet, sample.selection.decimal_mark)
    numbers = sieve.numbers(sample.marker, "marker")
    diseased = sieve.patients(sample.selection)
    ranked = Ranked.of(numbers, sieve.kept, sample.sign)
    curve = Curve.of(ranked.scores, diseased)
    usable = (curve.thresholds >= ranked.lowest) & (curve.thresholds <= ranked.highest)
    usable[[0, -1]] = True
    notes, groups = [*sieve.notes, *ranked.notes(sample.marker)], {}
    if sample.group:
        labels = sheet.labels(sample.group)
        if len(labels.names) > MOST_GROUPS:
            raise BadInput({"group": note("error.too_many_labels", count=len(labels.names))})
        codes = labels.shared(sieve.kept)[sieve.kept]
        for code, name in enumerate(labels.names):
            members = codes == code
            if 0 < diseased[members].sum() < members.sum():
                groups[name] = Curve.of(ranked.scores[members], diseased[members])
            elif members.any():
                notes.append(note("note.group_without_curve", name=name))
        if ungrouped := int((codes < 0).sum()):
            notes.append(note("note.no_group", count=ungrouped))
    span = ranked.lowest, ranked.highest
    return Study(curve, sample.sign, span, np.flatnonzero(usable), groups, sieve.left_out, notes)


@remembered
def findings_of(study: Study, criteria: Criteria) -> Findings:
    curve, candidates, level = study.curve, study.candidates, criteria.level / 100
    total = curve.n_diseased + curve.n_non_diseased
    prevalence, costs = criteria.prevalence or curve.n_diseased / total, criteria.costs or Costs()

    def best(slope: float) -> list[Cutoff]:
        found = [study.at_vertex(vertex, level) for vertex in cutoffs.best(curve, candidates, slope)]
        return sorted(found, key=lambda cutoff: cutoff.value)

    youden, cheapest = best(1.0), best(costs.slope(prevalence))
    rule_out = study.at_vertex(cutoffs.at_sensitivity(curve, candidates, criteria.min_sensitivity), level)
    rule_in = study.at_vertex(cutoffs.at_specificity(curve, candidates, criteria.min_specificity), level)
    between = rule_out.counts.tp + rule_out.counts.fp - rule_in.counts.tp - rule_in.counts.fp
    partial = auc.partial_area(
        curve, of_specificity=criteria.partial_focus == "specificity", start=criteria.partial_from
    )
    vertex = cheapest[0].vertex
    return Findings(
        auc=auc.estimate(curve, level, logit=criteria.logit),
        auc_standard_error=auc.standard_error(curve),
        partial_auc=partial[0],
        partial_auc_standardised=partial[1],
        prevalence=prevalence,
        youden=youden,
        cheapest=cheapest,
        expected_cost=costs.per_patient(float(curve.true_rate[vertex]), float(curve.false_rate[vertex]), prevalence),
        rule_out=rule_out,
        rule_in=rule_in,
        grey_zone=share(Proportion(between, total), level) if between > 0 else None,
        interval_likelihood_ratios=_bands(study, criteria.band_limits, level),
        costs=costs,
        slope=costs.slope(prevalence) if criteria.by_cost else 1.0,
        headline=cheapest if criteria.by_cost else youden,
        group_areas={name: auc.estimate(own, level, logit=criteria.logit) for name, own in study.groups.items()},
    )


def _bands(study: Study, limits: tuple[float, ...], level: float) -> list[Band]:
    """By default the limits are the quartiles of all results, which owe nothing to the outcome."""
    curve = study.curve
    thresholds = sorted(limit * study.sign for limit in limits)
    if not all(study.span[0] <= threshold <= study.span[1] for threshold in thresholds):
        raise BadInput({"bands": note("error.cannot_be_evaluated")})
    if not thresholds:
        inner = study.candidates[1:-1]
        positives = curve.tp[inner] + curve.fp[inner]
        quartiles = np.searchsorted(positives, np.array([0.25, 0.5, 0.75]) * (curve.tp[-1] + curve.fp[-1]))
        thresholds = sorted({float(curve.thresholds[inner[at]]) for at in quartiles if at < len(inner)})
    bands = []
    for start, end in itertools.pairwise([-math.inf, *thresholds, math.inf]):
        wide, narrow = curve.counts(curve.vertex_at(start)), curve.counts(curve.vertex_at(end))
        groups = Proportion(wide.tp - narrow.tp, wide.diseased), Proportion(wide.fp - narrow.fp, wide.non_diseased)
        ratio = quotient(groups[0].value, groups[1].value)
        bands.append(
            Band(
                start=study.rule(start) if start > -math.inf else None,
                end=study.rule(end) if end < math.inf else None,
                diseased=wide.tp - narrow.tp,
                non_diseased=wide.fp - narrow.fp,
                likelihood_ratio=Estimate.undefined("koopman", "impossible_result")
                if ratio is None
                else Estimate(ratio, koopman(*groups, level), "koopman"),
            )
        )
    return bands
