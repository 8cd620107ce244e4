"""Fitting a rule and counting what it really does. Both are remembered while a patient's readings are typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bayescalc.cohort import LeftOut, Sieve
from bayescalc.memory import remembered, remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import gaussian, nddg, sequential, sequential_tuning
from bayescalc.stats.arrays import Flags, Floats, two_thirds
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.gaussian import Singular
from bayescalc.stats.job import Job
from bayescalc.stats.proportion import Proportion, share
from bayescalc.stats.sequential import DISEASE, NO_DISEASE, OUTSIDE, Bounds, Groups, Paths
from bayescalc.tabular import Sheet
from bayescalc.tools.sequential.inputs import Model, Sample, Targets


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Patients who end outside the model's range are in no cell, but are in the rates' denominators."""

    tp: int
    fp: int
    fn: int
    tn: int
    outside_diseased: int
    outside_non_diseased: int
    miss_rate: Estimate
    false_alarm_rate: Estimate
    mean_samples: float
    stopped_at: list[int]


@dataclass(frozen=True, kw_only=True)
class Normality:
    reading: str
    diseased: bool
    skewness: float
    excess_kurtosis: float
    p_value: float


@dataclass(frozen=True, kw_only=True)
class Historical:
    fasting: str
    samples_diseased: float
    samples_non_diseased: float
    disease_not_called_diabetic: float | None
    healthy_not_called_normal: float | None

    def mean_samples(self, prevalence: float) -> float:
        return prevalence * self.samples_diseased + (1 - prevalence) * self.samples_non_diseased


@dataclass(frozen=True, kw_only=True, eq=False)
class Design:
    groups: Groups
    model: Model
    rows: Floats | None = None
    diseased: Flags | None = None
    normality: list[Normality] = field(default_factory=list)
    nddg: Historical | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    """`reachable` is None unless tuning was asked for."""

    bounds: Bounds
    reachable: bool | None
    prevalence: float
    simulated: Evaluation
    leave_one_out: Evaluation | None = None
    apparent: Evaluation | None = None
    split: Evaluation | None = None


def _modelled(groups: Groups, model: Model) -> Groups:
    return groups.with_independent_baseline() if model.independent_baseline else groups


@remembered
def typed_design(groups: Groups, model: Model) -> Design:
    return Design(groups=_modelled(groups, model), model=model)


@remembered
def cohort_design(sheet: Sheet, sample: Sample, model: Model) -> Design:
    sieve = Sieve(sheet, sample.selection.decimal_mark)
    numbers = [sieve.numbers(name, "readings") for name in sample.readings]
    diseased = sieve.patients(sample.selection, fewest=len(numbers) + 3)
    measured, notes = np.column_stack([each.values[sieve.kept] for each in numbers]), sieve.notes
    for name, each, values in zip(sample.readings, numbers, measured.T, strict=True):
        if censored := int(np.count_nonzero(each.bounds[sieve.kept])):
            notes.append(note("note.censored_reading", column=name, count=censored))
        if model.logarithmic and values.min() <= 0:
            line = int(sheet.lines[sieve.kept][np.argmax(values <= 0)])
            raise BadInput({"scale": note("error.no_logarithm", column=name, line=line)})
    rows = np.log(measured) if model.logarithmic else measured
    groups = Groups.fit(rows, diseased)
    try:
        _ = groups.healthy.root, groups.diseased.root
    except Singular as error:
        raise BadInput({"readings": note("error.singular", column=sample.readings[error.reading])}) from None
    normality = list(_normality(rows, diseased, sample.readings))
    if min(check.p_value for check in normality) < 0.05 / len(normality):
        notes.append(note("note.not_normal"))
    return Design(
        groups=_modelled(groups, model),
        model=model,
        rows=rows,
        diseased=diseased,
        normality=normality,
        nddg=None if sample.glucose == "none" else _historical(sieve, sample, diseased),
        left_out=sieve.left_out,
        notes=notes,
    )


def _normality(rows: Floats, diseased: Flags, names: Sequence[str]) -> Iterator[Normality]:
    for group in (True, False):
        for name, values in zip(names, rows[diseased == group].T, strict=True):
            skewness, kurtosis, p_value = gaussian.shape(values)
            yield Normality(reading=name, diseased=group, skewness=skewness, excess_kurtosis=kurtosis, p_value=p_value)


def _historical(sieve: Sieve, sample: Sample, diseased: Flags) -> Historical:
    """With fewer than the five readings, the first is taken as the fasting one, and only samples are counted."""
    names = sample.glucose_readings or sample.readings[: nddg.READINGS if len(sample.readings) == nddg.READINGS else 1]
    own = Sieve(sieve.sheet, sample.selection.decimal_mark, among=sieve.kept)
    rows = np.column_stack([own.numbers(name, "glucose_readings").values for name in names])[own.kept]
    status = diseased[own.kept[sieve.kept]]
    if not 0 < status.sum() < len(status):
        raise BadInput({"glucose_readings": note("error.no_usable_rows")})
    if (sample.glucose == "mg_dl") != (np.median(rows[:, 0]) > 30):
        raise BadInput({"glucose": note("error.wrong_unit", median=float(np.median(rows[:, 0])))})
    missed = alarmed = None
    if len(names) == nddg.READINGS:
        diabetic, normal = nddg.classify(rows, sample.glucose)
        missed, alarmed = float(np.mean(~diabetic[status])), float(np.mean(~normal[~status]))
    samples = nddg.samples(rows[:, 0], sample.glucose)
    return Historical(
        fasting=names[0],
        samples_diseased=float(samples[status].mean()),
        samples_non_diseased=float(samples[~status].mean()),
        disease_not_called_diabetic=missed,
        healthy_not_called_normal=alarmed,
    )


@remembered_job
def rule_of(design: Design, targets: Targets, level: float) -> Job[Rule]:
    groups, rows, diseased = design.groups, design.rows, design.diseased
    prevalence = targets.prevalence or (0.5 if diseased is None else float(diseased.mean()))
    rates = {"miss_rate": targets.miss_rate, "false_alarm_rate": targets.false_alarm_rate}
    tuned = (
        (yield from sequential_tuning.tune(groups, **rates, prevalence=prevalence, seed=targets.seed))
        if targets.tuned
        else None
    )
    bounds = tuned or targets.bounds or Bounds.wald(**rates)

    def evaluated(paths: Paths, status: Flags, weight: float | None = targets.prevalence) -> Evaluation:
        return _evaluate(paths, status, bounds, level, weight)

    # Other patients than those that the bounds were tuned on.
    both = sequential_tuning.simulate(groups, targets.seed + 1)
    joined = Paths(*(np.concatenate([getattr(part, name) for part in both]) for name in vars(both[0])))
    evaluations = {"simulated": evaluated(joined, np.repeat([False, True], sequential_tuning.SIMULATED), prevalence)}
    yield 0.95
    if rows is not None and diseased is not None:
        try:
            paths = sequential.jack_knife(
                rows, diseased, groups, independent_baseline=design.model.independent_baseline
            )
        except Singular:
            raise BadInput({"readings": note("error.singular_without_one")}) from None
        evaluations |= {
            "leave_one_out": evaluated(paths, diseased),
            "apparent": evaluated(groups.paths(rows), diseased),
        }
        training = two_thirds(diseased, targets.seed)
        try:
            fitted = _modelled(Groups.fit(rows[training], diseased[training]), design.model)
            evaluations["split"] = evaluated(fitted.paths(rows[~training]), diseased[~training])
        except Singular:
            pass  # Two thirds of a small group may not support a fit; the page says so.
    return Rule(bounds=bounds, reachable=bool(tuned) if targets.tuned else None, prevalence=prevalence, **evaluations)


def _evaluate(paths: Paths, diseased: Flags, bounds: Bounds, level: float, prevalence: float | None) -> Evaluation:
    readings = paths.log_ratios.shape[1]
    verdicts, stages = paths.decide(bounds, readings)
    with_it, without = (np.bincount(verdicts[diseased == group], minlength=4).tolist() for group in (True, False))
    mean_stage = (
        stages.mean()
        if prevalence is None
        else prevalence * stages[diseased].mean() + (1 - prevalence) * stages[~diseased].mean()
    )
    return Evaluation(
        tp=with_it[DISEASE],
        fp=without[DISEASE],
        fn=with_it[NO_DISEASE],
        tn=without[NO_DISEASE],
        outside_diseased=with_it[OUTSIDE],
        outside_non_diseased=without[OUTSIDE],
        miss_rate=share(Proportion(with_it[NO_DISEASE], sum(with_it)), level),
        false_alarm_rate=share(Proportion(without[DISEASE], sum(without)), level),
        mean_samples=float(mean_stage) + 1,
        stopped_at=np.bincount(stages, minlength=readings).tolist(),
    )
