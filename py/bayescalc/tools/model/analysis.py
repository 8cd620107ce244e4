"""From reviewed rows, or a saved model, to coefficients, validation, classes and one patient's probability."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from bayescalc import cohort, columns, parsing
from bayescalc.case import PATIENT
from bayescalc.cohort import LeftOut
from bayescalc.costs import read_costs
from bayescalc.fields import Form
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats.calibration import HosmerLemeshow, Performance
from bayescalc.stats.cutoffs import Costs
from bayescalc.stats.estimate import Estimate, two_sided_p
from bayescalc.stats.job import part_of
from bayescalc.stats.odds import from_logit, odds_from_logit
from bayescalc.tabular import Sheet
from bayescalc.tools.model import applying, fitting
from bayescalc.tools.model.applying import Classified, Target
from bayescalc.tools.model.fitted import Model
from bayescalc.tools.model.fitting import Recipe
from bayescalc.tools.model.predictors import read_patient, read_predictors

SELECTIONS = ("none", "backward")
VALIDATIONS = ("bootstrap", "split")


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """`source` is how to fit a model to `sheet`, or a model that was saved."""

    sheet: Sheet | None
    source: Recipe | Model
    costs: Costs
    replicates: int
    target: Target | None
    patient: Mapping[str, tuple[float, ...]]
    level: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """The figures of performance are the validated ones: None until that is done, and for a saved model."""

    n: int
    events: int
    firth: bool
    coefficients: dict[str, Estimate]
    standard_errors: dict[str, float]
    p_values: dict[str, float]
    odds_ratios: dict[str, Estimate]
    thresholds: list[float]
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
    model: Model = field(repr=False)
    notes: tuple[Note, ...] = ()


# The same object for the same text, so that what is remembered for it is found again.
saved_model = lru_cache(maxsize=1)(Model.parse)


def read(form: Form) -> Inputs:
    level, seed = form.level(), form.seed()
    # Settings for a column that is no longer ticked are kept, and not used.
    known = form.sheet.names if form.sheet else ()
    form.allow(prefix + name for name in known for prefix in ("as.", "reference.", PATIENT))
    source: Recipe | Model | None = form.optional("model", saved_model, None, longest=300_000)
    form.parsed.pop("model", None)
    form.check()
    source = source or _recipe(form, level, seed)
    patient = read_patient(form, source.predictors)
    form.parsed |= {PATIENT + column: form.case.get(PATIENT + column).strip() for column in patient}
    return Inputs(
        sheet=form.sheet,
        source=source,
        costs=(read_costs(form) if isinstance(source, Recipe) else None) or Costs(),
        replicates=form.optional("replicates", parsing.whole_between(50, 2000), 200),
        target=_target(form, source, level, seed),
        patient=patient,
        level=level,
    )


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


def _target(form: Form, source: Recipe | Model, level: int, seed: int) -> Target | None:
    form.allow(("group", "covariates", "imputations", "decimal_mark"))
    if not form.sheets:
        return None
    is_second = "second" in form.sheets
    with form.reading("second" if is_second else "data"):
        return Target(
            sheet=columns.sheet_in(form),
            key="apply_to" if is_second else "predictors" if isinstance(source, Recipe) else "file",
            outcome=source.selection.outcome if isinstance(source, Recipe) and not is_second else None,
            decimal_mark=columns.decimal_mark(form),
            group=columns.column(form, "group", required=False),
            covariates=read_predictors(form, "covariates", fewest=0),
            imputations=form.optional("imputations", parsing.whole_between(10, 1000), 100),
            seed=seed,
            level=level / 100,
        )


def run(inputs: Inputs) -> Generator[float | Result, None, Result]:
    if isinstance(inputs.source, Model):
        result = _described(inputs.source, [inputs.source.threshold], inputs)
    else:
        assert inputs.sheet
        fitted = fitting.fitting_of(inputs.sheet, inputs.source)
        result = _described(*fitting.model_of(fitted, inputs.costs), inputs)
        result = replace(
            result,
            log_likelihood=fitted.fit.log_likelihood,
            dropped=[each.column for index, each in enumerate(fitted.offered) if index not in fitted.kept],
            apparent=fitted.apparent,
            hosmer_lemeshow=fitted.hosmer_lemeshow,
            n_held_out=fitted.n_held_out,
            left_out=fitted.left_out,
            notes=(*result.notes, *fitted.notes),
        )
        yield result
        validated = fitted.on_held_out or (yield from part_of(fitting.corrected(fitted, inputs.replicates), 0, 0.7))
        result = replace(result, **vars(validated))
    if not inputs.target:
        return result
    yield result
    classified = yield from part_of(applying.classify(result.model, inputs.target), 0.7, 1)
    return replace(result, classified=classified, notes=(*result.notes, *(classified.notes if classified else ())))


def _described(model: Model, thresholds: list[float], inputs: Inputs) -> Result:
    level = inputs.level / 100
    coefficients = model.estimates(level)
    errors = {term: float(model.covariance[index, index]) ** 0.5 for index, term in enumerate(coefficients)}
    return Result(
        n=model.n,
        events=model.events,
        firth=model.is_firth,
        coefficients=coefficients,
        standard_errors=errors,
        p_values={
            term: two_sided_p((coefficients[term].value or 0) / error) for term, error in errors.items() if error
        },
        odds_ratios={term: each.transformed(odds_from_logit) for term, each in list(coefficients.items())[1:]},
        thresholds=[from_logit(logit) for logit in thresholds],
        probability=model.probability(_in_terms_of(model, inputs), level),
        model=model,
        notes=tuple(_beyond_the_data(inputs)),
    )


def _beyond_the_data(inputs: Inputs) -> Iterator[Note]:
    names = [each.column for each in inputs.source.predictors if each.is_beyond(inputs.patient.get(each.column, ()))]
    if names:
        yield note("note.far_outside", names=", ".join(names))


def _in_terms_of(model: Model, inputs: Inputs) -> dict[str, tuple[float, ...]]:
    """The patient was read against every level in the file; the model may know fewer."""
    offered = {each.column: each for each in inputs.source.predictors}
    patient = {}
    for each in model.predictors:
        if (values := inputs.patient.get(each.column)) is not None:
            level = each.levels and offered[each.column].levels[values.index(1) + 1 if 1 in values else 0]
            if level and level not in each.levels:
                raise BadInput({PATIENT + each.column: note("error.not_a_choice", options=columns.listed(each.levels))})
            patient[each.column] = each.parse(level) if level else values
    return patient
