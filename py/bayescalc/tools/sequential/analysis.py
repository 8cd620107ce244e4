"""From a cohort or typed figures to a stopping rule, its savings, and its verdict on one patient."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bayescalc.cohort import LeftOut
from bayescalc.memory import once
from bayescalc.notes import Note, note
from bayescalc.stats import sequential
from bayescalc.stats.arrays import Floats
from bayescalc.stats.job import Job
from bayescalc.stats.sequential import CONTINUE, VERDICTS, Bounds
from bayescalc.tools.sequential.design import (
    Design,
    Evaluation,
    Historical,
    Normality,
    Rule,
    cohort_design,
    rule_of,
    typed_design,
)
from bayescalc.tools.sequential.inputs import Inputs, Sample, read

__all__ = ["read", "run"]


@dataclass(frozen=True)
class Zone:
    low: float
    high: float
    verdict: str


@dataclass(frozen=True, kw_only=True)
class Saving:
    samples: float
    share: float
    minutes: float
    yearly_cost: float


@dataclass(frozen=True, kw_only=True)
class Course:
    """One patient so far. Readings typed after the deciding one are not used."""

    log_ratios: list[float]
    verdict: str
    next_reading: list[Zone]


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    bounds: Bounds
    targets_reachable: bool | None
    first_reading: list[Zone]
    leave_one_out: Evaluation | None
    apparent: Evaluation | None
    split: Evaluation | None
    simulated: Evaluation
    savings: dict[str, Saving]
    nddg: Historical | None
    normality: list[Normality]
    patient: Course
    left_out: list[LeftOut]
    design: Design = field(repr=False)
    rule: Rule = field(repr=False)
    notes: tuple[Note, ...]

    @property
    def headline(self) -> Evaluation:
        return self.leave_one_out or self.simulated


def run(inputs: Inputs) -> Job[Result]:
    if isinstance(inputs.source, Sample):
        assert inputs.sheet
        design = cohort_design(inputs.sheet, inputs.source, inputs.model)
    else:
        design = typed_design(inputs.source, inputs.model)
    rule = yield from rule_of(design, inputs.targets, inputs.level / 100)
    headline = rule.leave_one_out or rule.simulated
    usual = {"every_reading": float(len(inputs.names))} | (
        {"nddg": design.nddg.mean_samples(rule.prevalence)} if design.nddg else {}
    )
    costs = {"sample_cost": inputs.sample_cost, "tests_per_year": inputs.tests_per_year, "minutes": inputs.minutes}
    return Result(
        bounds=rule.bounds,
        targets_reachable=rule.reachable,
        first_reading=once(rule, (), lambda: zones(design, rule.bounds, ())),
        leave_one_out=rule.leave_one_out,
        apparent=rule.apparent,
        split=rule.split,
        simulated=rule.simulated,
        savings={name: saving(samples, headline.mean_samples, **costs) for name, samples in usual.items()},
        nddg=design.nddg,
        normality=design.normality,
        patient=_course(design, rule.bounds, inputs.patient),
        left_out=design.left_out,
        design=design,
        rule=rule,
        notes=(*_alien_readings(inputs, design), *_notes(inputs, rule, headline), *design.notes),
    )


def saving(
    usual: float, sequential_samples: float, *, sample_cost: float, tests_per_year: float, minutes: float
) -> Saving:
    fewer = usual - sequential_samples
    return Saving(
        samples=fewer, share=fewer / usual, minutes=fewer * minutes, yearly_cost=fewer * sample_cost * tests_per_year
    )


def to_model(design: Design, readings: Sequence[float] | Floats) -> Floats:
    values = np.array(readings, dtype=float)
    return np.log(values) if design.model.logarithmic else values


def zones(design: Design, bounds: Bounds, known: Sequence[float]) -> list[Zone]:
    """What each value of the next reading would lead to, in the readings' own units."""
    low, high = design.groups.span(len(known), 8)
    never_negative = not design.model.logarithmic and design.groups.span(len(known), 2)[0] > 0
    found = sequential.zones(
        design.groups, bounds, to_model(design, known), (max(low, 0) if never_negative else low, high)
    )

    def measured(value: float) -> float:
        return float(np.exp(min(value, 700))) if design.model.logarithmic and np.isfinite(value) else value

    return [Zone(measured(start), measured(end), VERDICTS[verdict]) for start, end, verdict in found]


def _course(design: Design, bounds: Bounds, readings: Sequence[float]) -> Course:
    verdict, log_ratios = CONTINUE, []
    if readings:
        paths = design.groups.paths(to_model(design, readings)[None, :])
        (verdict,), (stage,) = paths.decide(bounds, design.groups.readings)
        log_ratios = paths.log_ratios[0, : stage + 1].tolist()
    following = zones(design, bounds, readings) if verdict == CONTINUE else []
    return Course(log_ratios=log_ratios, verdict=VERDICTS[verdict], next_reading=following)


def _alien_readings(inputs: Inputs, design: Design) -> Iterator[Note]:
    alien = sequential.are_alien(to_model(design, inputs.patient), *design.groups.moments(len(inputs.patient)))
    if alien.any():
        yield note("note.far_outside", names=", ".join(inputs.names[index] for index in np.flatnonzero(alien)))


def _notes(inputs: Inputs, rule: Rule, headline: Evaluation) -> Iterator[Note]:
    targets = inputs.targets
    if rule.reachable is False:
        yield note("note.targets_unreachable")
    elif not targets.bounds and (
        (headline.miss_rate.value or 0) > targets.miss_rate * 1.1
        or (headline.false_alarm_rate.value or 0) > targets.false_alarm_rate * 1.1
    ):
        yield note("note.tuned_targets_missed" if targets.tuned else "note.targets_missed")
    if headline.outside_diseased or headline.outside_non_diseased:
        diseased = headline.outside_diseased / (headline.outside_diseased + headline.tp + headline.fn)
        others = headline.outside_non_diseased / (headline.outside_non_diseased + headline.fp + headline.tn)
        yield note("note.ended_outside", diseased=diseased, others=others)
    if rule.leave_one_out and not rule.split:
        yield note("note.no_split")
