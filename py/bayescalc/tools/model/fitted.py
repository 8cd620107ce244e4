"""A fitted model, which holds no rows. As text it is the case key `model`, so it can be saved or linked to."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass

import numpy as np

from bayescalc import documents
from bayescalc.notes import BadValue
from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import Estimate, around
from bayescalc.stats.odds import from_logit
from bayescalc.tools.model.predictors import KINDS, Predictor, terms_of

_VERSION = 1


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

    def probability(self, patient: Mapping[str, tuple[float, ...]], level: float) -> Estimate | None:
        if not all(predictor.column in patient for predictor in self.predictors):
            return None
        values = np.array([1.0, *(value for predictor in self.predictors for value in patient[predictor.column])])
        return self.combination(values, level).transformed(from_logit)

    def positives(self, logits: Floats) -> Floats:
        # The same record must get the same class however its sum was ordered.
        return (logits >= self.threshold - 1e-9).astype(np.float64)

    def text(self) -> str:
        arrays = {"coefficients": self.coefficients.tolist(), "covariance": self.covariance.tolist()}
        content = asdict(self) | arrays | {"threshold": str(self.threshold)}
        return json.dumps(json.loads(documents.dump("model", _VERSION, content)), separators=(",", ":"))

    @classmethod
    def parse(cls, text: str) -> "Model":
        document = documents.load(text, "model", _VERSION)
        try:
            predictors = [
                Predictor(str(p["column"]), p["kind"], tuple(map(str, p["levels"])), float(p["magnitude"]))
                for p in document["predictors"]
            ]
            model = cls(
                event=str(document["event"]),
                predictors=tuple(predictors),
                coefficients=np.array(document["coefficients"], dtype=float),
                covariance=np.array(document["covariance"], dtype=float),
                threshold=float(document["threshold"]),
                is_firth=bool(document["is_firth"]),
                n=int(document["n"]),
                events=int(document["events"]),
            )
        except (KeyError, TypeError, ValueError, OverflowError):
            raise BadValue("error.damaged_file") from None
        width = len(terms_of(predictors))
        is_sound = (
            all(p.kind in KINDS and (p.kind == "category") == bool(p.levels) for p in predictors)
            and (model.coefficients.shape, model.covariance.shape) == ((width,), (width, width))
            and np.isfinite([model.coefficients, *model.covariance]).all()
            and (np.diag(model.covariance) >= 0).all()
            and not math.isnan(model.threshold)
        )
        if not is_sound:
            raise BadValue("error.damaged_file")
        return model
