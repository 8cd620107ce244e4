"""Simulated studies of one yes-or-no test."""

from dataclasses import dataclass

import numpy as np

from bayescalc.stats.counts.combination import Rates
from bayescalc.stats.estimate import Interval


@dataclass(frozen=True)
class Trial:
    """Each run draws its true rates from these ranges, so that no one rate's luck with whole counts decides."""

    patients: int
    prevalence: float
    sensitivity: Interval
    specificity: Interval

    def draw(self, rng: np.random.Generator) -> tuple[Rates, dict[str, int]]:
        rates = Rates(rng.uniform(*self.sensitivity), rng.uniform(*self.specificity))
        diseased = int(rng.binomial(self.patients, self.prevalence))
        tp, tn = (
            int(rng.binomial(diseased, rates.sensitivity)),
            int(rng.binomial(self.patients - diseased, rates.specificity)),
        )
        return rates, {"tp": tp, "fp": self.patients - diseased - tn, "fn": diseased - tp, "tn": tn}


TRIALS = {
    "Small: 30 patients": Trial(30, 0.4, (0.6, 0.9), (0.6, 0.9)),
    "Typical: 200 patients": Trial(200, 0.3, (0.65, 0.95), (0.65, 0.95)),
    "Lopsided: 1,000 patients, 2% diseased": Trial(1000, 0.02, (0.7, 0.97), (0.9, 0.99)),
    "Zero cells: 80 patients, rates 92 to 99.5%": Trial(80, 0.5, (0.92, 0.995), (0.92, 0.995)),
}
