"""From a pre-test probability, through each test, to a post-test probability."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bayescalc.core.notes import Note, note
from bayescalc.core.stages import Stages
from bayescalc.stats.counts import bayes, combination
from bayescalc.stats.estimate import Estimate
from bayescalc.tools.bedside import revision, several
from bayescalc.tools.bedside.inputs import Inputs
from bayescalc.tools.bedside.revision import Revision, Step
from bayescalc.tools.bedside.several import Comparison, Dependence, Rule


@dataclass(frozen=True, kw_only=True)
class Result(Revision):
    """`by_test` has a revision for each alternative. In a sequence it has one: for the first test with no result
    marked, or else the last. The fields of its first entry are the result's own too."""

    pretest: float
    post_test: Estimate | None
    by_test: list[Revision]
    steps: list[Step]
    alone: list[list[Step]]
    dependence: list[Dependence]
    all_positive: Rule | None
    any_positive: Rule | None
    comparison: Comparison | None
    notes: tuple[Note, ...]

    JSON_KEYS: ClassVar[str] = """
        current_test test_name earlier_tests post_test_positive post_test_negative before likelihood_ratios after
        coverage over_pretest_range natural_frequencies decision pretest post_test by_test steps alone dependence
        all_positive any_positive comparison
    """


def run(inputs: Inputs, stages: Stages) -> Result:
    tests, pretest, combined = inputs.tests, inputs.pretest, stages.recalling(bayes.combined)
    current = [next((test for test in tests if not test.result), tests[-1])] if inputs.in_sequence else tests
    by_test = [revision.revise(inputs, test, combined) for test in current]
    steps = list(revision.steps(pretest, tests, combined))
    binary = [test.rates for test in tests if test.rates]
    together = inputs.in_sequence and len(binary) == len(tests) > 1
    return Result(
        **vars(by_test[0]),
        pretest=pretest,
        post_test=steps[-1].probability if steps else None,
        by_test=by_test,
        steps=steps,
        alone=[revision.alone(pretest, test, combined) for test in tests] if len(tests) > 1 else [],
        dependence=list(several.dependence(pretest, *binary)) if together and len(tests) == 2 else [],
        all_positive=several.rule(combination.all_positive(binary)) if together else None,
        any_positive=several.rule(combination.any_positive(binary)) if together else None,
        comparison=several.compare(tests),
        notes=tuple(_notes(inputs, by_test)),
    )


def _notes(inputs: Inputs, by_test: Sequence[Revision]) -> Iterator[Note]:
    for test in inputs.tests:
        own = test.ratios
        if test.doubtful_rate:
            yield note("note.fraction_as_percent", number=test.number, rate=test.doubtful_rate)
        if own.get("positive", 1) < 1 < own.get("negative", 1):
            yield note("note.test_worse_than_chance", number=test.number)
        elif len(own) > 1 and (min(own.values()) > 1 or max(own.values()) < 1):
            yield note("note.ratios_on_one_side", number=test.number)
    if inputs.pretest in (0, 1):
        yield note("note.certain_prior")
    ratios = [ratio for each in by_test for ratio in each.overall_ratios.values()]
    unbounded = [ratio.value for ratio in ratios if ratio.value is not None and not ratio.interval]
    if any(value in (0, math.inf) for value in unbounded):
        yield note("note.perfect_without_size")
    elif unbounded:
        yield note("note.no_interval")
    if by_test[0].earlier_tests:
        yield note("note.independence")
