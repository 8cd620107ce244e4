"""From reviewed rows, or a saved model, to coefficients, validation, classes and one patient's probability."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from bayescalc import cohort, columns, parsing
from bayescalc.case import CONFIRMED, PATIENT
from bayescalc.cohort import LeftOut
from bayescalc.costs import read_costs
from bayescalc.fields import Form
from bayescalc.notes import BadValue, Note, note
from bayescalc.patient import Measure, Patient, read_patient, read_unit
from bayescalc.stats.calibration import HosmerLemeshow, Performance
from bayescalc.stats.cutoffs import Costs
from bayescalc.stats.estimate import Estimate, two_sided_p
from bayescalc.stats.job import part_of
from bayescalc.stats.odds import from_logit, odds_from_logit
from bayescalc.stats.validation import Rates
from bayescalc.tools.model import applying, fitting, records
from bayescalc.tools.model.applying import Classified, Target
from bayescalc.tools.model.fitted import Model
from bayescalc.tools.model.fitting import Fitting, Recipe
from bayescalc.tools.model.predictors import read_predictors
from bayescalc.tools.model.records import UNSEEN, Source
from bayescalc.tools.model.saved import SavedModel, Validation

SELECTIONS = ("none", "backward")
VALIDATIONS = ("bootstrap", "split")


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """`described` is the model as saved or, with a `fitting`, as just fitted and not yet validated."""

    described: SavedModel
    fitting: Fitting | None
    thresholds: list[float]
    costs: Costs
    replicates: int
    target: Target | None
    measures: tuple[Measure, ...]
    patient: Patient
    level: int


@dataclass(frozen=True)
class Range:
    """Of a numeric predictor, in the rows fitted. The ends are None where a saved model did not record them."""

    low: float | None
    high: float | None
    unit: str


@dataclass(frozen=True)
class Outline:
    """Of the ROC curve of the held-out rows, if any, or else of those fitted. `chosen` is the threshold's point."""

    false_rates: list[float]
    true_rates: list[float]
    chosen: tuple[float, float]


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """The figures of performance are the validated ones: None until that is done, or if a saved model has none."""

    name: str
    n: int
    events: int
    firth: bool
    coefficients: dict[str, Estimate]
    standard_errors: dict[str, float]
    p_values: dict[str, float | None]
    odds_ratios: dict[str, Estimate]
    thresholds: list[float]
    ranges: dict[str, Range]
    probability: Estimate | None
    log_likelihood: float | None = None
    dropped: list[str] = field(default_factory=list)
    c_statistic: Estimate | None = None
    sensitivity: Estimate | None = None
    specificity: Estimate | None = None
    brier: float | None = None
    calibration_slope: float | None = None
    calibration_intercept: float | None = None
    calibration_in_the_large: float | None = None
    apparent: Performance | None = None
    apparent_rates: Rates | None = None
    roc: Outline | None = None
    hosmer_lemeshow: HosmerLemeshow | None = None
    n_held_out: int = 0
    classified: Classified | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    described: SavedModel = field(repr=False)
    notes: tuple[Note, ...] = ()


# The same object for the same text, so that what is remembered for it is found again.
_saved_model = lru_cache(maxsize=1)(SavedModel.parse)
_APPLYING = ("group", "covariates", "imputations", "decimal_mark", "patient", "repeats")


def read(form: Form) -> Inputs:
    level, seed = form.level(), form.seed()
    # Settings for a column that is no longer ticked are kept, and not used.
    prefixes = ("as.", "reference.", "unit.", UNSEEN, PATIENT, CONFIRMED + PATIENT)
    form.allow(prefix + name for sheet in form.sheets.values() for name in sheet.names for prefix in prefixes)
    form.allow((*_APPLYING, "replicates"))
    described = form.optional("model", _saved_model, None, longest=300_000)
    form.parsed.pop("model", None)
    form.check()
    if described:
        fitted, thresholds, costs, replicates = None, [described.model.threshold], Costs(), 0
    else:
        name, recipe, costs = form.text("name"), _recipe(form, level, seed), read_costs(form) or Costs()
        replicates = form.optional("replicates", parsing.whole_between(50, 2000), 200)
        form.check()
        # Fitted while reading, since the patient's values are read against the fitted rows'.
        fitted = fitting.fitting_of(columns.sheet_in(form), recipe)
        model, thresholds = fitting.model_of(fitted, costs)
        described = SavedModel(
            model=model,
            name=name,
            synthetic=form.has("data"),
            units=_units(form, model),
            dropped=tuple(each.column for index, each in enumerate(fitted.offered) if index not in fitted.kept),
            cost_ratio=1 / costs.slope(0.5),
        )
    measures = tuple(each.measure(described.units.get(each.column, "")) for each in described.model.predictors)
    patient = read_patient(form, measures)
    with form.apart():
        target = _target(form, fitted.recipe if fitted else None, level, seed)
    return Inputs(
        described=described,
        fitting=fitted,
        thresholds=thresholds,
        costs=costs,
        replicates=replicates,
        target=target,
        measures=measures,
        patient=patient,
        level=level,
    )


def _units(form: Form, model: Model) -> dict[str, str]:
    sheet = columns.sheet_in(form)
    numeric = (each.column for each in model.predictors if each.seen and not each.seen.codes)
    return {column: unit for column in numeric if (unit := read_unit(form, f"unit.{column}", sheet.unit(column)))}


def _recipe(form: Form, level: int, seed: int) -> Recipe:
    selection, predictors = cohort.read_selection(form), read_predictors(form, "predictors", fewest=1)
    if selection.outcome.column in (predictor.column for predictor in predictors):
        form.reject("predictors", note("error.same_as_outcome"))
    column = columns.column(form, "split", required=False)
    split = cohort.read_split(form, column, "split", "training", "held_out")
    return Recipe(
        selection=selection,
        predictors=predictors,
        backward=form.choice("selection", SELECTIONS, "none") == "backward",
        held_out=form.choice("validation", VALIDATIONS, "split" if column else "bootstrap") == "split",
        split=split if column else None,
        seed=seed,
        level=level / 100,
    )


def _target(form: Form, recipe: Recipe | None, level: int, seed: int) -> Target | None:
    """None without a file, or while a setting for it is at fault."""
    if not form.sheets:
        return None
    is_second, known_problems = "second" in form.sheets, len(form.problems)
    asked_about = [key.removeprefix(UNSEEN) for key in form.case.values if key.startswith(UNSEEN)]
    with form.reading("second" if is_second else "data"):
        source = Source(
            sheet=columns.sheet_in(form),
            key="apply_to" if is_second else "predictors" if recipe else "file",
            outcome=recipe.selection.outcome if recipe and not is_second else None,
            decimal_mark=columns.decimal_mark(form),
            patient=recipe.selection.patient if recipe else columns.column(form, "patient", required=False),
            repeats=form.choice("repeats", cohort.REPEATS, "first"),
            answers={name: form.optional(UNSEEN + name, _verdict, None) or "" for name in asked_about},
        )
        target = Target(
            source=source,
            group=columns.grouping(form, "group"),
            covariates=read_predictors(form, "covariates", fewest=0),
            imputations=form.optional("imputations", parsing.whole_between(10, 1000), 100),
            seed=seed,
            level=level / 100,
        )
    return target if len(form.problems) == known_problems else None


def _verdict(text: str) -> str:
    if text.partition(" ")[0] not in records.VERDICTS:
        raise BadValue("error.not_a_choice", options=", ".join(records.VERDICTS))
    return text


def run(inputs: Inputs) -> Generator[float | Result, None, Result]:
    described, fitted, target = inputs.described, inputs.fitting, inputs.target
    model = described.model
    if fitted:
        yield _result(inputs, described)
        job = fitting.validated(fitted, model, inputs.costs, inputs.replicates)
        performance, rates = yield from part_of(job, 0, 0.6)
        sizes = {"level": inputs.level, "held_out": fitted.n_held_out, "replicates": inputs.replicates}
        described = replace(described, validation=Validation(performance=performance, rates=rates, **sizes))
        if model.is_firth and not described.dropped:
            described = replace(described, profiles=tuple((yield from part_of(fitting.profiles(fitted), 0.6, 0.7))))
    result = _result(inputs, described)
    if not target:
        return result
    yield result
    found = records.to_classify(target.source.sheet, target.source, model.predictors, inputs.measures, model.n)
    if not found:
        return result
    classified = yield from part_of(applying.classify(found, model, fitted, target), 0.7, 1)
    return replace(result, classified=classified, notes=(*result.notes, *classified.notes))


def _result(inputs: Inputs, described: SavedModel) -> Result:
    model, validation = described.model, described.validation
    coefficients, p_values = _inference(described, inputs.level, is_being_fitted=bool(inputs.fitting))
    ranges = {
        each.name: Range(seen.low, seen.high, each.unit) if seen.observed else Range(None, None, each.unit)
        for each in inputs.measures
        if (seen := each.seen)
    }
    notes = [note("note.ranges_unknown")] * any(each.low is None for each in ranges.values())
    notes += [note("note.synthetic")] * (described.synthetic and not inputs.fitting)
    result = Result(
        name=described.name,
        n=model.n,
        events=model.events,
        firth=model.is_firth,
        coefficients=coefficients,
        standard_errors=dict(zip(coefficients, model.standard_errors, strict=True)),
        p_values=p_values,
        odds_ratios={term: each.transformed(odds_from_logit) for term, each in list(coefficients.items())[1:]},
        thresholds=[from_logit(logit) for logit in inputs.thresholds],
        ranges=ranges,
        probability=model.probability(inputs.patient.values, inputs.level / 100),
        dropped=list(described.dropped),
        described=described,
        notes=(*inputs.patient.cautions, *notes),
    )
    if validation:
        result = replace(
            result, n_held_out=validation.held_out, **vars(validation.performance), **vars(validation.rates)
        )
    return _with_fit(result, inputs.fitting, inputs.target) if inputs.fitting else result


def _inference(
    described: SavedModel, level: int, *, is_being_fitted: bool
) -> tuple[dict[str, Estimate], dict[str, float | None]]:
    """Each coefficient with the interval that holds for it, if any does, and its p value."""
    model = described.model
    wald = model.estimates(level / 100)
    if described.profiles and described.validation and described.validation.level == level:
        pairs = list(zip(wald.items(), described.profiles, strict=True))
        estimates = {term: Estimate(each.value, (own.low, own.high), "profile") for (term, each), own in pairs}
        return estimates, {term: own.p_value for (term, _), own in pairs}
    if described.dropped or model.is_firth:
        reason = "after_selection" if described.dropped else None if is_being_fitted else "profile_needs_rows"
        return {term: replace(each, interval=None, reason=reason) for term, each in wald.items()}, dict.fromkeys(wald)
    errors = zip(wald.items(), model.standard_errors, strict=True)
    return wald, {term: two_sided_p((each.value or 0) / error) if error else None for (term, each), error in errors}


def _with_fit(result: Result, fitted: Fitting, target: Target | None) -> Result:
    # Rows with a blank outcome are not left out where they are the ones to classify.
    to_classify = ("blank", target.source.outcome.column) if target and target.source.outcome else None
    left_out = [group for group in fitted.left_out if (group.reason, group.column) != to_classify]
    count, model, curve = sum(group.count for group in left_out), result.described.model, fitted.judged_curve
    vertices, chosen = curve.outline(300), fitting.counts_at(curve, model)
    return replace(
        result,
        log_likelihood=fitted.fit.log_likelihood,
        apparent=fitted.apparent,
        apparent_rates=Rates.counted(fitting.counts_at(fitted.curve, model), fitted.recipe.level),
        roc=Outline(
            curve.false_rate[vertices].tolist(),
            curve.true_rate[vertices].tolist(),
            (chosen.specificity.complement.value, chosen.sensitivity.value),
        ),
        hosmer_lemeshow=fitted.hosmer_lemeshow,
        n_held_out=fitted.n_held_out,
        left_out=left_out,
        notes=(*result.notes, *fitted.notes, *[note("note.rows_not_fitted", count=count)] * bool(count)),
    )
