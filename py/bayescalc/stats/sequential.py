"""Wald's truncated sequential probability ratio test on correlated readings (Golhar and Pollock 1986).

The log ratio here is disease over no disease, the inverse of theirs.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayescalc.stats import gaussian
from bayescalc.stats.arrays import Flags, Floats, Indices
from bayescalc.stats.gaussian import Gaussian

VERDICTS = ("continue", "disease", "no_disease", "outside")
CONTINUE, DISEASE, NO_DISEASE, OUTSIDE = range(4)
# Means and standard deviations.
Moments = tuple[Floats, Floats]


@dataclass(frozen=True)
class Bounds:
    """Stop at or beyond `lower` or `upper`. After the last reading, disease is a log ratio above `final`."""

    lower: float
    upper: float
    final: float = 0.0

    @classmethod
    def wald(cls, *, miss_rate: float, false_alarm_rate: float) -> "Bounds":
        return cls(math.log(miss_rate / (1 - false_alarm_rate)), math.log((1 - miss_rate) / false_alarm_rate))


@dataclass(frozen=True, eq=False)
class Paths:
    """For each patient and reading: the log ratio so far, and as much of it as may count towards each verdict."""

    log_ratios: Floats
    for_disease: Floats
    for_no_disease: Floats

    def verdicts(self, bounds: Bounds, readings: int) -> Indices:
        """What the rule would say at each stage, if it got there."""
        high, low = self.for_disease >= bounds.upper, self.for_no_disease <= bounds.lower
        undecided = np.full(self.log_ratios.shape[1], CONTINUE)
        if len(undecided) == readings:
            high[:, -1], low[:, -1] = self.for_disease[:, -1] > bounds.final, self.for_no_disease[:, -1] <= bounds.final
            undecided[-1] = OUTSIDE
        return np.where(high, DISEASE, np.where(low, NO_DISEASE, undecided))

    def decide(self, bounds: Bounds, readings: int) -> tuple[Indices, Indices]:
        """Each patient's verdict, and the reading, counted from 0, that gave it."""
        verdicts = self.verdicts(bounds, readings)
        stops = verdicts != CONTINUE
        stops[:, -1] = True
        stages = stops.argmax(axis=1)
        return verdicts[np.arange(len(stages)), stages], stages


def _guarded(rows: Floats, log_ratios_of: Callable[[Floats], Floats], healthy: Moments, diseased: Moments) -> Paths:
    """With unequal variances the ratio turns round: far beyond the narrower group, the wider one wins again.

    So a verdict is withheld when every reading so far lies on the far side of the opposite group's mean, or any of
    them more than 3 SD beyond it. And it must still hold when each reading on that side that is over 2 SD from the
    verdict's own group is brought back to that mean.
    """
    log_ratios, towards_disease = log_ratios_of(rows), np.where(diseased[0] >= healthy[0], 1, -1)
    counted = []
    for (mean, spread), (own_mean, own_spread), side in ((healthy, diseased, 1), (diseased, healthy, -1)):
        beyond = (mean - rows) * side * towards_disease
        atypical = (beyond > 0) & (np.abs(rows - own_mean) > 2 * own_spread)
        weaker = np.minimum(log_ratios * side, log_ratios_of(np.where(atypical, mean, rows)) * side)
        withheld = np.logical_and.accumulate(beyond > 0, axis=1) | np.logical_or.accumulate(beyond > 3 * spread, axis=1)
        counted.append(np.where(withheld, -np.inf, weaker) * side)
    # Nor is anybody reassured by a reading that neither group could give, such as one in another unit.
    counted[1][np.logical_or.accumulate(are_alien(rows, healthy, diseased), axis=1)] = np.inf
    return Paths(log_ratios, *counted)


def are_alien(rows: Floats, *groups: Moments) -> Flags:
    """Over 4 SD from both groups' means, and not between them."""
    below, above = ([side * (rows - mean) > 4 * spread for mean, spread in groups] for side in (-1, 1))
    alien: Flags = np.all(below, axis=0) | np.all(above, axis=0)
    return alien


@dataclass(frozen=True, eq=False)
class Groups:
    healthy: Gaussian
    diseased: Gaussian

    @classmethod
    def fit(cls, rows: Floats, diseased: Flags) -> "Groups":
        return cls(Gaussian.fit(rows[~diseased]), Gaussian.fit(rows[diseased]))

    def with_independent_baseline(self) -> "Groups":
        return Groups(self.healthy.with_independent_baseline(), self.diseased.with_independent_baseline())

    @property
    def readings(self) -> int:
        return len(self.healthy.mean)

    def paths(self, rows: Floats) -> Paths:
        def log_ratios(points: Floats) -> Floats:
            return self.diseased.log_densities(points) - self.healthy.log_densities(points)

        return _guarded(rows, log_ratios, *self.moments(rows.shape[1]))

    def moments(self, known: int) -> list[Moments]:
        return [(group.mean[:known], group.spread[:known]) for group in (self.healthy, self.diseased)]

    def span(self, reading: int, deviations: float) -> tuple[float, float]:
        """From that many standard deviations below either group's mean to as many above."""
        ends = [
            g.mean[reading] + side * deviations * g.spread[reading]
            for g in (self.healthy, self.diseased)
            for side in (-1, 1)
        ]
        return float(min(ends)), float(max(ends))


def jack_knife(rows: Floats, diseased: Flags, groups: Groups, *, independent_baseline: bool) -> Paths:
    """Each patient's path under the rule fitted to all the others. `groups` is the fit to everybody."""
    sides = ((~diseased, groups.healthy, -1), (diseased, groups.diseased, 1))

    def log_ratios(points: Floats) -> Floats:
        total = np.zeros_like(points)
        for members, fit, sign in sides:
            total[~members] += sign * fit.log_densities(points[~members])
            total[members] += sign * gaussian.log_densities_without(
                rows[members], points[members], independent_baseline=independent_baseline
            )
        return total

    def moments(members: Flags, fit: Gaussian) -> Moments:
        # The guard's yardstick stays that of the whole group; only its centre moves.
        return fit.mean - members[:, None] * (rows - fit.mean) / (members.sum() - 1), fit.spread

    return _guarded(rows, log_ratios, *(moments(members, fit) for members, fit, _ in sides))


def next_verdicts(groups: Groups, bounds: Bounds, known: Floats, values: Floats) -> Indices:
    """One row for each row of `known` readings, and one column for each value that the next could take."""
    rows = np.column_stack([np.repeat(known, len(values), axis=0), np.tile(values, len(known))])
    return groups.paths(rows).verdicts(bounds, groups.readings)[:, -1].reshape(len(known), len(values))


def zones(groups: Groups, bounds: Bounds, known: Floats, span: tuple[float, float]) -> list[tuple[float, float, int]]:
    """The next reading's range, cut where the verdict changes: (from, to, verdict). The ends are left open."""

    def verdicts(values: Floats) -> Indices:
        row: Indices = next_verdicts(groups, bounds, known[None, :], values)[0]
        return row

    grid = np.linspace(*span, 600)
    found = verdicts(grid)
    changes = np.flatnonzero(np.diff(found))
    edges, width, steps = grid[changes], grid[1] - grid[0], np.arange(64) / 64
    for _ in range(5 if len(changes) else 0):
        unchanged = verdicts((edges[:, None] + width * steps).ravel()).reshape(-1, 64) == found[changes, None]
        edges, width = edges + width * steps[np.logical_and.accumulate(unchanged, axis=1).sum(axis=1) - 1], width / 64
    limits = [-math.inf, *edges.tolist(), math.inf]
    return list(zip(limits, limits[1:], found[[0, *(changes + 1)]].tolist(), strict=False))
