"""Student's t distribution."""

import math
from collections.abc import Sequence

from bayescalc.stats.beta import lower_quantile_odds
from bayescalc.stats.estimate import critical_z
from bayescalc.stats.roots import crossing


def welch_degrees(variances: Sequence[float], sizes: Sequence[int]) -> float:
    """Satterthwaite (Biometrics Bull 1946;2:110-4). Each variance is that of a group's mean."""
    total = sum(variances)
    return 1 / sum((variance / total) ** 2 / (size - 1) for variance, size in zip(variances, sizes, strict=True))


def critical_t(level: float, degrees: float) -> float:
    """The two-sided quantile, from the symmetric beta distribution that t is a transform of."""
    if degrees > 1e10:
        return critical_z(level)
    if degrees < 2:  # The beta quantile needs shapes of 1 or more.
        return crossing(lambda t: 1 - student_p(t, degrees), level, 1 / (1 - level))
    root = math.sqrt(lower_quantile_odds((1 - level) / 2, degrees / 2, degrees / 2))
    return math.sqrt(degrees) * (1 / root - root) / 2


def student_p(t: float, degrees: float) -> float:
    """Two-sided, by the series for a symmetric beta distribution's tail (Abramowitz and Stegun, 26.5.4)."""
    shape, radius = degrees / 2, math.sqrt(degrees + t * t)
    x = degrees / (2 * radius * (radius + abs(t)))
    term = series = 1.0
    count = 0
    while term > 1e-17 * series:
        term *= x * (degrees + count) / (shape + 1 + count)
        series += term
        count += 1
    scale = math.lgamma(shape + 0.5) - math.lgamma(shape + 1) - shape * math.log1p(t * t / degrees)
    return min(1.0, series * math.exp(scale) / math.sqrt(math.pi))
