"""What to expect in new patients of a cut-off that was chosen from these."""

from dataclasses import dataclass, replace

from bayescalc.stats.counts import bayes
from bayescalc.stats.counts.proportion import Proportion, share
from bayescalc.stats.counts.ratio import koopman
from bayescalc.stats.estimate import Estimate, Interval
from bayescalc.stats.odds import quotient
from bayescalc.stats.roc import cutoff_interval
from bayescalc.stats.roc.cutoff_bootstrap import Resampled
from bayescalc.tools.roc.findings import Findings
from bayescalc.tools.roc.inputs import Criteria
from bayescalc.tools.roc.study import Cutoff, Study


@dataclass(frozen=True, kw_only=True)
class Corrected:
    """The measures of the table that is left once the optimism is taken off, with that table's score intervals."""

    cutoff: Estimate
    sensitivity: Estimate
    specificity: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    post_test_positive: Estimate
    post_test_negative: Estimate


def corrected(findings: Findings, study: Study, resampled: Resampled, criteria: Criteria) -> list[Corrected]:
    """One for each tied headline cut-off."""
    limits = _limits(findings, study, criteria.level / 100)
    return [_corrected(cutoff, limits, resampled, criteria) for cutoff in findings.headline]


def _limits(findings: Findings, study: Study, level: float) -> Interval:
    curve, best = study.curve, [cutoff.vertex for cutoff in findings.headline]
    strictest, most_lenient = cutoff_interval.plausible(curve, study.candidates, best, findings.slope, level)
    # A vertex stands for every cut-off down to the next result.
    ends = float(curve.thresholds[strictest]), study.most_lenient_threshold(most_lenient)
    low, high = sorted(study.rule(threshold)[0] for threshold in ends)
    return low, high


def _corrected(cutoff: Cutoff, limits: Interval, resampled: Resampled, criteria: Criteria) -> Corrected:
    level = criteria.level / 100
    sensitivity = _less(cutoff.counts.sensitivity, resampled.sensitivity_optimism)
    specificity = _less(cutoff.counts.specificity, resampled.specificity_optimism)

    def after(diseased: Proportion, others: Proportion, if_empty: str) -> tuple[Estimate, Estimate]:
        """A result's likelihood ratio, and the probability that it leaves."""
        if not (patients := diseased.events + others.events):
            return Estimate.undefined("koopman", if_empty), Estimate.undefined("wilson", if_empty)
        ratio = Estimate(quotient(diseased.value, others.value), koopman(diseased, others, level), "koopman")
        if criteria.prevalence:
            return ratio, bayes.post_test(criteria.prevalence, ratio)
        return ratio, share(Proportion(diseased.events, patients), level)

    lr_positive, post_test_positive = after(sensitivity, specificity.complement, "no_positives")
    lr_negative, post_test_negative = after(sensitivity.complement, specificity, "no_negatives")
    return Corrected(
        cutoff=Estimate(cutoff.value, limits, "monotone_risk"),
        sensitivity=replace(share(sensitivity, level), method="optimism"),
        specificity=replace(share(specificity, level), method="optimism"),
        lr_positive=lr_positive,
        lr_negative=lr_negative,
        post_test_positive=post_test_positive,
        post_test_negative=post_test_negative,
    )


def _less(rate: Proportion, optimism: float) -> Proportion:
    return Proportion(min(1.0, max(0.0, rate.value - optimism)) * rate.total, rate.total)
