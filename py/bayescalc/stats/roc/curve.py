"""The empirical ROC curve. A score is a result oriented so that higher means disease."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayescalc.stats.arrays import Flags, Floats, Indices, sorting_order
from bayescalc.stats.counts.table import Counts


@dataclass(frozen=True, eq=False)
class Curve:
    """One vertex for each cut-off "score >= threshold", from nobody positive to everybody.

    Counts are whole numbers held in floats, where their products are exact and cannot overflow.
    """

    thresholds: Floats
    tp: Floats
    fp: Floats

    @classmethod
    def of(cls, scores: Floats, diseased: Flags) -> "Curve":
        order = sorting_order(scores)[::-1]
        falling = scores[order]
        ends = np.flatnonzero(np.append(falling[1:] != falling[:-1], True))
        tp = np.cumsum(diseased[order])[ends]
        return cls(np.append(np.inf, falling[ends]), np.append(0.0, tp), np.append(0.0, ends + 1 - tp))

    @property
    def n_diseased(self) -> int:
        return int(self.tp[-1])

    @property
    def n_non_diseased(self) -> int:
        return int(self.fp[-1])

    @cached_property
    def true_rate(self) -> Floats:
        return self.tp / self.n_diseased

    @cached_property
    def false_rate(self) -> Floats:
        return self.fp / self.n_non_diseased

    def counts(self, vertex: int) -> Counts:
        tp, fp = int(self.tp[vertex]), int(self.fp[vertex])
        return Counts(tp=tp, fp=fp, fn=self.n_diseased - tp, tn=self.n_non_diseased - fp)

    @cached_property
    def _rising(self) -> Floats:
        return -self.thresholds

    def vertices_at(self, scores: Floats) -> Indices:
        """Where the rule "score >= this" lies on the curve, whether or not the value was observed."""
        return np.searchsorted(self._rising, -scores, side="right") - 1

    def vertex_at(self, score: float) -> int:
        return int(self.vertices_at(np.array([score]))[0])

    def outline(self, most: int) -> Indices:
        """At most `most` vertices, evenly spread along the curve: all that a screen can show."""
        if len(self.tp) <= most:
            return np.arange(len(self.tp))
        return np.unique(np.searchsorted(self.true_rate + self.false_rate, np.linspace(0, 2, most)))

    def hull(self, candidates: Indices) -> list[int]:
        """The upper convex hull: every cut-off that is best for some costs and prevalence (quickhull)."""
        corners = [int(candidates[0]), int(candidates[-1])]
        pending = [candidates]
        while pending:
            span = pending.pop()
            x, y = self.fp[span] - self.fp[span[0]], self.tp[span] - self.tp[span[0]]
            above = y * x[-1] - x * y[-1]
            top = span[np.argmax(above)]
            if above.max() > 0:
                corners.append(int(top))
                span = np.concatenate([span[:1], span[above > 0], span[-1:]])
                pending += [span[span <= top], span[span >= top]]
        return sorted(corners)
