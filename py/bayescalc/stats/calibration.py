"""How well predicted probabilities discriminate and are calibrated (Steyerberg et al., Epidemiology 2010;21:128-38)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from bayescalc.stats import auc, logistic
from bayescalc.stats.arrays import Floats, sorting_order
from bayescalc.stats.distributions import chi_squared_p
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import Job
from bayescalc.stats.roc import Curve


@dataclass(frozen=True, kw_only=True)
class Performance:
    """The slope and intercept are None where the predictions separate the groups or do not vary."""

    c_statistic: Estimate
    brier: float
    calibration_slope: float | None
    calibration_intercept: float | None
    calibration_in_the_large: float | None


@dataclass(frozen=True, kw_only=True)
class HosmerLemeshow:
    n: list[int]
    observed: list[int]
    expected: list[float]
    statistic: float
    df: int
    p_value: float | None


def performance(logits: Floats, outcome: Floats, level: float) -> Performance:
    ones = np.ones(len(outcome))
    line, shift = _line(logits, outcome), logistic.maximum_likelihood(ones[:, None], outcome, ones, offset=logits)
    return Performance(
        c_statistic=auc.estimate(Curve.of(logits, outcome == 1), level),
        brier=float(np.mean((outcome - logistic.expit(logits)) ** 2)),
        calibration_intercept=line and line[0],
        calibration_slope=line and line[1],
        calibration_in_the_large=None if shift is None else float(shift[0]),
    )


def _line(logits: Floats, outcome: Floats) -> tuple[float, float] | None:
    ones = np.ones(len(outcome))
    found = logistic.maximum_likelihood(np.column_stack([ones, logits]), outcome, ones) if np.ptp(logits) else None
    return None if found is None else (float(found[0]), float(found[1]))


def hosmer_lemeshow(logits: Floats, outcome: Floats, *, held_out: bool) -> HosmerLemeshow:
    """In deciles closed on the right (Commun Stat Theory Methods 1980;9:1043-69); tied deciles merge."""
    chances = logistic.expit(logits)
    groups = np.searchsorted(np.quantile(chances, np.arange(1, 10) / 10), chances, side="left")
    sizes, observed, expected = (np.bincount(groups, weights) for weights in (None, outcome, chances))
    sizes, observed, expected = sizes[sizes > 0], observed[sizes > 0], expected[sizes > 0]
    statistic = float(np.sum((observed - expected) ** 2 / np.maximum(expected * (1 - expected / sizes), 1e-300)))
    degrees = max(0, len(sizes) - (0 if held_out else 2))
    return HosmerLemeshow(
        n=sizes.tolist(),
        observed=observed.astype(int).tolist(),
        expected=expected.tolist(),
        statistic=statistic,
        df=degrees,
        p_value=chi_squared_p(statistic, degrees) if degrees else None,
    )


def corrected(
    apparent: Performance, design: Floats, outcome: Floats, refits: Iterable[tuple[Floats, Floats]], replicates: int
) -> Job[Performance]:
    """Less the optimism: how much better each refit does on its own sample than on the original one
    (Harrell, Lee and Mark, Stat Med 1996;15:361-87)."""
    gaps, lines = [], []
    for counts, coefficients in refits:
        logits = design @ coefficients
        errors = (outcome - logistic.expit(logits)) ** 2
        gaps.append((_concordance_gain(logits, outcome, counts), float((counts - 1) @ errors) / len(outcome)))
        if line := _line(logits, outcome):
            lines.append(line)
        yield len(gaps) / replicates
    c_optimism, brier_optimism = np.mean(gaps, axis=0).tolist()
    # On its own sample a fit has intercept 0 and slope 1, so the corrected line is the mean line on the original.
    intercept, slope = np.mean(lines, axis=0).tolist() if len(lines) > replicates / 2 else (None, None)
    shifted = apparent.c_statistic.transformed(lambda value: min(1.0, max(0.0, value - c_optimism)))
    return Performance(
        c_statistic=replace(shifted, method="optimism"),
        brier=apparent.brier - brier_optimism,
        calibration_slope=slope,
        calibration_intercept=intercept,
        calibration_in_the_large=None,
    )


def _concordance_gain(logits: Floats, outcome: Floats, counts: Floats) -> float:
    order = sorting_order(logits)
    rising, events = logits[order], outcome[order]
    starts = np.flatnonzero(np.append(True, rising[1:] != rising[:-1]))

    def concordance(weights: Floats | float) -> float:
        cases, others = np.add.reduceat(weights * events, starts), np.add.reduceat(weights * (1 - events), starts)
        return float(cases @ (np.cumsum(others) - others / 2) / (cases.sum() * others.sum()))

    return concordance(counts[order]) - concordance(1.0)
