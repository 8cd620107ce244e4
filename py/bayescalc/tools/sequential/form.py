"""The sequential page's forms: making a rule, and putting a patient through it."""

import htpy as h

from bayescalc.case import CONFIRMED, Case
from bayescalc.patient import Measure
from bayescalc.tools.sequential import inputs
from bayescalc.tools.sequential.analysis import PRETEST, READING_KEYS
from bayescalc.tools.sequential.saved import ORIGINS
from bayescalc.ui import data_panel
from bayescalc.ui.controls import (
    button,
    choice_field,
    chosen_in,
    fold,
    fold_of_fields,
    level_field,
    number_field,
    select_field,
    text_field,
)
from bayescalc.ui.patient_form import patient_form
from bayescalc.ui.screen import Action, AnyScreen, Effect, Regions
from bayescalc.ui.words import Words

# A patient's values go by position, so they must not outlive a change of the readings.
_BY_POSITION = tuple(prefix + key for key in READING_KEYS for prefix in ("", CONFIRMED))
# What was said of one cohort or set of figures does not hold for the next.
OF_ONE_SOURCE = ("rule", "name", "unit", "bounds", *inputs.BOUND_KEYS, *_BY_POSITION)
_COSTS = ("sample_cost", "tests_per_year", "minutes")


def is_finished(case: Case) -> bool:
    """A saved rule, or typed figures with their bounds, which is how rules were once saved."""
    is_typed_whole = inputs.design_of(case) == "typed" and not case.get("bounds") and inputs.has_own_bounds(case)
    return bool(case.get("rule")) or is_typed_whole


def label(key: str, words: Words) -> str:
    return words("sequential.model" if key == "model" else f"field.{key}")


def measures(screen: AnyScreen) -> tuple[Measure, ...]:
    return screen.outcome.inputs.measures if screen.outcome.inputs else ()


def patient(screen: AnyScreen, regions: Regions) -> h.Node:
    pretest = text_field(screen, PRETEST, screen.words("field.pretest"), keypad="decimal", unit="%")
    return patient_form(screen, measures(screen), regions, pretest) if measures(screen) else None


def design(screen: AnyScreen) -> h.Node:
    words, chosen = screen.words, inputs.design_of(screen.case)
    designs = {name: words(f"sequential.design.{name}") for name in inputs.DESIGNS}
    origins = {name: words(f"choice.bounds.{name}") for name in ORIGINS}
    if inputs.has_own_bounds(screen.case):
        aim = [number_field(screen, key, signed=True) for key in inputs.BOUND_KEYS]
    else:
        aim = [number_field(screen, key, unit="%") for key in inputs.TARGETS]
    return [
        select_field(screen, "design", words("field.design"), designs, chosen, clears=" ".join(OF_ONE_SOURCE)),
        _figures(screen) if chosen == "typed" else _cohort(screen),
        select_field(screen, "bounds", words("field.bounds"), origins, "wald", clears=" ".join(inputs.BOUND_KEYS)),
        h.div(".pair")[aim],
    ]


def _figures(screen: AnyScreen) -> h.Node:
    return [
        h.p(".hint")[screen.words("sequential.typed_hint")],
        [text_field(screen, key, screen.words(f"field.{key}"), keypad="text") for key in (*inputs.TYPED_KEYS, "names")],
    ]


def _columns(screen: AnyScreen) -> list[str]:
    sheet = screen.outcome.sheet if inputs.design_of(screen.case) == "cohort" else None
    return [name for name in (sheet.names if sheet else ()) if name != screen.outcome.parsed.get("outcome")]


def _cohort(screen: AnyScreen) -> h.Node:
    return [
        data_panel.data_panel(screen),
        bool(columns := _columns(screen))
        and [
            data_panel.outcome_fields(screen),
            data_panel.ordered_columns_field(screen, "readings", columns, clears=" ".join(_BY_POSITION)),
        ],
    ]


def saving(screen: AnyScreen, regions: Regions) -> h.Node:
    words = screen.words
    fields = [text_field(screen, "name", words("sequential.name")), text_field(screen, "unit", words("field.unit"))]
    return [h.h2[words("sequential.keep")], h.div(".pair")[fields], regions["share"]]


def options(screen: AnyScreen) -> h.Node:
    words, columns = screen.words, _columns(screen)
    nddg = [
        choice_field(screen, "glucose", inputs.GLUCOSE),
        data_panel.ordered_columns_field(screen, "glucose_readings", columns),
    ]
    statistics = [
        choice_field(screen, "model", inputs.MODELS, label="sequential.model"),
        h.div(".pair")[choice_field(screen, "scale", inputs.SCALES), level_field(screen), number_field(screen, "seed")],
    ]
    return [
        _savings(screen, bool(columns) and nddg),
        fold_of_fields(screen, ("model", "scale", "level", "seed"), words("options.statistics"), statistics),
        bool(columns) and data_panel.repeats_fold(screen),
    ]


def _savings(screen: AnyScreen, more: h.Node) -> h.Node:
    fields = [*(number_field(screen, key) for key in _COSTS), number_field(screen, "prevalence", unit="%")]
    keys = (*_COSTS, "prevalence", "glucose", "glucose_readings")
    return fold_of_fields(screen, keys, screen.words("sequential.options.savings"), [h.div(".pair")[fields], more])


def of_finished_rule(screen: AnyScreen, regions: Regions) -> h.Node:
    words = screen.words
    if screen.case.get("rule"):
        level = fold_of_fields(screen, ("level",), words("options.statistics"), level_field(screen))
        return [_savings(screen, None), level, h.div(".actions")[button(words("sequential.another"), "clear")]]
    figures = fold("figures", words("sequential.figures"), design(screen), is_open=not screen.outcome.result)
    return [figures, options(screen), saving(screen, regions)]


def _move_up(screen: AnyScreen, argument: str) -> Effect:
    key, _, name = argument.partition(":")
    names = chosen_in(screen, key)
    names.insert(max(0, names.index(name) - 1), names.pop(names.index(name)))
    outdated = dict.fromkeys(_BY_POSITION if key == "readings" else (), "")
    return Effect(case=screen.case.updated({**outdated, key: ",".join(names)}))


ACTIONS: dict[str, Action] = {"move_up": _move_up}
