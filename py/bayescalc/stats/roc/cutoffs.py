"""Choosing a vertex of the ROC curve. Every tie is returned; `candidates` are the vertices on offer."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from bayescalc.stats.arrays import Floats, Indices
from bayescalc.stats.roc.curve import Curve

Rate = TypeVar("Rate", float, Floats)


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The unit cost of each cell, as in appendix B of the hepatocellular-carcinoma surveillance paper."""

    tp: float = 0.0
    fp: float = 1.0
    fn: float = 1.0
    tn: float = 0.0

    def per_patient(self, true_rate: Rate, false_rate: Rate, prevalence: float) -> Rate:
        diseased = self.fn + (self.tp - self.fn) * true_rate
        return prevalence * diseased + (1 - prevalence) * (self.tn + (self.fp - self.tn) * false_rate)

    def slope(self, prevalence: float) -> float:
        """Of the lines of equal cost on the ROC plane. Youden's index is the case of slope 1."""
        return (self.fp - self.tn) * (1 - prevalence) / ((self.fn - self.tp) * prevalence)


def best(curve: Curve, candidates: Indices, slope: float) -> list[int]:
    """The vertices that a line of this slope touches first, coming from the top left."""
    gain = curve.tp[candidates] * curve.n_non_diseased
    loss = curve.fp[candidates] * (curve.n_diseased * slope)
    net = gain - loss
    top = np.argmax(net)
    # At slope 1 the terms are whole numbers and the test is exact; otherwise it allows for the slope's rounding.
    return [int(vertex) for vertex in candidates[net >= net[top] - 1e-14 * (loss + loss[top])]]


def at_sensitivity(curve: Curve, candidates: Indices, least: float) -> int:
    """The most specific vertex that is sensitive enough, and the most sensitive of those."""
    enough = candidates[curve.true_rate[candidates] >= least - 1e-12]
    return int(enough[curve.fp[enough] == curve.fp[enough[0]]][-1])


def at_specificity(curve: Curve, candidates: Indices, least: float) -> int:
    enough = candidates[1 - curve.false_rate[candidates] >= least - 1e-12]
    return int(enough[curve.tp[enough] == curve.tp[enough[-1]]][0])


def missing_at_most(curve: Curve, candidates: Indices, errors: int) -> int:
    """The strictest vertex with so few false negatives; the most lenient, if it would clear only the diseased."""
    vertex = candidates[curve.tp[candidates] >= curve.n_diseased - errors][0]
    return int(vertex if curve.fp[vertex] < curve.n_non_diseased else candidates[-1])


def alarming_at_most(curve: Curve, candidates: Indices, errors: int) -> int:
    """The most lenient vertex with so few false positives; the strictest, if it would find none of the diseased."""
    vertex = candidates[curve.fp[candidates] <= errors][-1]
    return int(vertex if curve.tp[vertex] else candidates[0])


def net_benefit(true_rate: Rate, false_rate: Rate, prevalence: float, threshold: float) -> Rate:
    """Vickers and Elkin (Med Decis Making 2006;26:565-74)."""
    return true_rate * prevalence - false_rate * (1 - prevalence) * threshold / (1 - threshold)
