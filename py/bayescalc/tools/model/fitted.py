"""A fitted model, which holds no rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayescalc.core.case import PATIENT
from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import Estimate, around
from bayescalc.stats.odds import from_logit
from bayescalc.tools.model.predictors import Predictor, terms_of

# The same record must get the same class however its sum was ordered.
TOLERANCE = 1e-9


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """A record is classed positive when its linear predictor is at least `threshold`.

    After selection, `selection_variance` is the mean error in a patient's log odds that the covariance leaves out.
    """

    event: str
    predictors: tuple[Predictor, ...]
    coefficients: Floats
    covariance: Floats
    threshold: float
    is_firth: bool
    n: int
    events: int
    selection_variance: float = 0.0

    @property
    def standard_errors(self) -> list[float]:
        errors: list[float] = np.sqrt(np.diag(self.covariance)).tolist()
        return errors

    def combination(self, weights: Floats, level: float, more_variance: float = 0.0) -> Estimate:
        """Wald's interval for a weighted sum of the coefficients."""
        value = float(weights @ self.coefficients)
        error = math.sqrt(max(0.0, float(weights @ self.covariance @ weights)) + more_variance)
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
        return self.combination(np.array([1.0, *terms]), level, self.selection_variance).transformed(from_logit)

    def positives(self, logits: Floats) -> Floats:
        return (logits >= self.threshold - TOLERANCE).astype(np.float64)
