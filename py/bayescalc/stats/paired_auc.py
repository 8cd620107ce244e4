"""Areas under ROC curves of the same patients, after DeLong, DeLong and Clarke-Pearson (Biometrics 1988;44:837-45)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayescalc.stats import auc
from bayescalc.stats.arrays import Flags, Floats, sorting_order
from bayescalc.stats.estimate import Estimate, around, two_sided_p
from bayescalc.stats.roc import Curve

# Placements step by half a patient in the other group, so anything less than this is rounding.
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Placed:
    """A curve, and each patient's placement on it in the order of the rows."""

    curve: Curve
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
        return cls(curve, of_diseased[step[diseased]], of_others[step[~diseased]])


@dataclass(frozen=True)
class Difference:
    """First minus second. With no variance there is neither an interval nor a test."""

    estimate: Estimate
    standard_error: float
    p: float | None


def difference(first: Placed, second: Placed, level: float) -> Difference:
    """Each group needs two patients."""
    value = auc.area(first.curve) - auc.area(second.curve)
    gaps = first.diseased - second.diseased, first.non_diseased - second.non_diseased
    if all(np.ptp(gap) < _ROUNDING for gap in gaps):
        return Difference(Estimate(value, None, "paired_delong", "no_variation"), 0.0, None)
    error = math.sqrt(sum(float(np.var(gap, ddof=1)) / len(gap) for gap in gaps))
    low, high = around(value, error, level)
    interval = max(-1.0, low), min(1.0, high)
    return Difference(Estimate(value, interval, "paired_delong"), error, two_sided_p(value / error))


def holm(values: Sequence[float | None]) -> list[float | None]:
    """P values adjusted for their number (Holm, Scand J Stat 1979;6:65-70). An untestable one still counts."""
    adjusted: list[float | None] = [None] * len(values)
    highest = 0.0
    for rank, (p, index) in enumerate(sorted((p, index) for index, p in enumerate(values) if p is not None)):
        adjusted[index] = highest = min(1.0, max(highest, p * (len(values) - rank)))
    return adjusted
