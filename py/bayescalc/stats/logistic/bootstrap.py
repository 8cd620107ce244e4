"""Refitting a logistic model to bootstrap samples, many at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from bayescalc.stats.arrays import Flags, Floats, inner_products
from bayescalc.stats.logistic import regression
from bayescalc.stats.logistic.regression import Fit

_CELLS_A_BATCH = 50_000


def refits(
    design: Floats,
    status: Floats,
    model: Fit,
    *,
    replicates: int,
    seed: int,
    groups: Sequence[Sequence[int]] | None = None,
) -> Iterator[tuple[Floats, Floats]]:
    """Each sample's row counts and its coefficients. With `groups`, backward selection is repeated in each."""
    rng, size = np.random.Generator(np.random.SFC64(seed)), len(status)
    back = regression.standardiser(design)
    start = np.linalg.solve(back, model.coefficients).astype(np.float64)
    scaled = regression.standardised(design, back).T
    inverse = np.linalg.inv(regression.information(scaled.T, start @ scaled, np.ones(size))).astype(np.float64)
    batch = max(1, _CELLS_A_BATCH // size)
    for done in range(0, replicates, batch):
        counts = np.array([_counts(rng, status) for _ in range(min(batch, replicates - done))])
        estimates, converged = np.empty((len(counts), len(start))), np.zeros(len(counts), dtype=bool)
        if groups is None and not model.is_firth:
            estimates, converged = _together(scaled, status, counts, start, inverse)
        for weights, estimate, is_done in zip(counts, estimates, converged, strict=True):
            if is_done:
                yield weights, back @ estimate
            elif groups is None:
                yield weights, regression.fit(design, status, weights).coefficients
            else:
                yield weights, regression.backward(design, status, groups, weights)[0].coefficients


def _counts(rng: np.random.Generator, status: Floats) -> Floats:
    """Drawn again in the rare case that one group is missing altogether."""
    while True:
        counts = np.bincount(rng.integers(len(status), size=len(status), dtype=np.intp), minlength=len(status))
        if 0 < counts @ status < len(status):
            return counts.astype(np.float64)


def _together(columns: Floats, status: Floats, counts: Floats, start: Floats, inverse: Floats) -> tuple[Floats, Flags]:
    """BFGS from the whole sample's estimate and information, so that no sample needs a Hessian of its own."""
    observed = inner_products(counts * status, columns)

    def score(estimates: Floats) -> Floats:
        expected = counts / (1 + np.exp(np.einsum("ij,jk->ik", -estimates, columns)))
        result: Floats = observed - inner_products(expected, columns)
        return result

    estimates, inverses = np.tile(start, (len(counts), 1)), np.tile(inverse, (len(counts), 1, 1))
    gradient = observed - inner_products(counts * regression.expit(start @ columns), columns)
    # A separated sample runs off to infinity here; it is then refitted on its own.
    with np.errstate(all="ignore"):
        for _ in range(40):
            step = np.einsum("bij,bj->bi", inverses, gradient)
            converged: Flags = np.abs(step).max(axis=1) < 1e-6
            if converged.all():
                break
            step[converged] = 0
            estimates += step
            before, gradient = gradient, score(estimates)
            curvature = np.einsum("bi,bi->b", step, before - gradient)
            rho = np.where(curvature > 0, 1 / curvature, 0)[:, None, None]
            turn = np.eye(len(start)) - rho * step[:, :, None] * (before - gradient)[:, None, :]
            inverses = turn @ inverses @ turn.transpose(0, 2, 1) + rho * step[:, :, None] * step[:, None, :]
    return estimates, converged & (np.abs(estimates - start).max(axis=1) < 2)
