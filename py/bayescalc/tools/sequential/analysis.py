"""From a cohort, typed figures or a saved rule to its errors, its savings, and its verdict on one patient."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from bayescalc import columns, parsing
from bayescalc.case import CONFIRMED, PATIENT
from bayescalc.cohort import LeftOut
from bayescalc.fields import Form
from bayescalc.memory import once
from bayescalc.notes import Note, note
from bayescalc.patient import Measure, Patient, read_patient, read_unit
from bayescalc.stats.job import Job
from bayescalc.stats.sequential import Bounds
from bayescalc.tools.sequential import inputs as reading
from bayescalc.tools.sequential.course import Course, Zone, course_of, drops_sharply, zones
from bayescalc.tools.sequential.design import (
    Design,
    Historical,
    Normality,
    Rule,
    cohort_design,
    reopened,
    rule_of,
    typed_design,
)
from bayescalc.tools.sequential.evaluation import Evaluation
from bayescalc.tools.sequential.inputs import Aim, Sample
from bayescalc.tools.sequential.saved import MOST_READINGS, Reading, SavedRule, Targets

PRETEST = f"{PATIENT}pretest"
READING_KEYS = tuple(f"{PATIENT}{number}" for number in range(1, MOST_READINGS + 1))


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """`plan` is what to make a rule for, or a rule that was saved. `readings` are the design's, with their unit."""

    name: str
    synthetic: bool
    sample: Sample | None
    design: Design
    plan: Aim | SavedRule
    readings: tuple[Reading, ...]
    measures: tuple[Measure, ...]
    prevalence: float
    level: int
    sample_cost: float
    tests_per_year: int
    minutes: float
    patient: Patient
    pretest: float | None


@dataclass(frozen=True, kw_only=True)
class Saving:
    samples: float
    share: float
    minutes: float
    yearly_cost: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    name: str
    readings: tuple[Reading, ...]
    bounds: Bounds
    bounds_origin: str
    targets: Targets | None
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
    rule: Rule = field(repr=False)
    notes: tuple[Note, ...] = ()

    @property
    def headline(self) -> Evaluation:
        return self.leave_one_out or self.simulated


# The same object for the same text, so that what is remembered for it is found again.
_saved_rule = lru_cache(maxsize=1)(SavedRule.parse)


def read(form: Form) -> Inputs:
    form.allow([PRETEST, *(prefix + key for key in READING_KEYS for prefix in ("", CONFIRMED))])
    saved = form.optional("rule", _saved_rule, None, longest=50_000)
    form.parsed.pop("rule", None)
    form.check()
    if saved:
        name, unit, sample, design = saved.name, "", None, reopened(saved)[0]
        plan: Aim | SavedRule = saved
    else:
        name, plan = form.text("name"), reading.read_aim(form)
        form.allow(("unit", "prevalence", "level", "sample_cost", "tests_per_year", "minutes"))
        sample, design = _design(form)
        units = {each.unit for each in design.readings}
        unit = read_unit(form, "unit", units.pop() if len(units) == 1 else "")
    readings = tuple(replace(each, unit=unit or each.unit) for each in design.readings)
    measures = tuple(
        Measure(key=key, name=each.name, unit=each.unit, seen=each.seen, logarithmic=design.logarithmic)
        for key, each in zip(READING_KEYS, readings, strict=False)
    )
    prevalence = form.optional("prevalence", parsing.threshold, None)
    usual = saved.prevalence if saved else 0.5 if design.diseased is None else float(design.diseased.mean())
    # With typed figures the prevalence may be an old cohort's, which is not this patient's.
    with form.apart():
        pretest = form.optional(PRETEST, parsing.threshold, prevalence if saved or sample else None)
    return Inputs(
        name=name,
        synthetic=saved.synthetic if saved else bool(sample and form.has("data")),
        sample=sample,
        design=design,
        plan=plan,
        readings=readings,
        measures=measures,
        prevalence=prevalence or usual,
        level=form.level(),
        sample_cost=form.optional("sample_cost", parsing.non_negative, 5.25),
        tests_per_year=form.optional("tests_per_year", parsing.count, 2000),
        minutes=form.optional("minutes", parsing.non_negative, 30.0),
        patient=_patient(form, design, measures),
        pretest=None if PRETEST in form.problems else pretest,
    )


def _design(form: Form) -> tuple[Sample | None, Design]:
    """Fitted while reading, since the patient's values are read against the cohort's."""
    model, source = reading.read_model(form), reading.read_source(form)
    if isinstance(source, Sample):
        form.check()
        return source, cohort_design(columns.sheet_in(form), source, model)
    names = reading.read_names(form, source.readings)
    form.check()
    return None, typed_design(source, names, model)


def _patient(form: Form, design: Design, measures: tuple[Measure, ...]) -> Patient:
    last = max((place for place, each in enumerate(measures) if form.has(each.key)), default=0)
    with form.apart():
        for each in measures[:last]:
            if not form.has(each.key):
                form.reject(each.key, note("error.reading_skipped"))
    return read_patient(form, measures, partial(drops_sharply, design))


def run(inputs: Inputs) -> Job[Result]:
    design, plan, level = inputs.design, inputs.plan, inputs.level / 100
    if isinstance(plan, SavedRule):
        rule, targets = reopened(plan)[1], plan.targets
    else:
        rule = yield from rule_of(design, plan, inputs.prevalence)
        targets = plan.goal if isinstance(plan.goal, Targets) else None
    simulated = rule.simulated.evaluation(inputs.prevalence, level)
    leave_one_out, apparent, split = (
        tally.evaluation(inputs.prevalence, level) if tally else None
        for tally in (rule.leave_one_out, rule.apparent, rule.split)
    )
    usual = {"every_reading": float(len(inputs.readings))}
    if design.nddg:
        usual["nddg"] = design.nddg.mean_samples(inputs.prevalence)
    costs = {"sample_cost": inputs.sample_cost, "tests_per_year": inputs.tests_per_year, "minutes": inputs.minutes}
    taken = (leave_one_out or simulated).mean_samples
    result = Result(
        name=inputs.name,
        readings=inputs.readings,
        bounds=rule.bounds,
        bounds_origin=rule.origin,
        targets=targets,
        targets_reachable=rule.reachable,
        first_reading=once(rule, (), lambda: zones(design, rule.bounds, ())),
        leave_one_out=leave_one_out,
        apparent=apparent,
        split=split,
        simulated=simulated,
        savings={name: saving(samples, taken, **costs) for name, samples in usual.items()},
        nddg=design.nddg,
        normality=design.normality,
        patient=course_of(design, rule, list(map(float, inputs.patient.values.values())), inputs.pretest, level),
        left_out=design.left_out,
        rule=rule,
    )
    return replace(result, notes=(*inputs.patient.cautions, *_notes(inputs, result), *design.notes))


def saving(
    usual: float, sequential_samples: float, *, sample_cost: float, tests_per_year: float, minutes: float
) -> Saving:
    fewer = usual - sequential_samples
    return Saving(
        samples=fewer, share=fewer / usual, minutes=fewer * minutes, yearly_cost=fewer * sample_cost * tests_per_year
    )


def to_save(inputs: Inputs, result: Result) -> SavedRule:
    return SavedRule(
        name=inputs.name,
        event=inputs.design.event,
        synthetic=inputs.synthetic,
        readings=inputs.readings,
        groups=inputs.design.groups,
        logarithmic=inputs.design.logarithmic,
        bounds=result.bounds,
        origin=result.bounds_origin,
        targets=result.targets,
        prevalence=inputs.prevalence,
        leave_one_out=result.rule.leave_one_out,
    )


def _notes(inputs: Inputs, result: Result) -> Iterator[Note]:
    targets, headline = result.targets, result.headline

    def exceeds(margin: float) -> bool:
        return bool(targets) and any(
            getattr(headline, key).value > getattr(targets, key) * margin for key in reading.TARGETS
        )

    if result.patient.contradicted:
        yield note("caution.contradicted")
    if not result.leave_one_out:
        yield note("note.simulated_only")
    if result.targets_reachable is False:
        expected = {"missed": result.simulated.miss_rate.value, "alarms": result.simulated.false_alarm_rate.value}
        yield note("note.targets_unreachable") if exceeds(1) else note("note.targets_met_by_chance", **expected)
    elif exceeds(1.1) and isinstance(inputs.plan, Aim):
        yield note("note.tuned_targets_missed" if inputs.plan.tuned else "note.targets_missed")
    if inputs.synthetic and not inputs.sample:
        yield note("note.synthetic")
    if not all(each.seen.observed for each in inputs.readings):
        yield note("note.ranges_unknown")
    if result.apparent and not result.split:
        yield note("note.no_split")
