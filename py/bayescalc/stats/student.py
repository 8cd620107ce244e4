"""Student's t for a sum of two groups' variances."""

import math
from collections.abc import Sequence


def welch_degrees(variances: Sequence[float], sizes: Sequence[int]) -> float:
    """Satterthwaite (Biometrics Bull 1946;2:110-4). Each variance is that of a group's mean."""
    total = sum(variances)
    return 1 / sum((variance / total) ** 2 / (size - 1) for variance, size in zip(variances, sizes, strict=True))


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
