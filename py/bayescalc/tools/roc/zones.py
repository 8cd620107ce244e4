"""The cut-offs that rule out and rule in, and the grey zone between them."""

from dataclasses import dataclass, replace

from bayescalc.stats.counts.proportion import Proportion, share
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.roc import cutoffs, tolerance
from bayescalc.tools.roc.inputs import Criteria
from bayescalc.tools.roc.study import Cutoff, Study


@dataclass(frozen=True, kw_only=True, eq=False)
class Zones:
    """`grey_zone` is the share of patients between the cut-offs; None if they meet or cross, or one is missing."""

    rule_out: Cutoff | None
    rule_in: Cutoff | None
    grey_zone: Estimate | None


@dataclass(frozen=True, kw_only=True)
class Shortfall:
    """The rate asked for takes `needed` patients. Those `available` can promise only `can_promise`, at `cutoff`."""

    needed: float
    available: int
    can_promise: float
    cutoff: Cutoff


@dataclass(frozen=True, kw_only=True, eq=False)
class Promised(Zones):
    """Zones that hold in new patients. A cut-off that is None has its entry in `too_few`."""

    too_few: dict[str, Shortfall]


def in_sample(study: Study, criteria: Criteria) -> Zones:
    rule_out = study.at_vertex(cutoffs.at_sensitivity(study.curve, study.candidates, criteria.min_sensitivity))
    rule_in = study.at_vertex(cutoffs.at_specificity(study.curve, study.candidates, criteria.min_specificity))
    return Zones(rule_out=rule_out, rule_in=rule_in, grey_zone=_between(rule_out, rule_in, criteria.level / 100))


def promised(study: Study, criteria: Criteria) -> Promised:
    curve, level = study.curve, criteria.level / 100

    # One group sets each cut-off, so the other group's rate there keeps its interval.
    def ruling_out(errors: int) -> Cutoff:
        cutoff = study.at_vertex(cutoffs.missing_at_most(curve, study.candidates, errors))
        return replace(cutoff, specificity=share(cutoff.counts.specificity, level))

    def ruling_in(errors: int) -> Cutoff:
        cutoff = _just_beyond(study.at_vertex(cutoffs.alarming_at_most(curve, study.candidates, errors)), study)
        return replace(cutoff, sensitivity=share(cutoff.counts.sensitivity, level))

    found, too_few = {}, {}
    for key, allowing, size, rate in (
        ("rule_out", ruling_out, curve.n_diseased, criteria.min_sensitivity),
        ("rule_in", ruling_in, curve.n_non_diseased, criteria.min_specificity),
    ):
        if (errors := tolerance.errors_allowed(size, rate, level)) is None:
            too_few[key] = Shortfall(
                needed=tolerance.patients_needed(rate, level),
                available=size,
                can_promise=tolerance.promised_rate(size, 0, level),
                cutoff=allowing(0),
            )
        else:
            found[key] = allowing(errors)
    rule_out, rule_in = found.get("rule_out"), found.get("rule_in")
    if rule_out and rule_in and rule_out.is_a_rule and rule_in.threshold <= rule_out.threshold:
        # No result may both rule out and rule in. The stricter cut-off keeps both promises.
        rule_out = rule_in = study.at_vertex(rule_out.vertex)
    grey_zone = _between(rule_out, rule_in, level) if rule_out and rule_in else None
    return Promised(rule_out=rule_out, rule_in=rule_in, grey_zone=grey_zone, too_few=too_few)


def _just_beyond(cutoff: Cutoff, study: Study) -> Cutoff:
    """The same vertex as "beyond the last negative result". The first positive one is often a case, and a cut-off
    placed on a case flatters its sensitivity. Where results come in steps, the next step is the same rule."""
    curve, vertex = study.curve, cutoff.vertex
    if not cutoff.is_a_rule or curve.tp[vertex + 1] + curve.fp[vertex + 1] - curve.tp[vertex] - curve.fp[vertex] > 1:
        return cutoff
    threshold = study.most_lenient_threshold(vertex)
    value, sign = study.rule(threshold)
    return replace(cutoff, value=value, sign=sign, threshold=threshold)


def _between(rule_out: Cutoff, rule_in: Cutoff, level: float) -> Estimate | None:
    wide, narrow = rule_out.counts, rule_in.counts
    patients = wide.tp + wide.fp - narrow.tp - narrow.fp
    return share(Proportion(patients, wide.total), level) if patients > 0 else None
