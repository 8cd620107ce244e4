"""The bivariate binomial model by maximum likelihood."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import Job
from bayescalc.stats.meta.bivariate import Studies, log_likelihoods
from bayescalc.stats.odds import from_logit
from bayescalc.stats.student import critical_t

NODES = 21
_STEP = 2e-3
_PAIRS = list(itertools.combinations(range(5), 2))
_UNITS = np.eye(5) * _STEP
_AROUND = np.array(
    [np.zeros(5), *_UNITS, *-_UNITS, *(sign * (_UNITS[i] + _UNITS[j]) for sign in (1, -1) for i, j in _PAIRS)]
)
# Beyond this, on the logit scale, an estimate is on its way to infinity.
_FARTHEST = 14


@dataclass(frozen=True, kw_only=True)
class Maximum:
    """`rho` is None where a variance is zero. A `boundary` fit has that, or a correlation of ±1."""

    mu_sens: float
    mu_spec: float
    sigma_sens: float
    sigma_spec: float
    rho: float | None
    se_mu_sens: float
    se_mu_spec: float
    cov_mu: float
    log_likelihood: float
    boundary: bool


def _totals(studies: Studies, points: Floats, nodes: int) -> Job[Floats]:
    parts = []
    for chunk in np.array_split(points, min(len(points), 1 + len(points) * len(studies) * nodes**2 // 1_000_000)):
        parts.append(log_likelihoods(studies, chunk, (nodes, nodes)).sum(axis=1))
        yield 0.5
    return np.concatenate(parts)


def maximise(studies: Studies, nodes: int = NODES) -> Job[Maximum | None]:
    """None if the likelihood has no finite maximum, as when no study has a false negative."""
    if not all(cell.any() for cell in (studies.tp, studies.fp, studies.fn, studies.tn)):
        return None
    spread = studies.logits.std(axis=1) + 0.2
    at = np.array([*studies.logits.mean(axis=1), spread[0], 0, spread[1]])
    # Laplace's approximation comes close cheaply.
    for stage_nodes in (1, nodes):
        for _ in range(80):
            values = yield from _totals(studies, at + _AROUND, stage_nodes)
            gradient, covariance = _derivatives(values)
            step = covariance @ gradient
            if step @ gradient < 1e-11:
                break
            trials = at + np.outer(0.5 ** np.arange(10), step / max(1, np.abs(step).max()))
            heights = yield from _totals(studies, trials, stage_nodes)
            if heights.max() <= values[0] or np.abs(at).max() > _FARTHEST:
                break
            at = trials[np.argmax(heights)]
    if np.abs(at).max() > _FARTHEST or step @ gradient > 1e-4:
        return None
    m1, m2, a, b, c = (value if abs(value) > 1e-3 or index < 2 else 0.0 for index, value in enumerate(at.tolist()))
    return Maximum(
        mu_sens=m1,
        mu_spec=m2,
        sigma_sens=abs(a),
        sigma_spec=math.hypot(b, c),
        rho=math.copysign(1, a) * b / math.hypot(b, c) if a and (b or c) else None,
        se_mu_sens=math.sqrt(covariance[0, 0]),
        se_mu_spec=math.sqrt(covariance[1, 1]),
        cov_mu=float(covariance[0, 1]),
        log_likelihood=float(values[0]),
        boundary=not (a and c),
    )


def pooled_rates(found: Maximum, studies: Studies) -> tuple[Estimate, Estimate]:
    """Sensitivity and specificity. Their standard errors rest on variances estimated from k studies, so the 95%
    intervals take t on k - 1 degrees of freedom (Follmann and Proschan, Biometrics 1999;55:732-7)."""

    def rate(mean: float, error: float, patients: Floats) -> Estimate:
        degrees = int(np.count_nonzero(patients)) - 1
        if not degrees:
            return Estimate(from_logit(mean), None, "wald_logit", "one_study")
        margin = critical_t(0.95, degrees) * error
        return Estimate(mean, (mean - margin, mean + margin), "wald_logit").transformed(from_logit)

    return (
        rate(found.mu_sens, found.se_mu_sens, studies.tp + studies.fn),
        rate(found.mu_spec, found.se_mu_spec, studies.fp + studies.tn),
    )


def _derivatives(values: Floats) -> tuple[Floats, Floats]:
    """The gradient and the inverse curvature, by central differences. Where the surface is flat or curves the wrong
    way the curvature is made positive, so that a step still climbs."""
    centre, up, down, both_up, both_down = np.split(values, [1, 6, 11, 21])
    bends = up + down - 2 * centre
    hessian = np.diag(bends)
    for (i, j), joint in zip(_PAIRS, both_up + both_down - 2 * centre, strict=True):
        hessian[i, j] = hessian[j, i] = (joint - bends[i] - bends[j]) / 2
    sizes, directions = np.linalg.eigh(hessian / _STEP**2)
    return (up - down) / (2 * _STEP), (directions / np.maximum(np.abs(sizes), 1e-4)) @ directions.T
