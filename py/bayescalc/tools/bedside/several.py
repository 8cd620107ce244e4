"""Several tests at once: used together, or set against each other."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bayescalc.stats.counts import bayes, combination
from bayescalc.stats.counts.bayes import Evidence
from bayescalc.stats.counts.combination import Rates
from bayescalc.stats.estimate import Interval
from bayescalc.tools.bedside.inputs import Test


@dataclass(frozen=True, kw_only=True)
class Dependence:
    """The post-test probability of one pair of results, and how far dependence could move it."""

    results: tuple[str, str]
    independent: float | None
    if_agreeing: Interval | None
    at_most: Interval | None


@dataclass(frozen=True, kw_only=True)
class Rule:
    sensitivity: float
    specificity: float
    lr_positive: float | None
    lr_negative: float | None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Tests by number. `better` holds each pair in which the first outdoes the second; `left_out` have one ratio."""

    rules_in: list[int]
    rules_out: list[int]
    better: list[tuple[int, int]]
    left_out: list[int]


def dependence(pretest: float, first: Rates, second: Rates) -> Iterator[Dependence]:
    for a, b in itertools.product((True, False), repeat=2):
        independent = bayes.combined([Evidence(first.ratio(positive=a)), Evidence(second.ratio(positive=b))])
        spans = (
            combination.ratio_under_dependence(first, second, (a, b), only_agreeing=only) for only in (True, False)
        )
        agreeing, at_most = (span and bayes.revised_span((pretest, pretest), span) for span in spans)
        yield Dependence(
            results=("positive" if a else "negative", "positive" if b else "negative"),
            independent=bayes.post_test(pretest, independent).value,
            if_agreeing=agreeing,
            at_most=at_most,
        )


def rule(rates: Rates) -> Rule:
    return Rule(**vars(rates), lr_positive=rates.ratio(positive=True), lr_negative=rates.ratio(positive=False))


def compare(tests: Sequence[Test]) -> Comparison | None:
    """Each test by its strongest result either way, however many results it has."""
    ratios = {test.number: test.ratios.values() for test in tests}
    pairs = {number: (max(own), min(own)) for number, own in ratios.items() if len(own) > 1}
    if len(pairs) < 2:
        return None
    numbers = list(pairs)
    rules_in, rules_out = combination.best_by_ratios(list(pairs.values()))
    return Comparison(
        rules_in=[numbers[index] for index in rules_in],
        rules_out=[numbers[index] for index in rules_out],
        better=[(a, b) for a, b in itertools.permutations(pairs, 2) if combination.outdoes(pairs[a], pairs[b])],
        left_out=[number for number in ratios if number not in pairs],
    )
