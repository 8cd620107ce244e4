"""Direct multiple imputation of a yes-or-no status, pooled by Rubin's rules (Rubin 1987)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.student import critical_t


@dataclass(frozen=True)
class Pooled:
    estimate: float
    variance: float
    degrees: float

    def at(self, level: float) -> Estimate:
        margin = critical_t(level, self.degrees) * math.sqrt(self.variance)
        return Estimate(self.estimate, (self.estimate - margin, self.estimate + margin), "rubin")


def pool(estimates: Floats, variances: Floats, complete_degrees: float = math.inf) -> Pooled:
    """With finite `complete_degrees`, the degrees of freedom are Barnard and Rubin's (Biometrika 1999;86:948-55)."""
    draws = len(estimates)
    between = (1 + 1 / draws) * float(np.var(estimates, ddof=1))
    total = float(np.mean(variances)) + between
    missing = between / total if total else 0.0
    inverse_degrees = missing**2 / (draws - 1)
    if math.isfinite(complete_degrees):
        inverse_degrees += (complete_degrees + 3) / ((complete_degrees + 1) * complete_degrees * max(1 - missing, 1e-4))
    return Pooled(float(np.mean(estimates)), total, max(1.0, 1 / inverse_degrees) if inverse_degrees else math.inf)


def normal_draws(coefficients: Floats, covariance: Floats) -> Callable[[np.random.Generator], Floats]:
    """Draws coefficients from their uncertainty, whatever their units, and though some have none."""
    spread = np.sqrt(np.diag(covariance))
    values, vectors = np.linalg.eigh(covariance / np.maximum(np.outer(spread, spread), 1e-300))
    root = spread[:, None] * vectors * np.sqrt(np.maximum(values, 0))
    return lambda rng: coefficients + root @ rng.standard_normal(len(coefficients))


def pooled_count(expected: Floats, variances: Floats, size: int, level: float) -> Estimate:
    """How many of these very records are positive, from each draw's expected count and binomial variance.

    That is what the drawn counts tend to, without their noise: a run of all-zero draws cannot claim certainty.
    """
    return pool(expected, variances).at(level).transformed(lambda value: min(size, max(0.0, value)))
