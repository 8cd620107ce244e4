"""Intervals for the odds ratio of a 2x2 table."""

import math

from bayescalc.stats.counts.ratio import around_log
from bayescalc.stats.counts.table import Counts
from bayescalc.stats.estimate import Interval, critical_z
from bayescalc.stats.roots import crossing


def woolf(counts: Counts, level: float) -> Interval | None:
    """Woolf's log interval (Ann Hum Genet 1955;19:251-3). None at a zero cell."""
    cells = (counts.tp, counts.fp, counts.fn, counts.tn)
    if not all(cells):
        return None
    return around_log(counts.tp * counts.tn / (counts.fp * counts.fn), sum(1 / n for n in cells), level)


def cornfield(counts: Counts, level: float) -> Interval:
    """Cornfield's score interval (Berkeley Symposium 1956;4:135-48), without continuity correction."""
    agreeing, disagreeing = (counts.tp, counts.tn), (counts.fp, counts.fn)
    inverse = _lowest(disagreeing, agreeing, level)
    return _lowest(agreeing, disagreeing, level), 1 / inverse if inverse else math.inf


def _lowest(above: tuple[int, int], below: tuple[int, int], level: float) -> float:
    """Move patients from one diagonal to the other, margins fixed, until the score test rejects."""
    (a, d), (b, c) = above, below
    if not (a and d):
        return 0.0

    def chi_squared(moved: float) -> float:
        return moved * moved * (1 / (a - moved) + 1 / (d - moved) + 1 / (b + moved) + 1 / (c + moved))

    moved = crossing(chi_squared, critical_z(level) ** 2, min(a, d))
    return (a - moved) * (d - moved) / ((b + moved) * (c + moved))
