"""A simulated marker with known truth: a latent normal score, standard in those without the disease."""

import math
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from bayescalc.stats.arrays import Flags, Floats

_STANDARD = NormalDist()


@dataclass(frozen=True)
class Marker:
    """`area` and `spread` describe the latent score of the diseased. With `step`, it is rounded down to that."""

    area: float
    spread: float = 1
    step: float = 0

    @property
    def diseased(self) -> NormalDist:
        return NormalDist(_STANDARD.inv_cdf(self.area) * math.hypot(1, self.spread), self.spread)

    def scores(self, noise: Floats, is_diseased: Flags) -> Floats:
        latent = np.where(is_diseased, self.diseased.mean + self.spread * noise, noise)
        return np.floor(latent / self.step) * self.step if self.step else latent

    def positive(self, score: float) -> tuple[float, float]:
        """The shares at or above a score, with the disease and without."""
        if self.step and math.isfinite(score):
            score = math.ceil(score / self.step - 1e-3) * self.step
        return 1 - self.diseased.cdf(score), 1 - _STANDARD.cdf(score)

    def curve(self) -> tuple[Floats, Floats, Floats]:
        """Rising scores, and the true and false positive rates at each."""
        step = self.step or 0.01
        scores = np.arange(-20, 20, step, dtype=np.float64).round(6)
        true_rate, false_rate = np.array([self.positive(score) for score in scores.tolist()]).T
        return scores, true_rate, false_rate


def cohort(rng: np.random.Generator, cases: int, others: int) -> Flags:
    """Who has the disease among consecutive patients: `cases` on average, and at least four in each group."""
    size = cases + others
    return np.arange(size) < min(max(int(rng.binomial(size, cases / size)), 4), size - 4)


@cache
def true_area(marker: Marker) -> float:
    _, true_rate, false_rate = marker.curve()
    return -float(np.trapezoid(true_rate, false_rate))


@cache
def best_score(marker: Marker, slope: float) -> float:
    scores, true_rate, false_rate = marker.curve()
    return float(scores[np.argmax(true_rate - slope * false_rate)])
