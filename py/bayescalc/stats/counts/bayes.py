"""Bayes' rule with likelihood ratios (Polansky and Lamb, Fertil Steril 1989;51:215-28)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bayescalc.stats.counts.proportion import Proportion
from bayescalc.stats.counts.ratio import lowest_ratio
from bayescalc.stats.estimate import Estimate, Interval, critical_z
from bayescalc.stats.odds import quotient, to_odds, to_probability

INTERVAL_KINDS = ("confidence", "credible", "prediction")
_PUBLISHED = {"confidence": "published", "credible": "published_credible", "prediction": "published_prediction"}


@dataclass(frozen=True)
class Coverage:
    """What an interval claims. `level` is in per cent; `kind` is one of INTERVAL_KINDS, or "mixed"."""

    level: int = 95
    kind: str = "confidence"


@dataclass(frozen=True)
class Evidence:
    """One result's likelihood ratio, with the counts behind it or its published limits, if known.

    `groups` is how often the result was seen with the disease, then without. None is a ratio of 0/0.
    """

    ratio: float | None
    groups: tuple[Proportion, Proportion] | None = None
    limits: Interval | None = None
    coverage: Coverage = Coverage()

    @classmethod
    def counted(cls, diseased: Proportion, non_diseased: Proportion, level: int = 95) -> "Evidence":
        return cls(quotient(diseased.value, non_diseased.value), (diseased, non_diseased), coverage=Coverage(level))

    @property
    def inverse(self) -> "Evidence":
        return Evidence(
            None if self.ratio is None else _reciprocal(self.ratio),
            self.groups and (self.groups[1], self.groups[0]),
            self.limits and (_reciprocal(self.limits[1]), _reciprocal(self.limits[0])),
            self.coverage,
        )


def coverage_of(results: Sequence[Evidence]) -> Coverage:
    """Of their combined interval. The lowest level is taken, so that no published limit is ever extrapolated."""
    kinds = {result.coverage.kind for result in results} or {Coverage.kind}
    level = min((result.coverage.level for result in results), default=Coverage.level)
    return Coverage(level, kinds.pop() if len(kinds) == 1 else "mixed")


def combined(results: Sequence[Evidence]) -> Estimate:
    """The likelihood ratio of conditionally independent results, whose accuracy comes from separate studies."""
    ratios = [result.ratio for result in results if result.ratio is not None]
    if len(ratios) < len(results):
        return Estimate.undefined("none", "impossible_result")
    if 0 in ratios and math.inf in ratios:
        return Estimate.undefined("none", "contradictory_results")
    ratio = math.prod(ratios, start=1.0)
    if not results or not all(result.groups or result.limits for result in results):
        return Estimate(ratio, None, "none")
    coverage = coverage_of(results)
    level = coverage.level / 100
    interval = _lowest(results, level), _reciprocal(_lowest([result.inverse for result in results], level))
    method = "score_product" if len(results) > 1 else "koopman" if results[0].groups else _PUBLISHED[coverage.kind]
    return Estimate(ratio, interval, method)


def revised(pre_test: float, ratio: float) -> float | None:
    """None where a certain pre-test probability meets a result that rules it out."""
    odds = to_odds(pre_test) * ratio
    return None if math.isnan(odds) else to_probability(odds)


def revised_span(pre_tests: Interval, ratios: Interval) -> Interval | None:
    low, high = map(revised, pre_tests, ratios)
    return None if low is None or high is None else (low, high)


def post_test(pre_test: float, ratio: Estimate) -> Estimate:
    if ratio.value is None:
        return ratio
    if revised(pre_test, ratio.value) is None:
        return Estimate.undefined(ratio.method, "certain_prior")
    if pre_test in (0, 1):
        return replace(ratio, value=pre_test, interval=ratio.interval and (pre_test, pre_test))
    return ratio.transformed(lambda value: to_probability(to_odds(pre_test) * value))


def rates_from_ratios(positive: float, negative: float) -> tuple[float, float] | None:
    """The sensitivity and specificity that give these ratios; None if no single test does."""
    if not (negative < 1 < positive or positive < 1 < negative):
        return None
    if negative == math.inf:
        return positive, 0.0
    specificity = 1.0 if positive == math.inf else (positive - 1) / (positive - negative)
    return 1 - negative * specificity, specificity


def _lowest(results: Sequence[Evidence], level: float) -> float:
    """Counts enter a joint score test. Published limits enter it as the log-normal error that they imply
    on this side (Zou and Donner, Stat Med 2008;27:1693-702)."""
    factor, log_variance = 1.0, 0.0
    for result in results:
        if result.limits and result.ratio is not None:
            low = result.limits[0]
            if not low:
                return 0.0
            if result.ratio == math.inf:
                # It has no error on the log scale; taking its limit whole errs on the wide side.
                factor *= low
            else:
                factor *= result.ratio
                log_variance += (math.log(result.ratio / low) / critical_z(result.coverage.level / 100)) ** 2
    groups = [result.groups for result in results if result.groups]
    lowest = lowest_ratio([above for above, _ in groups], [below for _, below in groups], level, log_variance)
    return lowest and factor * lowest


def _reciprocal(value: float) -> float:
    return 1 / value if value else math.inf
