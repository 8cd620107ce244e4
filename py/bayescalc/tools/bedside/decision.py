"""Whether a test's result could change what is done."""

from collections.abc import Mapping
from dataclasses import dataclass

from bayescalc.stats import thresholds
from bayescalc.stats.estimate import Estimate, Interval
from bayescalc.tools.bedside.inputs import Inputs, Test


@dataclass(frozen=True, kw_only=True)
class Crossing:
    """From this pre-test probability upwards, `result` leaves the patient at or above `threshold`."""

    result: str
    threshold: float
    pretest: float


@dataclass(frozen=True, kw_only=True)
class Decision:
    """An action is "rule_out", "investigate", "withhold" or "treat"."""

    test_threshold: float | None
    treatment_threshold: float | None
    before: str
    after: Mapping[str, str]
    could_change: bool
    decisive_ranges: list[Interval]
    crossings: list[Crossing]
    uncertain: list[str]
    worth_testing: Interval | None


def decide(inputs: Inputs, test: Test, before: float, after: Mapping[str, Estimate]) -> Decision | None:
    lower, upper = inputs.test_threshold, inputs.treatment_threshold
    levels = sorted({level for level in (lower, upper) if level})
    if not levels:
        return None

    def action(probability: float) -> str:
        if upper and thresholds.reaches(probability, upper):
            return "treat"
        if not lower:
            return "withhold"
        return "investigate" if thresholds.reaches(probability, lower) else "rule_out"

    ratios = test.ratios
    actions = {key: action(estimate.value) for key, estimate in after.items() if estimate.value is not None}
    worth_testing = None
    if inputs.stakes and test.rates:
        worth_testing = thresholds.worth_testing(**vars(test.rates), **vars(inputs.stakes))
    return Decision(
        test_threshold=lower,
        treatment_threshold=upper,
        before=action(before),
        after=actions,
        could_change=any(chosen != action(before) for chosen in actions.values()),
        decisive_ranges=thresholds.decisive_ranges(levels, list(ratios.values())),
        crossings=[
            Crossing(result=key, threshold=level, pretest=thresholds.pre_test_reaching(level, ratio))
            for level in levels
            for key, ratio in ratios.items()
        ],
        uncertain=[key for key, estimate in after.items() if len(set(map(action, estimate.interval or ()))) > 1],
        worth_testing=worth_testing,
    )
