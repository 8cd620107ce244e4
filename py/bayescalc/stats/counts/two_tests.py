"""Two yes-or-no tests on the same patients. Differences are first minus second, and ratios first over second."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayescalc.stats.counts.ratio import around_log
from bayescalc.stats.counts.table import Counts
from bayescalc.stats.distributions import log_choose
from bayescalc.stats.estimate import Estimate, critical_z, two_sided_p
from bayescalc.stats.odds import quotient
from bayescalc.stats.roots import crossing

PAIRS = ("pp", "pn", "np", "nn")
_MOST_SUMMED = 10**6
# With fewer disagreements than this among the patients who make a ratio's errors, its variance is far too small.
_FEWEST_DISCORDANT = 2
# Each measure of a 2x2 table as a product of sums of its cells, each sum to the power 1 or -1.
_FACTORS: dict[str, dict[tuple[str, ...], int]] = {
    "ppv": {("tp",): 1, ("tp", "fp"): -1},
    "npv": {("tn",): 1, ("tn", "fn"): -1},
    "lr_positive": {("tp",): 1, ("tp", "fn"): -1, ("fp",): -1, ("fp", "tn"): 1},
    "lr_negative": {("fn",): 1, ("tp", "fn"): -1, ("tn",): -1, ("fp", "tn"): 1},
}


@dataclass(frozen=True, kw_only=True)
class Pairs:
    """One group of patients by their two results: `pn` is first test positive, second negative."""

    pp: int
    pn: int
    np: int
    nn: int

    @property
    def total(self) -> int:
        return self.pp + self.pn + self.np + self.nn

    @classmethod
    def allowed(cls, first: int, second: int, total: int, *, agreeing: bool) -> "Pairs":
        """Of the tables with these numbers of positives, the one that agrees most, or least (Fréchet's bounds)."""
        both = min(first, second) if agreeing else max(0, first + second - total)
        return cls(pp=both, pn=first - both, np=second - both, nn=total - first - second + both)


@dataclass(frozen=True, kw_only=True)
class PairedCounts:
    diseased: Pairs
    healthy: Pairs

    @classmethod
    def allowed(cls, first: Counts, second: Counts, *, agreeing: bool) -> "PairedCounts":
        """An extreme of Verde's (2013) partially observed tables. Both tables must have the same column totals."""
        return cls(
            diseased=Pairs.allowed(first.tp, second.tp, first.diseased, agreeing=agreeing),
            healthy=Pairs.allowed(first.fp, second.fp, first.non_diseased, agreeing=agreeing),
        )

    def _positive_on(self, *pairs: str) -> Counts:
        tp, fp = (sum(getattr(group, pair) for pair in pairs) for group in (self.diseased, self.healthy))
        return Counts(tp=tp, fp=fp, fn=self.diseased.total - tp, tn=self.healthy.total - fp)

    @property
    def first(self) -> Counts:
        return self._positive_on("pp", "pn")

    @property
    def second(self) -> Counts:
        return self._positive_on("pp", "np")

    @property
    def both(self) -> Counts:
        return self._positive_on("pp")

    @property
    def either(self) -> Counts:
        return self._positive_on("pp", "pn", "np")


@dataclass(frozen=True, kw_only=True)
class Contrasts:
    sensitivity_difference: Estimate
    sensitivity_p: float
    specificity_difference: Estimate
    specificity_p: float
    ppv_ratio: Estimate
    ppv_p: float | None
    npv_ratio: Estimate
    npv_p: float | None
    lr_positive_ratio: Estimate
    lr_positive_p: float | None
    lr_negative_ratio: Estimate
    lr_negative_p: float | None


def contrasts(counts: PairedCounts, level: float) -> Contrasts:
    """Neither group may be empty. Nothing is ever added to a cell."""
    diseased, healthy = counts.diseased, counts.healthy
    ppv, npv, positive, negative = (_ratio(counts, measure, level) for measure in _FACTORS)
    return Contrasts(
        sensitivity_difference=tango(diseased.pn, diseased.np, diseased.total, level),
        sensitivity_p=mcnemar(diseased.pn, diseased.np),
        specificity_difference=tango(healthy.np, healthy.pn, healthy.total, level),
        specificity_p=mcnemar(healthy.np, healthy.pn),
        ppv_ratio=ppv[0],
        ppv_p=ppv[1],
        npv_ratio=npv[0],
        npv_p=npv[1],
        lr_positive_ratio=positive[0],
        lr_positive_p=positive[1],
        lr_negative_ratio=negative[0],
        lr_negative_p=negative[1],
    )


def tango(only_first: int, only_second: int, total: int, level: float) -> Estimate:
    """Tango's score interval (Stat Med 1998;17:891-908), from the patients whom only one test got right."""

    def lowest(b: int, c: int) -> float:
        observed = (b - c) / total

        def chi_squared(gap: float) -> float:
            true = observed - gap
            linear = (2 * total - b + c) * true - b - c
            root = math.sqrt(max(0.0, linear * linear + 8 * total * c * true * (1 - true)))
            variance = (root - linear) / (2 * total) + true * (1 - true)
            return total * gap * gap / variance if variance > 0 else math.inf

        return observed - crossing(chi_squared, critical_z(level) ** 2, observed + 1)

    interval = lowest(only_first, only_second), -lowest(only_second, only_first)
    return Estimate((only_first - only_second) / total, interval, "tango")


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p of McNemar's test (Psychometrika 1947;12:153-7): twice a tail of fair coin tosses."""
    fewer, tosses = min(only_first, only_second), only_first + only_second
    if tosses - 2 * fewer <= 1:
        return 1.0
    if tosses > _MOST_SUMMED:
        # Here the corrected normal tail is within 1e-7 of the sum, whose log-gammas begin to cancel.
        return two_sided_p((tosses - 2 * fewer - 1) / math.sqrt(tosses))
    ways = log_choose(tosses, fewer)
    term = tail = 1.0
    for heads in range(fewer, 0, -1):
        term *= heads / (tosses - heads + 1)
        tail += term
        if term < 1e-17:
            break
    return tail * math.exp(ways - (tosses - 1) * math.log(2))


def _ratio(counts: PairedCounts, measure: str, level: float) -> tuple[Estimate, float | None]:
    """The delta method on the log, over the eight cells, and its p value.

    For predictive values this is Moskowitz and Pepe (Clin Trials 2006;3:272-9). Fractions keep a zero variance zero.
    """
    factors = _FACTORS[measure]
    first, second = (
        {cells: sum(getattr(table, cell) for cell in cells) for cells in factors}
        for table in (counts.first, counts.second)
    )
    value = quotient(
        math.prod((first if power > 0 else second)[cells] for cells, power in factors.items()),
        math.prod((second if power > 0 else first)[cells] for cells, power in factors.items()),
    )
    if value is None:
        return Estimate.undefined("paired_log", "nothing_to_divide"), None
    if not 0 < value < math.inf:
        return Estimate(value, None, "paired_log", "zero_in_ratio"), None

    def slope(sums: dict[tuple[str, ...], int], cell: str) -> Fraction:
        return sum((Fraction(power, sums[cells]) for cells, power in factors.items() if cell in cells), Fraction())

    groups = (counts.diseased, {"p": "tp", "n": "fn"}), (counts.healthy, {"p": "fp", "n": "tn"})
    variance = sum(
        getattr(group, pair) * (slope(first, cell[pair[0]]) - slope(second, cell[pair[1]])) ** 2
        for group, cell in groups
        for pair in PAIRS
    )
    if not variance:
        return Estimate(value, None, "paired_log", "no_variation"), None
    erring = counts.diseased if measure in ("npv", "lr_negative") else counts.healthy
    if erring.pn + erring.np < _FEWEST_DISCORDANT:
        return Estimate(value, None, "paired_log", "few_disagreements"), None
    estimate = Estimate(value, around_log(value, float(variance), level), "paired_log")
    return estimate, two_sided_p(math.log(value) / math.sqrt(variance))
