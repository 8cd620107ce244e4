"""From a pre-test probability, through each test, to a post-test probability."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bayescalc.notes import Note, note
from bayescalc.stats import bayes, combination
from bayescalc.stats.bayes import Evidence
from bayescalc.stats.combination import Rates
from bayescalc.stats.estimate import Estimate, Interval
from bayescalc.stats.thresholds import pre_test_reaching
from bayescalc.tools.bedside.decision import Decision, decide
from bayescalc.tools.bedside.inputs import Inputs, Test, read

__all__ = ["read", "run"]


@dataclass(frozen=True, kw_only=True)
class Step:
    test: int
    result: str
    likelihood_ratio: Estimate
    probability: Estimate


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
    """Tests by number. `better` holds each pair in which the first outdoes the second."""

    rules_in: list[int]
    rules_out: list[int]
    better: list[tuple[int, int]]


@dataclass(frozen=True, kw_only=True)
class Result:
    """`current_test` is the first one with no result marked, or else the last. `before`, `likelihood_ratios`
    and `after` are its own, and every other marked result is already in `before`."""

    pretest: float
    post_test_positive: Estimate | None
    post_test_negative: Estimate | None
    post_test: Estimate | None
    current_test: int
    before: Estimate
    likelihood_ratios: Mapping[str, Estimate]
    after: Mapping[str, Estimate]
    over_pretest_range: Mapping[str, Interval]
    steps: list[Step]
    alone: list[list[Step]]
    natural_frequencies: Mapping[str, int] | None
    dependence: list[Dependence]
    all_positive: Rule | None
    any_positive: Rule | None
    comparison: Comparison | None
    decision: Decision | None
    # From the patient's own pre-test probability, for the figures.
    overall_ratios: Mapping[str, Estimate] = field(repr=False)
    earlier_ratio: float | None = field(repr=False)
    notes: tuple[Note, ...]

    def pretest_giving(self, before: float) -> float:
        return pre_test_reaching(before, self.earlier_ratio or 1.0) or before


def run(inputs: Inputs) -> Result:
    tests, pretest = inputs.tests, inputs.pretest
    chain = tests if inputs.in_sequence else tests[:1]
    current = next((test for test in chain if not test.result), chain[-1])
    others = tuple(test.result.evidence for test in chain if test.result and test is not current)
    before = bayes.post_test(pretest, _ratio(others))
    overall = {each.key: _ratio((*others, each.evidence)) for each in current.possibilities}
    after = {key: bayes.post_test(pretest, ratio) for key, ratio in overall.items()}
    steps = list(_steps(pretest, chain))
    binary = [test.rates for test in tests if test.rates]
    together = inputs.in_sequence and len(binary) == len(tests) > 1
    frequencies = None
    if current.rates and before.value is not None:
        total, cells = combination.natural_frequencies(before.value, current.rates)
        frequencies = {"total": total, **cells}
    spans = {**overall, **({"marked": _ratio(others)} if others and not current.result else {})}
    return Result(
        pretest=pretest,
        post_test_positive=after.get("positive"),
        post_test_negative=after.get("negative"),
        post_test=steps[-1].probability if steps else None,
        current_test=current.number,
        before=before,
        likelihood_ratios={each.key: _ratio((each.evidence,)) for each in current.possibilities},
        after=after,
        over_pretest_range=_over_range(inputs.pretest_range, spans),
        steps=steps,
        alone=[_alone(pretest, test) for test in tests] if len(tests) > 1 else [],
        natural_frequencies=frequencies,
        dependence=list(_dependence(pretest, *binary)) if together and len(tests) == 2 else [],
        all_positive=_rule(combination.all_positive(binary)) if together else None,
        any_positive=_rule(combination.any_positive(binary)) if together else None,
        comparison=_compare(tests),
        decision=None if before.value is None else decide(inputs, current, before.value, after),
        overall_ratios=overall,
        earlier_ratio=_ratio(others).value,
        notes=tuple(_notes(inputs, [*overall.values()], len(others))),
    )


# Dragging changes the pre-test probability alone, so the intervals need not be solved again.
_ratio = lru_cache(maxsize=256)(bayes.combined)


def _step(pretest: float, test: Test, key: str, so_far: tuple[Evidence, ...]) -> Step:
    probability = bayes.post_test(pretest, _ratio(so_far))
    return Step(test=test.number, result=key, likelihood_ratio=_ratio(so_far[-1:]), probability=probability)


def _steps(pretest: float, tests: Sequence[Test]) -> Iterator[Step]:
    so_far: tuple[Evidence, ...] = ()
    for test in tests:
        if test.result:
            so_far += (test.result.evidence,)
            yield _step(pretest, test, test.result.key, so_far)


def _alone(pretest: float, test: Test) -> list[Step]:
    return [_step(pretest, test, each.key, (each.evidence,)) for each in test.possibilities]


def _revised(pretests: Interval, ratios: Interval | None) -> Interval | None:
    if ratios is None:
        return None
    low, high = map(bayes.revised, pretests, ratios)
    return None if low is None or high is None else (low, high)


def _over_range(pretests: Interval | None, ratios: Mapping[str, Estimate]) -> dict[str, Interval]:
    """A plausible range is a judgement, not sampling error, so it is kept apart from the interval."""
    if not pretests:
        return {}
    spans = {key: _revised(pretests, (r.value, r.value)) for key, r in ratios.items() if r.value is not None}
    return {key: span for key, span in spans.items() if span}


def _dependence(pretest: float, first: Rates, second: Rates) -> Iterator[Dependence]:
    for a, b in itertools.product((True, False), repeat=2):
        independent = bayes.combined([Evidence(first.ratio(positive=a)), Evidence(second.ratio(positive=b))])
        agreeing, at_most = (
            _revised((pretest, pretest), combination.ratio_under_dependence(first, second, (a, b), only_agreeing=only))
            for only in (True, False)
        )
        yield Dependence(
            results=("positive" if a else "negative", "positive" if b else "negative"),
            independent=bayes.post_test(pretest, independent).value,
            if_agreeing=agreeing,
            at_most=at_most,
        )


def _rule(rates: Rates) -> Rule:
    return Rule(**vars(rates), lr_positive=rates.ratio(positive=True), lr_negative=rates.ratio(positive=False))


def _compare(tests: Sequence[Test]) -> Comparison | None:
    ratios = {test.number: test.ratios for test in tests}
    pairs = {n: (r["positive"], r["negative"]) for n, r in ratios.items() if r.keys() == {"positive", "negative"}}
    if len(pairs) < 2:
        return None
    numbers = list(pairs)
    rules_in, rules_out = combination.best_by_ratios(list(pairs.values()))
    return Comparison(
        rules_in=[numbers[index] for index in rules_in],
        rules_out=[numbers[index] for index in rules_out],
        better=[(a, b) for a, b in itertools.permutations(pairs, 2) if combination.outdoes(pairs[a], pairs[b])],
    )


def _notes(inputs: Inputs, ratios: Sequence[Estimate], earlier_results: int) -> Iterator[Note]:
    for test in inputs.tests:
        own = test.ratios
        if test.rates and 0 < max(test.rates.sensitivity, test.rates.specificity) <= 0.01:
            yield note("note.fraction_as_percent", sensitivity=test.rates.sensitivity)
        elif own.get("positive", 1) < 1 < own.get("negative", 1):
            yield note("note.test_worse_than_chance", number=test.number)
        elif len(own) > 1 and (min(own.values()) > 1 or max(own.values()) < 1):
            yield note("note.ratios_on_one_side", number=test.number)
    if inputs.pretest in (0, 1):
        yield note("note.certain_prior")
    unbounded = [ratio.value for ratio in ratios if ratio.value is not None and not ratio.interval]
    if any(value in (0, float("inf")) for value in unbounded):
        yield note("note.perfect_without_size")
    elif unbounded:
        yield note("note.no_interval")
    if earlier_results:
        yield note("note.independence")
