"""A fitted model, which holds no rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayescalc.case import PATIENT
from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import Estimate, around
from bayescalc.stats.odds import from_logit
from bayescalc.tools.model.predictors import Predictor, terms_of


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """A record is classed positive when its linear predictor is at least `threshold`."""

    event: str
    predictors: tuple[Predictor, ...]
    coefficients: Floats
    covariance: Floats
    threshold: float
    is_firth: bool
    n: int
    events: int

    def combination(self, weights: Floats, level: float) -> Estimate:
        """Wald's interval for a weighted sum of the coefficients."""
        value = float(weights @ self.coefficients)
        error = math.sqrt(max(0.0, float(weights @ self.covariance @ weights)))
        return Estimate(value, around(value, error, level), "firth" if self.is_firth else "wald")

    def estimates(self, level: float) -> dict[str, Estimate]:
        units = np.eye(len(self.coefficients))
        return {
            term: self.combination(unit, level) for term, unit in zip(terms_of(self.predictors), units, strict=True)
        }

    def probability(self, patient: Mapping[str, float | str], level: float) -> Estimate | None:
        if not all(PATIENT + each.column in patient for each in self.predictors):
            return None
        terms = (term for each in self.predictors for term in each.encoded(patient[PATIENT + each.column]))
        return self.combination(np.array([1.0, *terms]), level).transformed(from_logit)

    def positives(self, logits: Floats) -> Floats:
        # The same record must get the same class however its sum was ordered.
        return (logits >= self.threshold - 1e-9).astype(np.float64)
