"""The 2x2 table. Its cells are always named, so it cannot be transposed by accident."""

from dataclasses import dataclass

from bayescalc.stats.counts.proportion import Proportion

CELLS = ("tp", "fp", "fn", "tn")


@dataclass(frozen=True, kw_only=True)
class Counts:
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def diseased(self) -> int:
        return self.tp + self.fn

    @property
    def non_diseased(self) -> int:
        return self.fp + self.tn

    @property
    def total(self) -> int:
        return self.diseased + self.non_diseased

    @property
    def sensitivity(self) -> Proportion:
        return Proportion(self.tp, self.diseased)

    @property
    def specificity(self) -> Proportion:
        return Proportion(self.tn, self.non_diseased)

    @property
    def cross_difference(self) -> int:
        """Positive for a test better than chance; in integers, so that "exactly chance" is exact."""
        return self.tp * self.tn - self.fp * self.fn
