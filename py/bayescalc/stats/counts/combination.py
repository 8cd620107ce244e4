"""Two or more tests used together, or set against each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bayescalc.stats.estimate import Interval
from bayescalc.stats.odds import quotient


@dataclass(frozen=True)
class Rates:
    sensitivity: float
    specificity: float

    def chances(self, *, positive: bool) -> tuple[float, float]:
        """Of this result, with the disease and without."""
        return (self.sensitivity, 1 - self.specificity) if positive else (1 - self.sensitivity, self.specificity)

    def ratio(self, *, positive: bool) -> float | None:
        return quotient(*self.chances(positive=positive))


def all_positive(tests: Sequence[Rates]) -> Rates:
    """The rule "positive if every test is", under conditional independence."""
    return Rates(math.prod(t.sensitivity for t in tests), 1 - math.prod(1 - t.specificity for t in tests))


def any_positive(tests: Sequence[Rates]) -> Rates:
    return Rates(1 - math.prod(1 - t.sensitivity for t in tests), math.prod(t.specificity for t in tests))


def joint_chance(first: float, second: float) -> Interval:
    """Fréchet's bounds on the chance of two events, whatever their dependence."""
    return max(0.0, first + second - 1), min(first, second)


def ratio_under_dependence(
    first: Rates, second: Rates, results: tuple[bool, bool], *, only_agreeing: bool
) -> Interval | None:
    """The likelihood ratios that a pair of results can have. None if the pair cannot occur.

    `only_agreeing` keeps to tests that agree at least as often as independent ones would, in each group.
    """
    groups = []
    for a, b in zip(first.chances(positive=results[0]), second.chances(positive=results[1]), strict=True):
        low, high = joint_chance(a, b)
        if only_agreeing:
            low, high = (a * b, high) if results[0] == results[1] else (low, a * b)
        groups.append((low, high))
    diseased, non_diseased = groups
    corners = (quotient(a, b) for a in diseased for b in non_diseased)
    ratios = [ratio for ratio in corners if ratio is not None]
    return (min(ratios), max(ratios)) if ratios else None


def best_by_ratios(ratios: Sequence[tuple[float, float]]) -> tuple[list[int], list[int]]:
    """Given each test's highest and lowest ratio: which rule in best, and which rule out best, ties included.

    By Polansky and Lamb's rule a test is simply better only if it is in both lists.
    """
    highest, lowest = max(pair[0] for pair in ratios), min(pair[1] for pair in ratios)
    return (
        [index for index, pair in enumerate(ratios) if math.isclose(pair[0], highest)],
        [index for index, pair in enumerate(ratios) if math.isclose(pair[1], lowest)],
    )


def outdoes(first: tuple[float, float], second: tuple[float, float]) -> bool:
    """Whether `first` is better than `second` on one ratio and no worse on the other."""
    rules_in, rules_out = best_by_ratios([first, second])
    return 0 in rules_in and 0 in rules_out and not (1 in rules_in and 1 in rules_out)


def natural_frequencies(pre_test: float, test: Rates) -> tuple[int, dict[str, int]]:
    """A round number of patients, large enough that no possible cell rounds to nobody, and its four cells."""
    shares = [pre_test * chance for chance in (test.sensitivity, 1 - test.sensitivity)]
    shares += [(1 - pre_test) * chance for chance in (test.specificity, 1 - test.specificity)]
    smallest = min(share for share in shares if share)
    total = 10 ** min(12, max(3, math.ceil(-math.log10(smallest) - 1e-9)))
    diseased = math.floor(total * pre_test + 0.5)
    tp = math.floor(diseased * test.sensitivity + 0.5)
    tn = math.floor((total - diseased) * test.specificity + 0.5)
    return total, {"tp": tp, "fp": total - diseased - tn, "fn": diseased - tp, "tn": tn}
