"""Bounds that reach the target error rates in spite of truncation, found by simulation."""

import itertools

import numpy as np

from bayescalc.stats.arrays import Flags, Floats, Indices, sorting_order
from bayescalc.stats.job import Job
from bayescalc.stats.sequential.sprt import Bounds, Groups, Paths

_DISTANCES = (*np.arange(0.25, 6.1, 0.25).tolist(), 7.0, 9.0, 12.0, 30.0)
SIMULATED = 20_000


# How many patients without the disease, and with it, the groups were fitted to. None if they are taken as exact.
Sizes = tuple[int, int] | None


def simulate(groups: Groups, sizes: Sizes, seed: int) -> tuple[Paths, Paths]:
    """New patients without the disease, then with it."""
    rng, (healthy, diseased) = np.random.Generator(np.random.SFC64(seed)), sizes or (None, None)
    return (
        groups.paths(groups.healthy.draw(rng, SIMULATED, healthy)),
        groups.paths(groups.diseased.draw(rng, SIMULATED, diseased)),
    )


class _Group:
    """One simulated group, turned so that a higher log ratio is the wrong way, and sorted by the last one."""

    def __init__(self, paths: Paths, sign: int, target: float) -> None:
        ratios, monotone = paths.log_ratios * sign, paths.monotone * sign
        last = np.minimum(ratios[:, -1], monotone[:, -1])
        order = sorting_order(-last)
        wrong, right = (np.where(agrees, ratios, 0)[order] for agrees in (monotone > 0, monotone < 0))
        self.last, self.last_stage = last[order], ratios.shape[1] - 1
        self.errors_allowed = int(target * len(order))

        def first(stops: Flags) -> Indices:
            stops[:, -1] = True
            stages: Indices = stops.argmax(axis=1)
            return stages

        self.wrong_at = {distance: first(wrong >= distance) for distance in _DISTANCES}
        self.right_at = {distance: first(right <= -distance) for distance in _DISTANCES}

    def assess(self, wrong_bound: float, right_bound: float) -> tuple[float, float]:
        """The mean number of samples, and the lowest final bound that keeps this group within its target.
        An error is a wrong verdict, as in every evaluation: ending with none is counted apart."""
        wrong, right = self.wrong_at[wrong_bound], self.right_at[right_bound]
        stages = np.minimum(wrong, right)
        to_the_end = stages == self.last_stage
        spare = self.errors_allowed - np.count_nonzero(wrong < right)
        open_cases: Floats = self.last[to_the_end]
        lowest = np.inf if spare < 0 else float(open_cases[spare]) if spare < len(open_cases) else -np.inf
        return float(stages.mean()) + 1, lowest


def tune(
    groups: Groups, sizes: Sizes, *, miss_rate: float, false_alarm_rate: float, prevalence: float, seed: int
) -> Job[Bounds | None]:
    """The bounds that take the fewest samples; None if even every reading cannot reach both targets."""
    without, with_disease = simulate(groups, sizes, seed)
    healthy, diseased = _Group(without, 1, false_alarm_rate), _Group(with_disease, -1, miss_rate)
    best: tuple[float, Bounds] | None = None
    for done, (below, above) in enumerate(itertools.product(_DISTANCES, repeat=2)):
        (healthy_samples, at_least), (diseased_samples, minus_at_most) = (
            healthy.assess(above, below),
            diseased.assess(below, above),
        )
        samples = prevalence * diseased_samples + (1 - prevalence) * healthy_samples
        if at_least < -minus_at_most and (best is None or samples < best[0]):
            best = samples, Bounds(-below, above, min(max(0.0, at_least + 1e-9), -minus_at_most - 1e-9))
        yield done / len(_DISTANCES) ** 2
    return best[1] if best else None
