"""The few distribution functions that the standard library lacks."""

import math


def chi_squared_p(statistic: float, degrees: int) -> float:
    """The upper tail, by its finite series for whole degrees of freedom."""
    half = statistic / 2
    if not 0 < half < math.inf:
        return float(half <= 0)
    powers = (count + degrees % 2 / 2 for count in range(degrees // 2))
    series = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, series + degrees % 2 * math.erfc(math.sqrt(half)))


def log_choose(n: float, k: float) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
