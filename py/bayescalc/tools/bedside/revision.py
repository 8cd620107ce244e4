"""What each result of one test would do to the patient's probability."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bayescalc.stats.counts import bayes, combination
from bayescalc.stats.counts.bayes import Coverage, Evidence
from bayescalc.stats.counts.thresholds import pre_test_reaching
from bayescalc.stats.estimate import Estimate, Interval
from bayescalc.tools.bedside.decision import Decision, decide
from bayescalc.tools.bedside.inputs import Inputs, Test

# The combined ratio of some results. Dragging changes the pre-test probability alone, so the caller keeps these.
Combine = Callable[[tuple[Evidence, ...]], Estimate]


@dataclass(frozen=True, kw_only=True)
class Step:
    """`coverage` is that of the probability's interval. The ratio's is the test's own."""

    test: int
    result: str
    likelihood_ratio: Estimate
    probability: Estimate
    coverage: Coverage


@dataclass(frozen=True, kw_only=True)
class Revision:
    """By the test numbered `current_test`. The marked results of `earlier_tests` are already in `before`."""

    current_test: int
    test_name: str
    earlier_tests: list[int]
    post_test_positive: Estimate | None
    post_test_negative: Estimate | None
    before: Estimate
    likelihood_ratios: Mapping[str, Estimate]
    after: Mapping[str, Estimate]
    coverage: Coverage
    over_pretest_range: Mapping[str, Interval]
    natural_frequencies: Mapping[str, int] | None
    decision: Decision | None
    # For the tables and figures. The ratios are from the patient's own pre-test probability.
    earlier_coverage: Coverage
    earlier_ratio: float | None
    overall_ratios: Mapping[str, Estimate]

    JSON_KEYS: ClassVar[str] = """
        current_test test_name earlier_tests post_test_positive post_test_negative before likelihood_ratios after
        coverage over_pretest_range natural_frequencies decision
    """

    def pretest_giving(self, before: float) -> float:
        return pre_test_reaching(before, self.earlier_ratio or 1.0) or before


def revise(inputs: Inputs, test: Test, combined: Combine) -> Revision:
    marked = {other.number: other.result.evidence for other in inputs.tests if other.result and other is not test}
    earlier = tuple(marked.values())
    so_far = combined(earlier)
    before = bayes.post_test(inputs.pretest, so_far)
    overall = {each.key: combined((*earlier, each.evidence)) for each in test.possibilities}
    after = {key: bayes.post_test(inputs.pretest, ratio) for key, ratio in overall.items()}
    frequencies = None
    if test.rates and before.value is not None:
        total, cells = combination.natural_frequencies(before.value, test.rates)
        frequencies = {"total": total, **cells}
    spans = {**overall, **({"marked": so_far} if earlier and not test.result else {})}
    return Revision(
        current_test=test.number,
        test_name=test.name,
        earlier_tests=list(marked),
        post_test_positive=after.get("positive"),
        post_test_negative=after.get("negative"),
        before=before,
        likelihood_ratios={each.key: combined((each.evidence,)) for each in test.possibilities},
        after=after,
        coverage=bayes.coverage_of([*earlier, test.possibilities[0].evidence]),
        over_pretest_range=_over_range(inputs.pretest_range, spans),
        natural_frequencies=frequencies,
        decision=decide(inputs, test, so_far.value, before.value, after),
        earlier_coverage=bayes.coverage_of(earlier),
        earlier_ratio=so_far.value,
        overall_ratios=overall,
    )


def steps(pretest: float, tests: Sequence[Test], combined: Combine) -> Iterator[Step]:
    so_far: tuple[Evidence, ...] = ()
    for test in tests:
        if test.result:
            so_far += (test.result.evidence,)
            yield _step(pretest, test, test.result.key, so_far, combined)


def alone(pretest: float, test: Test, combined: Combine) -> list[Step]:
    return [_step(pretest, test, each.key, (each.evidence,), combined) for each in test.possibilities]


def _step(pretest: float, test: Test, key: str, so_far: tuple[Evidence, ...], combined: Combine) -> Step:
    return Step(
        test=test.number,
        result=key,
        likelihood_ratio=combined(so_far[-1:]),
        probability=bayes.post_test(pretest, combined(so_far)),
        coverage=bayes.coverage_of(so_far),
    )


def _over_range(pretests: Interval | None, ratios: Mapping[str, Estimate]) -> dict[str, Interval]:
    """A plausible range is a judgement, not sampling error, so it is kept apart from the interval."""
    if not pretests:
        return {}
    spans = {key: bayes.revised_span(pretests, (r.value, r.value)) for key, r in ratios.items() if r.value is not None}
    return {key: span for key, span in spans.items() if span}
