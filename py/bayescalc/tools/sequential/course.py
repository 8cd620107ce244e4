"""One patient's way through a rule, and what each value of the next reading would lead to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.counts import bayes
from bayescalc.stats.counts.ratio import koopman
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.odds import quotient
from bayescalc.stats.sequential import sprt
from bayescalc.stats.sequential.sprt import CONTINUE, DISEASE, NO_DISEASE, VERDICTS, Bounds
from bayescalc.tools.sequential.design import Design, Rule

# In standard deviations.
_SHARP_DROP = 3


@dataclass(frozen=True)
class Zone:
    low: float
    high: float
    verdict: str


@dataclass(frozen=True, kw_only=True)
class Course:
    """Readings typed after the deciding one are not used. `probability` is of disease, given the verdict;
    there is none if the verdict is `contradicted` by those readings."""

    log_ratios: list[float]
    verdict: str
    contradicted: bool
    probability: Estimate | None
    next_reading: list[Zone]


def to_model(design: Design, readings: Sequence[float] | Floats) -> Floats:
    values = np.array(readings, dtype=float)
    return np.log(values) if design.logarithmic else values


def drops_sharply(design: Design, readings: Sequence[float | str]) -> bool:
    """Whether the last reading is far lower than the earlier ones lead to expect in either group. A high result
    typed in a larger unit can land just under a cohort's lowest, where the range alone would let it reassure."""
    values = to_model(design, list(map(float, readings)))
    return all(fit.deviation(values) < -_SHARP_DROP for fit in (design.groups.healthy, design.groups.diseased))


def zones(design: Design, bounds: Bounds, known: Sequence[float]) -> list[Zone]:
    """Over the values that raise no question, in the readings' own units. The ends are left open."""
    low, high = to_model(design, design.readings[len(known)].seen.plausible).tolist()
    found = sprt.zones(design.groups, bounds, to_model(design, known), (low, high))

    def measured(value: float) -> float:
        return float(np.exp(value)) if design.logarithmic and np.isfinite(value) else value

    return [Zone(measured(start), measured(end), VERDICTS[verdict]) for start, end, verdict in found]


def course_of(design: Design, rule: Rule, readings: Sequence[float], pretest: float | None, level: float) -> Course:
    verdict, log_ratios, probability, contradicted = CONTINUE, [], None, False
    if readings:
        paths = design.groups.paths(to_model(design, readings)[None, :])
        (verdict,), (stage,) = paths.decide(rule.bounds, design.groups.readings)
        log_ratios = paths.log_ratios[0, : stage + 1].tolist()
        contradicted = bool((paths.monotone[0, stage:] * paths.monotone[0, stage] < 0).any())
    if pretest and verdict in (DISEASE, NO_DISEASE) and not contradicted:
        probability = bayes.post_test(pretest, _ratio(rule, VERDICTS[verdict], level))
    following = zones(design, rule.bounds, readings) if verdict == CONTINUE else []
    return Course(
        log_ratios=log_ratios,
        verdict=VERDICTS[verdict],
        contradicted=contradicted,
        probability=probability,
        next_reading=following,
    )


def _ratio(rule: Rule, verdict: str, level: float) -> Estimate:
    """The verdict as a test result. Its counted ratio holds where the normal model's, far out, would not."""
    tally = rule.leave_one_out or rule.simulated
    groups = tally.diseased.share(verdict), tally.non_diseased.share(verdict)
    if (ratio := quotient(*(group.value for group in groups))) is None:
        return Estimate.undefined("koopman", "impossible_result")
    # A simulation's interval says nothing of real patients. It serves only to keep a zero count from passing for proof.
    is_counted = rule.leave_one_out or ratio in (0, math.inf)
    return Estimate(ratio, koopman(*groups, level) if is_counted else None, "koopman")
