"""Areas under ROC curves of the same patients, after DeLong, DeLong and Clarke-Pearson (Biometrics 1988;44:837-45)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Flags, Floats, sorting_order
from bayescalc.stats.estimate import Estimate, two_sided_p
from bayescalc.stats.roc import auc
from bayescalc.stats.roc.curve import Curve
from bayescalc.stats.student import critical_t, student_p, welch_degrees

# Placements step by half a patient in the other group, so anything less than this is rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Placed:
    """A curve, its area, and each patient's placement on it in the order of the rows."""

    curve: Curve
    area: auc.Area
    diseased: Floats
    non_diseased: Floats

    @classmethod
    def of(cls, scores: Floats, diseased: Flags) -> "Placed":
        order = sorting_order(scores)
        curve = Curve.of(scores[order], diseased[order])
        step = np.empty(len(scores), dtype=np.intp)
        tied = np.diff(curve.tp + curve.fp).astype(np.intp)
        step[order[::-1]] = np.repeat(np.arange(len(tied)), tied)
        of_diseased, of_others = auc.placements(curve)
        return cls(curve, auc.Area.of(curve), of_diseased[step[diseased]], of_others[step[~diseased]])


@dataclass(frozen=True)
class Difference:
    """First minus second. `p` belongs to the interval; `delong_p` takes the same standard error as exact, as pROC
    does. With no variance there is neither an interval nor a test."""

    estimate: Estimate
    standard_error: float
    p: float | None
    delong_p: float | None


def difference(first: Placed, second: Placed, level: float) -> Difference:
    """Each group needs two patients.

    DeLong's statistic is referred to Student's t, as by Brunner and Munzel (Biom J 2000;42:17-25). A difference
    that comes out too small has too small a variance as well, so a limit may be moved further out, but never
    across zero: the interval excludes zero exactly when the test does.
    """
    value = first.area.value - second.area.value
    gaps = first.diseased - second.diseased, first.non_diseased - second.non_diseased
    if all(np.ptp(gap) < _ROUNDING for gap in gaps):
        return Difference(Estimate(value, None, "paired_delong", "no_variation"), 0.0, None, None)
    variances = [float(np.var(gap, ddof=1)) / len(gap) for gap in gaps]
    error, degrees = math.sqrt(sum(variances)), welch_degrees(variances, first.area.sizes)
    below = above = critical_t(level, degrees) * error
    if value - below < 0:
        below = max(below, _recovered_margin(second.area, first.area, error, level))
    if value + above > 0:
        above = max(above, _recovered_margin(first.area, second.area, error, level))
    estimate = Estimate(value, (max(-1.0, value - below), min(1.0, value + above)), "paired_delong")
    return Difference(estimate, error, student_p(value / error, degrees), two_sided_p(value / error))


def _recovered_margin(higher: auc.Area, lower: auc.Area, error: float, level: float) -> float:
    """How much further apart the areas may be, from their own logit limits and the `error` of their difference
    (Zou and Donner, Stat Med 2008;27:1693-702)."""
    (_, top), (bottom, _) = (area.estimate(level, "logit").interval or (0.0, 1.0) for area in (higher, lower))
    up, down = top - higher.value, lower.value - bottom
    one, other = higher.standard_error, lower.standard_error
    correlation = (one * one + other * other - error * error) / (2 * one * other) if one and other else 0.0
    return math.sqrt(max(0.0, up * up + down * down - 2 * correlation * up * down))


def holm(values: Sequence[float | None]) -> list[float | None]:
    """P values adjusted for their number (Holm, Scand J Stat 1979;6:65-70). An untestable one still counts."""
    adjusted: list[float | None] = [None] * len(values)
    highest = 0.0
    for rank, (p, index) in enumerate(sorted((p, index) for index, p in enumerate(values) if p is not None)):
        adjusted[index] = highest = min(1.0, max(highest, p * (len(values) - rank)))
    return adjusted
