"""Where the best cut-off of the whole population may lie.

It is where the risk of disease, taken to rise with the score, crosses the risk at which the two errors cost the same.
The likelihood-ratio test of that is inverted (Banerjee and Wellner, Ann Stat 2001;29:1699-731). Bootstrap percentiles
do not serve: they never pass the lowest case, and with few cases the best cut-off often does.
"""

import math
from collections.abc import Sequence

import numpy as np

from bayescalc.stats.arrays import Floats, Indices
from bayescalc.stats.roc.curve import Curve

# Quantiles of the statistic's limit, which is not chi-squared.
_CRITICAL = {0.9: 1.61, 0.95: 2.29, 0.99: 3.87}
# Every vertex within 100 of the best is tried, and then one in each further 1% of the distance.
_DISTANCES = np.append(0, 1.01 ** np.arange(2000)).astype(np.intp)


def plausible(curve: Curve, candidates: Indices, best: Sequence[int], slope: float, level: float) -> tuple[int, int]:
    """The strictest and the most lenient vertex that the test does not reject. `best` are the sample's optima."""
    first, last = np.searchsorted(candidates, [min(best), max(best)])
    places = np.concatenate([first - _DISTANCES, last + _DISTANCES]).clip(0, len(candidates) - 1)
    tried = candidates[np.unique(places)]
    diseased, others = np.diff(curve.tp[tried]), np.diff(curve.fp[tried])
    odds = slope * curve.n_diseased / curve.n_non_diseased
    fits = _gains(diseased, others, odds) + _gains(others[::-1], diseased[::-1], 1 / odds)[::-1]
    kept = tried[2 * (fits.max() - fits) <= _CRITICAL[level]]
    return int(kept[0]), int(kept[-1])


def _gains(events: Floats, others: Floats, odds: float) -> Floats:
    """For the first 0, 1, 2... steps: how much more log likelihood the best falling risk has than a constant one at
    `odds`, if it may not fall below that. Adjacent violators are pooled."""
    log_risk, log_rest = -math.log1p(1 / odds), -math.log1p(odds)
    gains = [0.0]
    # Each holds its counts, and the gain up to its end.
    pools: list[tuple[float, float, float]] = []
    for yes, no in zip(events.tolist(), others.tolist(), strict=True):
        a, b = yes, no
        while pools and pools[-1][0] * b <= a * pools[-1][1]:
            more_a, more_b, _ = pools.pop()
            a, b = a + more_a, b + more_b
        gain = pools[-1][2] if pools else 0.0
        if a > odds * b:
            gain += sum(n * (math.log(n / (a + b)) - null) for n, null in ((a, log_risk), (b, log_rest)) if n)
        pools.append((a, b, gain))
        gains.append(gain)
    return np.array(gains)
