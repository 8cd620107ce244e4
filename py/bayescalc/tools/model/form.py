"""The model page's forms: fitting a model, naming it, and applying it to a file."""

import htpy as h

from bayescalc.case import Case
from bayescalc.cohort import MOST_LABELS
from bayescalc.patient import Measure
from bayescalc.tabular import Sheet
from bayescalc.tools.model.analysis import SELECTIONS, VALIDATIONS
from bayescalc.tools.model.predictors import KINDS, Predictor
from bayescalc.tools.model.records import UNSEEN
from bayescalc.ui import data_panel
from bayescalc.ui.controls import (
    button,
    choice_field,
    chosen_in,
    file_button,
    fold,
    fold_of_fields,
    level_field,
    number_field,
    select_field,
    text_field,
)
from bayescalc.ui.screen import AnyScreen
from bayescalc.ui.words import Words


def label(key: str, words: Words) -> str:
    prefix, dot, column = key.partition(".")
    if not dot:
        return words(f"field.{key}")
    return words(f"model.{prefix}_of", column=column) if prefix in ("reference", "unit") else column


def measures(screen: AnyScreen) -> tuple[Measure, ...]:
    return screen.outcome.inputs.measures if screen.outcome.inputs else ()


def without_answers(case: Case) -> dict[str, str]:
    return {key: "" for key in case.values if key.startswith(UNSEEN)}


def fitting(screen: AnyScreen) -> h.Node:
    sheet = screen.outcome.sheet
    others = [name for name in (sheet.names if sheet else ()) if name != screen.outcome.parsed.get("outcome")]
    return [
        data_panel.data_panel(screen),
        bool(sheet) and [data_panel.outcome_fields(screen), data_panel.columns_field(screen, "predictors", others)],
    ]


def naming(screen: AnyScreen) -> h.Node:
    words = screen.words
    units = [f"unit.{each.name}" for each in measures(screen) if each.seen and not each.seen.codes]
    fields = [text_field(screen, key, label(key, words)) for key in units]
    return h.div(".stack")[text_field(screen, "name", words("model.name")), h.div(".pair")[fields]]


def _chosen(screen: AnyScreen, key: str, sheet: Sheet | None) -> list[Predictor]:
    """As read so far, so that the form holds still while a field is wrong."""
    parsed = screen.outcome.parsed
    return [
        Predictor(name, kind, sheet.labels(name).names[:MOST_LABELS] if kind == "category" else ())
        for name in chosen_in(screen, key)
        if sheet
        for kind in [str(parsed.get(f"as.{name}", "number"))]
    ]


def _kinds(screen: AnyScreen, predictors: list[Predictor]) -> h.Node:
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


def fitting_options(screen: AnyScreen) -> h.Node:
    words, predictors = screen.words, _chosen(screen, "predictors", screen.outcome.sheet)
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


def second_file(screen: AnyScreen) -> h.Node:
    words, second = screen.words, screen.uploads.get("second")
    return [
        h.p(".hint")[words("model.second_file", name=second.name) if second else words("model.blank_rows")],
        h.div(".actions")[
            file_button(words("model.choose_second"), "second", data_panel.ENDINGS),
            button(words("data.remove"), "remove_data", "second") if second else None,
        ],
    ]


def applying_options(screen: AnyScreen) -> h.Node:
    words = screen.words
    content = [second_file(screen), _counting(screen, number_field(screen, "cost_ratio"))]
    keys = ("group", "covariates", "cost_ratio", "imputations", "apply_to")
    title = words("model.options.applying")
    if "second" in screen.uploads:
        return fold(keys[0], title, content, is_open=True)
    return fold_of_fields(screen, keys, title, content)


def of_saved_model(screen: AnyScreen) -> h.Node:
    """A saved model is applied to one file, which is the second if there is one."""
    words, has_file = screen.words, bool(screen.outcome.second_sheet or screen.outcome.sheet)
    statistics = h.div(".pair")[level_field(screen), number_field(screen, "seed")]
    return [
        h.h2[words("model.classify_file")],
        second_file(screen) if "second" in screen.uploads else data_panel.data_panel(screen),
        has_file
        and [
            fold_of_fields(
                screen, ("group", "covariates", "imputations"), words("model.options.counting"), _counting(screen)
            ),
            data_panel.repeats_fold(screen, screen.outcome.second_sheet),
        ],
        fold_of_fields(screen, ("level", "seed"), words("options.statistics"), statistics),
        h.div(".actions")[button(words("model.another"), "clear")],
    ]


def _counting(screen: AnyScreen, more: h.Node = None) -> h.Node:
    sheet = screen.outcome.second_sheet or screen.outcome.sheet
    own = chosen_in(screen, "predictors")
    covariates = [each for each in _chosen(screen, "covariates", sheet) if each.column not in own]
    return [
        h.div(".pair")[
            more, number_field(screen, "imputations"), data_panel.column_field(screen, "group", optional=True, of=sheet)
        ],
        data_panel.columns_field(screen, "covariates", sheet.names if sheet else ()),
        _kinds(screen, covariates),
    ]
