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


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """The figures of performance are the validated ones: None until that is done, or if a saved model has none."""

    name: str
    n: int
    events: int
    firth: bool
    coefficients: dict[str, Estimate]
    standard_errors: dict[str, float]
    p_values: dict[str, float]
    odds_ratios: dict[str, Estimate]
    thresholds: list[float]
    ranges: dict[str, Range]
    probability: Estimate | None
    log_likelihood: float | None = None
    dropped: list[str] = field(default_factory=list)
    c_statistic: Estimate | None = None
    brier: float | None = None
    calibration_slope: float | None = None
    calibration_intercept: float | None = None
    calibration_in_the_large: float | None = None
    apparent: Performance | None = None
    hosmer_lemeshow: HosmerLemeshow | None = None
    n_held_out: int = 0
    classified: Classified | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    validation: Validation | None = field(default=None, repr=False)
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
        fitted, thresholds, replicates = None, [described.model.threshold], 0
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
        target = _target(form, fitted.recipe if fitted else None, measures, level, seed)
    return Inputs(
        described=described,
        fitting=fitted,
        thresholds=thresholds,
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


def _target(form: Form, recipe: Recipe | None, measures: tuple[Measure, ...], level: int, seed: int) -> Target | None:
    """None without a file, or while a setting for it is at fault."""
    form.allow(UNSEEN + each.name for each in measures)
    if not form.sheets:
        return None
    is_second, known_problems = "second" in form.sheets, len(form.problems)
    with form.reading("second" if is_second else "data"):
        source = Source(
            sheet=columns.sheet_in(form),
            key="apply_to" if is_second else "predictors" if recipe else "file",
            outcome=recipe.selection.outcome if recipe and not is_second else None,
            decimal_mark=columns.decimal_mark(form),
            patient=recipe.selection.patient if recipe else columns.column(form, "patient", required=False),
            repeats=form.choice("repeats", cohort.REPEATS, "first"),
            answers={each.name: form.optional(UNSEEN + each.name, _verdict, None) or "" for each in measures},
        )
        target = Target(
            source=source,
            group=columns.column(form, "group", required=False),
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
    result, model, validation = _described(inputs), inputs.described.model, inputs.described.validation
    if fitted := inputs.fitting:
        result = _with_fit(result, fitted, inputs.target)
        yield result
        performance = fitted.on_held_out or (yield from part_of(fitting.corrected(fitted, inputs.replicates), 0, 0.7))
        validation = Validation(
            performance=performance, level=inputs.level, held_out=fitted.n_held_out, replicates=inputs.replicates
        )
    if validation:
        result = replace(result, validation=validation, n_held_out=validation.held_out, **vars(validation.performance))
    if not (target := inputs.target):
        return result
    yield result
    found = records.records_of(target.source.sheet, target.source, model.predictors, inputs.measures, model.n)
    if not found:
        return result
    classified = yield from part_of(applying.classify(found, model, target), 0.7, 1)
    return replace(result, classified=classified, notes=(*result.notes, *classified.notes))


def _described(inputs: Inputs) -> Result:
    level, model = inputs.level / 100, inputs.described.model
    coefficients = model.estimates(level)
    errors = {term: float(model.covariance[index, index]) ** 0.5 for index, term in enumerate(coefficients)}
    ranges = {
        each.name: Range(seen.low, seen.high, each.unit) if seen.observed else Range(None, None, each.unit)
        for each in inputs.measures
        if (seen := each.seen)
    }
    notes = [note("note.ranges_unknown")] * any(each.low is None for each in ranges.values())
    notes += [note("note.synthetic")] * (inputs.described.synthetic and not inputs.fitting)
    return Result(
        name=inputs.described.name,
        n=model.n,
        events=model.events,
        firth=model.is_firth,
        coefficients=coefficients,
        standard_errors=errors,
        p_values={
            term: two_sided_p((coefficients[term].value or 0) / error) for term, error in errors.items() if error
        },
        odds_ratios={term: each.transformed(odds_from_logit) for term, each in list(coefficients.items())[1:]},
        thresholds=[from_logit(logit) for logit in inputs.thresholds],
        ranges=ranges,
        probability=model.probability(inputs.patient.values, level),
        dropped=list(inputs.described.dropped),
        notes=(*inputs.patient.cautions, *notes),
    )


def _with_fit(result: Result, fitted: Fitting, target: Target | None) -> Result:
    # Rows with a blank outcome are not left out where they are the ones to classify.
    to_classify = ("blank", target.source.outcome.column) if target and target.source.outcome else None
    left_out = [group for group in fitted.left_out if (group.reason, group.column) != to_classify]
    count = sum(group.count for group in left_out)
    return replace(
        result,
        log_likelihood=fitted.fit.log_likelihood,
        apparent=fitted.apparent,
        hosmer_lemeshow=fitted.hosmer_lemeshow,
        n_held_out=fitted.n_held_out,
        left_out=left_out,
        notes=(*result.notes, *fitted.notes, *[note("note.rows_not_fitted", count=count)] * bool(count)),
    )
