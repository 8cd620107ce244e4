"""The page of the model tool."""

from collections.abc import Iterator

import htpy as h

from bayescalc import sources
from bayescalc.case import PATIENT, Case
from bayescalc.cohort import MOST_LABELS
from bayescalc.notes import BadValue
from bayescalc.stats.calibration import HosmerLemeshow
from bayescalc.stats.proportion import Proportion, wilson
from bayescalc.tabular import Sheet
from bayescalc.tools.model.analysis import SELECTIONS, VALIDATIONS, Inputs, Result, saved_model
from bayescalc.tools.model.predictors import KINDS, Predictor
from bayescalc.tools.model.wording import Wording
from bayescalc.ui import data_panel, results
from bayescalc.ui.controls import (
    button,
    choice_field,
    file_button,
    fold,
    fold_of_fields,
    level_field,
    number_field,
    select_field,
    text_field,
)
from bayescalc.ui.data_actions import DATA_ACTIONS
from bayescalc.ui.figures.forest import Row, forest
from bayescalc.ui.figures.frame import Frame, percent_ticks
from bayescalc.ui.figures.svg import canvas
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report
from bayescalc.ui.screen import AnyScreen, Effect, Interactions, Regions, Screen
from bayescalc.ui.spreadsheet import Value, csv_file
from bayescalc.ui.tables import data_table
from bayescalc.ui.take_away import saving_case
from bayescalc.ui.words import Words

ModelScreen = Screen[Inputs, Result]

_DETAILS = ("coefficients", "performance", "calibration", "classified")


def layout(screen: ModelScreen, regions: Regions) -> h.Node:
    words, sheet, is_saved = screen.words, screen.outcome.sheet, bool(screen.case.get("model"))
    fits = sheet is not None and not is_saved
    others = [name for name in (sheet.names if sheet else ()) if name != screen.outcome.parsed.get("outcome")]
    predictors = _predictors(screen)
    return form_and_results(
        form=[
            data_panel.data_panel(screen),
            fits and [data_panel.outcome_fields(screen), data_panel.columns_field(screen, "predictors", others)],
        ],
        options=[
            regions["left-out"],
            fits and _fitting_options(screen),
            sheet is not None and _applying_options(screen),
        ],
        answer=regions["answer"],
        results=[
            regions["forest"],
            bool(predictors)
            and [
                h.h2[words("model.patient.title")],
                h.div(".pair")[[_patient_field(screen, each) for each in predictors]],
            ],
            regions["patient"],
        ],
        details=[
            [regions[name] for name in _DETAILS],
            fold("methods", words("results.methods"), [h.p[words("model.methods")], regions["references"]]),
        ],
    )


def _chosen(screen: ModelScreen, key: str, sheet: Sheet | None) -> list[Predictor]:
    """As read so far, so that the form holds still while a field is wrong."""
    parsed = screen.outcome.parsed
    names = parsed.get(key)
    return [
        Predictor(name, kind, sheet.labels(name).names[:MOST_LABELS] if kind == "category" else ())
        for name in (names if isinstance(names, tuple) else ())
        if sheet
        for kind in [str(parsed.get(f"as.{name}", "number"))]
    ]


def _predictors(screen: ModelScreen) -> list[Predictor]:
    try:
        return list(saved_model(screen.case.get("model")).predictors)
    except BadValue:
        return _chosen(screen, "predictors", screen.outcome.sheet)


def _patient_field(screen: ModelScreen, predictor: Predictor) -> h.Node:
    key, levels = PATIENT + predictor.column, {level: level for level in predictor.levels}
    if levels:
        return select_field(screen, key, predictor.column, {"": screen.words("data.pick"), **levels})
    sheet = screen.outcome.sheet
    if sheet and predictor.column in sheet.names and sheet.few_labels(predictor.column) == 2:
        values = sorted(sheet.labels(predictor.column).names)
        if values == ["0", "1"]:
            return select_field(screen, key, predictor.column, {"": screen.words("data.pick"), "0": "0", "1": "1"})
    return text_field(screen, key, predictor.column, keypad="text")


def _kinds(screen: ModelScreen, predictors: list[Predictor]) -> h.Node:
    words = screen.words
    kinds = {kind: words(f"model.kind.{kind}") for kind in KINDS}
    return [
        h.div(".pair")[
            select_field(screen, f"as.{each.column}", each.column, kinds, reshapes=True),
            bool(each.levels)
            and select_field(
                screen,
                f"reference.{each.column}",
                label(f"reference.{each.column}", words),
                {n: n for n in each.levels},
            ),
        ]
        for each in predictors
    ]


def _fitting_options(screen: ModelScreen) -> h.Node:
    words, predictors = screen.words, _predictors(screen)
    kind_keys = [prefix + each.column for each in predictors for prefix in ("as.", "reference.")]
    return [
        fold_of_fields(screen, ["kinds", *kind_keys], words("model.options.kinds"), _kinds(screen, predictors)),
        fold_of_fields(
            screen,
            ("selection", "validation", "split", "replicates", "seed", "level"),
            words("model.options.validation"),
            [
                h.div(".pair")[
                    choice_field(screen, "selection", SELECTIONS),
                    choice_field(screen, "validation", VALIDATIONS),
                    number_field(screen, "replicates"),
                    number_field(screen, "seed"),
                    level_field(screen),
                    data_panel.column_field(screen, "split", optional=True, clears="training held_out validation"),
                ],
                data_panel.label_fields(screen, "split", "training", "held_out"),
            ],
        ),
        data_panel.repeats_fold(screen),
    ]


def _applying_options(screen: ModelScreen) -> h.Node:
    words, second = screen.words, screen.uploads.get("second")
    sheet, fits = screen.outcome.second_sheet or screen.outcome.sheet, not screen.case.get("model")
    names = sheet.names if sheet else ()
    own = {each.column for each in _predictors(screen)} if fits else set()
    return fold_of_fields(
        screen,
        ("group", "covariates", "cost_ratio", "imputations", "apply_to"),
        words("model.options.applying"),
        [
            fits
            and h.p(".hint")[words("model.second_file", name=second.name) if second else words("model.blank_rows")],
            fits
            and h.div(".actions")[
                file_button(words("model.choose_second"), "second", data_panel.ENDINGS),
                button(words("data.remove"), "remove_data", "second") if second else None,
            ],
            h.div(".pair")[
                fits and number_field(screen, "cost_ratio"),
                number_field(screen, "imputations"),
                select_field(screen, "group", words("field.group"), {"": words("data.none"), **{n: n for n in names}}),
            ],
            data_panel.columns_field(screen, "covariates", names),
            _kinds(screen, [each for each in _chosen(screen, "covariates", sheet) if each.column not in own]),
        ],
    )


def label(key: str, words: Words) -> str:
    prefix, dot, column = key.partition(".")
    if not dot:
        return words(f"field.{key}")
    return words("model.reference_of", column=column) if prefix == "reference" else column


def regions(screen: ModelScreen) -> Regions:
    words = screen.words
    if not screen.outcome.result:
        empty = dict.fromkeys((*_DETAILS, "left-out", "forest", "patient", "references"))
        return {**empty, "answer": results.answer(screen, list, label)}
    wording = Wording(screen)
    inputs, result, patient = wording.inputs, wording.result, wording.patient()
    odds_ratios = [Row(term, estimate) for term, estimate in result.odds_ratios.items()]
    tables = filter(None, (wording.performance(), wording.fit()))
    return {
        "answer": results.answer(screen, wording.lead),
        "left-out": data_panel.left_out_fold(result.left_out, inputs.sheet, words) if inputs.sheet else None,
        "forest": [
            h.h2[words("model.odds_ratios")],
            forest(odds_ratios, "ratio", words("model.column.odds_ratio"), words, reference=1),
            h.p(".hint")[wording.terms()],
        ],
        "patient": h.p(".lead", data_quantity="probability")[patient]
        if patient
        else h.p(".hint")[words("model.patient.hint")],
        "coefficients": [
            data_table(wording.coefficients(), words),
            h.div(".actions")[button(words("model.save"), "save_model")],
        ],
        "performance": [data_table(table, words) for table in tables],
        "calibration": _calibration(result.hosmer_lemeshow, inputs.level, words) if result.hosmer_lemeshow else None,
        "classified": _classified(wording),
        "references": results.references(report(screen), words),
    }


def _calibration(groups: HosmerLemeshow, level: int, words: Words) -> h.Node:
    frame, ticks = Frame(), percent_ticks(words)
    marks = [
        [
            frame.line("whisker", (expected / n, low), (expected / n, high)),
            frame.dot("marker", expected / n, observed / n),
        ]
        for n, observed, expected in zip(groups.n, groups.observed, groups.expected, strict=True)
        for low, high in [wilson(Proportion(observed, n), level / 100)]
    ]
    axes = frame.axes(words("model.calibration.x"), ticks, words("model.calibration.y"), ticks)
    return [
        h.h2[words("model.calibration.title")],
        canvas(frame.height, words("model.calibration.title"), [axes, frame.line("guide", (0, 0), (1, 1)), marks]),
        h.p(".hint")[words("model.calibration.hint")],
    ]


def _classified(wording: Wording) -> h.Node:
    words, classified, target = wording.words, wording.result.classified, wording.inputs.target
    if not (classified and target):
        return None
    left_out = data_panel.left_out_table(classified.left_out, target.sheet, words)
    return [
        h.h2[words("model.classified")],
        h.p[wording.threshold(), " ", words("model.two_ways")],
        [data_table(table, words) for table in (*wording.classified(), left_out) if table.rows],
        h.div(".actions")[button(words("model.export"), "export_rows")],
    ]


def report(screen: ModelScreen) -> Report:
    wording = Wording(screen)
    sentences = [*map(results.plain, [*wording.lead(), wording.patient()]), wording.terms()]
    return Report(
        [*filter(None, sentences), *([wording.threshold()] if wording.result.classified else [])],
        [*filter(None, (wording.coefficients(), wording.performance(), wording.fit())), *wording.classified()],
        [sources.HCC_SURVEILLANCE],
        procedure=wording.procedure(),
    )


def _save_model(screen: AnyScreen, _: str) -> Effect:
    return saving_case(Case(screen.case.tool, {"model": screen.solved[1].model.text()}), "model")


def _export_rows(screen: AnyScreen, _: str) -> Effect:
    """Every row of the file; one that was not classified has its two new cells empty."""
    (inputs, result), words = screen.solved, screen.words
    sheet, classified = inputs.target.sheet, result.classified
    added = dict(
        zip(
            classified.rows.tolist(),
            zip(classified.probabilities.tolist(), classified.classes.tolist(), strict=True),
            strict=True,
        )
    )

    def rows() -> Iterator[list[Value]]:
        yield [*sheet.names, words("model.column.probability"), words("model.column.class")]
        for index, cells in enumerate(zip(*map(sheet.texts, sheet.names), strict=True)):
            yield [*cells, *added.get(index, (None, None))]

    return Effect(download=csv_file("bayescalc-classified", rows(), words))


INTERACTIONS = Interactions(actions={**DATA_ACTIONS, "save_model": _save_model, "export_rows": _export_rows})
