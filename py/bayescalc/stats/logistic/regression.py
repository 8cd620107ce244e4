"""Logistic regression by maximum likelihood or, where that has no finite answer, by Firth's (Biometrika 1993;80:27-38).

A design has one row a patient, and the intercept's column of ones first.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Floats, inner_products

_MOST_NEWTON_STEPS = 100


@dataclass(frozen=True, eq=False)
class Fit:
    """A column that was left out has a coefficient and a variance of zero."""

    coefficients: Floats
    covariance: Floats
    log_likelihood: float
    is_firth: bool


def expit(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-logits, 700)))
    return chances


def standardiser(design: Floats) -> Floats:
    """The matrix that centres and scales every column but the first, so that units cannot spoil the arithmetic."""
    spread, centre = design.std(axis=0), design.mean(axis=0)
    spread[spread <= 1e-13 * np.abs(centre)] = np.inf
    matrix = np.diag(1 / spread)
    matrix[0] = -centre / spread
    matrix[0, 0] = 1
    return matrix


def standardised(design: Floats, matrix: Floats) -> Floats:
    """design @ matrix, stored by column."""
    scaled = np.asfortranarray(design * np.diag(matrix) + matrix[0])
    scaled[:, 0] = 1
    return scaled


def redundant_columns(design: Floats) -> dict[int, list[int]]:
    """Each column that earlier ones determine, with those earlier ones; none, if it is constant."""
    columns = standardised(design, standardiser(design)).T
    gram = inner_products(columns, columns) / len(design)
    kept, redundant = [0], {}
    for column in range(1, len(gram)):
        shares = np.linalg.solve(gram[np.ix_(kept, kept)], gram[kept, column])
        if gram[column, column] - shares @ gram[kept, column] < 1e-9:
            redundant[column] = [
                other for other, share in zip(kept, shares, strict=True) if other and abs(share) > 1e-6
            ]
        else:
            kept.append(column)
    return redundant


def fit(design: Floats, status: Floats, weights: Floats | None = None, columns: Sequence[int] | None = None) -> Fit:
    """`weights` counts how often each row occurs; `columns` are those to use. Redundant ones are left out."""
    width = design.shape[1]
    if weights is None:
        weights = np.ones(len(status))
    else:
        design, status, weights = design[weights > 0], status[weights > 0], weights[weights > 0]
    used = list(range(width) if columns is None else columns)
    redundant = redundant_columns(design[:, used])
    used = [column for index, column in enumerate(used) if index not in redundant]
    back = standardiser(design[:, used])
    scaled = standardised(design[:, used], back)
    found, is_firth = maximum_likelihood(scaled, status, weights), False
    # Where some term rests only on patients who are all but certain, the maximum is finite in name alone.
    if found is None or np.linalg.cond(curvature := information(scaled, scaled @ found, weights)) > 1e15:
        found, is_firth = firth(scaled, status, weights, np.zeros(len(used)), np.eye(len(used))), True
        curvature = information(scaled, scaled @ found, weights)
    coefficients, covariance = np.zeros(width), np.zeros((width, width))
    coefficients[used] = back @ found
    covariance[np.ix_(used, used)] = back @ np.linalg.inv(curvature) @ back.T
    return Fit(coefficients, covariance, log_likelihood(scaled @ found, status, weights), is_firth)


def information(design: Floats, logits: Floats, weights: Floats) -> Floats:
    columns = np.ascontiguousarray(design.T)
    return inner_products(columns * (weights * _variance(logits)), columns)


def maximum_likelihood(design: Floats, status: Floats, weights: Floats, offset: Floats | float = 0.0) -> Floats | None:
    """None under separation, which shows as a step that moves some patients the right way and none the wrong way."""
    estimate, sign = np.zeros(design.shape[1]), 2 * status - 1
    logits = design @ estimate + offset
    height = log_likelihood(logits, status, weights)
    for _ in range(_MOST_NEWTON_STEPS):
        try:
            step = np.linalg.solve(
                information(design, logits, weights), (weights * sign * expit(-sign * logits)) @ design
            )
        except np.linalg.LinAlgError:
            return None
        change = design @ step
        if (np.abs(change) < 1e-6 * (1 + np.abs(logits) / 10)).all():
            return estimate + step
        if (sign * change).max() > 0.1 and (sign * change).min() > -1e-10:
            return None
        scale = 1.0
        while (higher := log_likelihood(logits + scale * change, status, weights)) < height * (
            1 + 1e-12
        ) and scale > 1e-9:
            scale /= 2
        estimate, logits, height = estimate + scale * step, logits + scale * change, higher
    return None


def penalised(design: Floats, status: Floats, weights: Floats, estimate: Floats) -> float:
    logits = design @ estimate
    penalty = np.linalg.slogdet(information(design, logits, weights))[1] / 2
    return log_likelihood(logits, status, weights) + float(penalty)


def firth(
    design: Floats, status: Floats, weights: Floats, start: Floats, free: Floats, precision: float = 1e-10
) -> Floats:
    """The maximum of the penalised likelihood, moving from `start` only along the columns of `free`."""
    estimate, height = start, penalised(design, status, weights, start)
    for _ in range(1000):
        logits = design @ estimate
        inverse, chance = _inverse(information(design, logits, weights)), expit(logits)
        leverage = weights * _variance(logits) * np.einsum("ij,ij->i", inner_products(design, inverse), design)
        score = (weights * (status - chance) + leverage * (0.5 - chance)) @ design
        # The penalty acts like extra patients, weighted by leverage; counting them keeps the steps from swinging.
        curvature = free.T @ information(design, logits, weights + leverage) @ free
        step = free @ _inverse(curvature) @ (score @ free)
        step /= max(1, np.abs(step).max(initial=0) / 5)
        while np.abs(step).max() >= precision:
            if (higher := penalised(design, status, weights, estimate + step)) >= height - 1e-11 * abs(height):
                break
            step /= 2
        else:
            break
        estimate, height = estimate + step, higher
    return estimate


def backward(
    design: Floats, status: Floats, groups: Sequence[Sequence[int]], weights: Floats | None = None
) -> tuple[Fit, list[int]]:
    """Drops groups of columns one at a time while that lowers Akaike's criterion.

    Wald's statistic proposes the order, which spares most refits. It cannot decide: it shrinks for a near-perfect
    predictor (Hauck and Donner 1977).
    """

    def fitted(chosen: list[int]) -> Fit:
        return fit(design, status, weights, [0, *(column for group in chosen for column in groups[group])])

    kept = list(range(len(groups)))
    model = fitted(kept)
    while True:
        worth = {group: _wald(model, groups[group]) - 2 * len(groups[group]) for group in kept}
        for group in sorted((group for group in kept if worth[group] < 0), key=worth.__getitem__):
            others = [other for other in kept if other != group]
            smaller = fitted(others)
            if model.log_likelihood - smaller.log_likelihood < len(groups[group]):
                model, kept = smaller, others
                break
        else:
            return model, kept


def selection_variance(design: Floats, status: Floats, selected: Fit) -> float:
    """What a model's own variance of a patient's log odds lacks, on average, for having dropped predictors: the
    full model's extra variance, or the mean square of their difference, whichever is larger."""
    whole = fit(design, status)
    moments = inner_products(design.T, design.T) / len(design)
    gap = whole.coefficients - selected.coefficients
    return max(float(np.sum(moments * (whole.covariance - selected.covariance))), float(gap @ moments @ gap))


def _wald(model: Fit, columns: Sequence[int]) -> float:
    used = [column for column in columns if model.covariance[column, column]]
    return float(
        model.coefficients[used] @ np.linalg.solve(model.covariance[np.ix_(used, used)], model.coefficients[used])
    )


def _inverse(symmetric: Floats) -> Floats:
    """Far along a profile the information can vanish in some direction."""
    return np.linalg.pinv(symmetric, hermitian=True).astype(np.float64)


def _variance(logits: Floats) -> Floats:
    smaller: Floats = np.exp(-np.abs(logits))
    return smaller / (1 + smaller) ** 2


def log_likelihood(logits: Floats, status: Floats, weights: Floats) -> float:
    return -float(weights @ np.logaddexp(0, logits * (1 - 2 * status)))
