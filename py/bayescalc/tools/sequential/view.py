"""The page of the sequential test."""

import htpy as h
from markupsafe import Markup

from bayescalc import sources
from bayescalc.case import PATIENT
from bayescalc.memory import once
from bayescalc.tools.sequential import figures, inputs
from bayescalc.tools.sequential.analysis import Result
from bayescalc.tools.sequential.wording import Wording
from bayescalc.ui import data_panel, results
from bayescalc.ui.controls import (
    button,
    choice_field,
    fold,
    fold_of_fields,
    level_field,
    link_to,
    number_field,
    select_field,
    text_field,
)
from bayescalc.ui.data_actions import DATA_ACTIONS
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report, Table
from bayescalc.ui.screen import AnyScreen, Effect, Interactions, Regions, Screen
from bayescalc.ui.tables import data_table
from bayescalc.ui.take_away import saving_case
from bayescalc.ui.words import Words

SequentialScreen = Screen[inputs.Inputs, Result]

# A patient's values go by position, so they must not outlive a change of the readings.
_PATIENT_KEYS = " ".join(f"{PATIENT}{number + 1}" for number in range(inputs.MOST_READINGS))
_DETAILS = ("first", "first-two", "third", "evaluation", "savings", "normality", "look-up")


def layout(screen: SequentialScreen, regions: Regions) -> h.Node:
    words, sheet, design = screen.words, screen.outcome.sheet, inputs.design_of(screen.case)
    designs = {name: words(f"sequential.design.{name}") for name in inputs.DESIGNS}
    from_cohort = design == "cohort" and sheet is not None
    others = [name for name in (sheet.names if sheet else ()) if name != screen.outcome.parsed.get("outcome")]
    typed: list[h.Node] = [
        h.p(".hint")[words("sequential.typed_hint")],
        [text_field(screen, key, words(f"field.{key}"), keypad="text") for key in inputs.TYPED_KEYS],
    ]
    cohort: list[h.Node] = [
        data_panel.data_panel(screen),
        from_cohort
        and [
            data_panel.outcome_fields(screen),
            data_panel.columns_field(screen, "readings", others, clears=_PATIENT_KEYS),
        ],
    ]
    return form_and_results(
        form=[
            select_field(screen, "design", words("field.design"), designs, design, reshapes=True),
            typed if design == "typed" else cohort,
            h.div(".pair")[
                number_field(screen, "miss_rate", unit="%"), number_field(screen, "false_alarm_rate", unit="%")
            ],
            choice_field(screen, "bounds", inputs.BOUNDS),
        ],
        options=[
            regions["left-out"],
            _options(screen, others if from_cohort else None),
            from_cohort and data_panel.repeats_fold(screen),
        ],
        answer=regions["answer"],
        results=[_patient_fields(screen), regions["patient"]],
        details=[
            [regions[name] for name in _DETAILS],
            fold("methods", words("results.methods"), [h.p[words("sequential.methods")], regions["references"]]),
        ],
    )


def reading_names(screen: AnyScreen) -> tuple[str, ...]:
    """As read so far; the form is drawn again when they change."""
    names = screen.outcome.parsed.get("names" if inputs.design_of(screen.case) == "typed" else "readings")
    return names if isinstance(names, tuple) else ()


def _patient_fields(screen: SequentialScreen) -> h.Node:
    fields = [
        text_field(screen, f"{PATIENT}{n}", name, keypad="decimal") for n, name in enumerate(reading_names(screen), 1)
    ]
    return bool(fields) and [h.h2[screen.words("model.patient.title")], h.div(".readings")[fields]]


def _options(screen: SequentialScreen, columns: list[str] | None) -> h.Node:
    words = screen.words
    costs = ("sample_cost", "tests_per_year", "minutes")
    return [
        fold_of_fields(
            screen,
            (*costs, "prevalence", "glucose", "glucose_readings"),
            words("sequential.options.savings"),
            [
                h.div(".pair")[
                    [number_field(screen, key) for key in costs], number_field(screen, "prevalence", unit="%")
                ],
                [
                    choice_field(screen, "glucose", inputs.GLUCOSE),
                    data_panel.columns_field(screen, "glucose_readings", columns),
                ]
                if columns
                else None,
            ],
        ),
        fold_of_fields(
            screen,
            ("model", "scale", "level", "seed", *inputs.BOUND_KEYS),
            words("options.statistics"),
            [
                choice_field(screen, "model", inputs.MODELS, label="sequential.model"),
                h.div(".pair")[
                    choice_field(screen, "scale", inputs.SCALES),
                    level_field(screen),
                    [number_field(screen, key, signed=True) for key in inputs.BOUND_KEYS],
                    number_field(screen, "seed"),
                ],
            ],
        ),
    ]


def label(key: str, words: Words) -> str:
    if key.startswith(PATIENT):
        return words("sequential.reading", number=key.removeprefix(PATIENT))
    return words("sequential.model" if key == "model" else f"field.{key}")


def regions(screen: SequentialScreen) -> Regions:
    words = screen.words
    if not screen.outcome.result:
        return {
            **dict.fromkeys((*_DETAILS, "left-out", "patient", "references")),
            "answer": results.answer(screen, list, label),
        }
    wording = Wording(screen)
    result, course, verdict = wording.result, wording.result.patient, wording.verdict()
    savings, basis = wording.savings()
    return {
        "answer": results.answer(screen, wording.lead),
        "patient": [
            h.p(".lead", data_quantity="verdict", role="status")[verdict]
            if verdict
            else h.p(".hint")[words("sequential.patient_hint")],
            figures.path(course, result.bounds, len(wording.names), words),
            data_table(wording.zones_table(len(course.log_ratios), course.next_reading), words)
            if verdict and course.next_reading
            else None,
        ],
        "savings": [data_table(savings, words), h.p(".hint")[" ".join(basis)]],
        **once(result.rule, (words, wording.names), lambda: _rule_regions(screen)),
    }


def _rule_regions(screen: SequentialScreen) -> Regions:
    wording, words = Wording(screen), screen.words
    result, names, sheet = wording.result, wording.names, wording.inputs.sheet
    firsts = wording.open_values((), 3) if len(names) > 2 else []
    parts: Regions = {
        "left-out": data_panel.left_out_fold(result.left_out, sheet, words) if sheet else None,
        "first": [
            h.h2[words("sequential.the_rule")],
            data_table(wording.zones_table(0, result.first_reading), words),
            h.div(".actions")[
                button(words("sequential.save"), "save_rule"),
                link_to(wording.rule_alone(), words("sequential.share"), words),
            ],
        ],
        "first-two": [
            h.h2[words("sequential.figure.first_two")],
            figures.first_two(result.design, result.bounds, names, words),
        ],
        "third": bool(firsts)
        and [
            h.h2[words("sequential.figure.third")],
            figures.third(result.design, result.bounds, firsts, names, words),
            h.p(".hint")[words("sequential.third_hint")],
        ],
        "evaluation": [
            h.h2[words("sequential.honestly")],
            [data_table(table, words) for table in wording.evaluations()],
        ],
        "normality": bool(result.normality)
        and fold("normality", words("sequential.normality"), data_table(wording.normality(), words)),
        "look-up": fold(
            "look-up",
            words("sequential.look_up"),
            [h.p(".hint")[words("sequential.look_up_hint")], [data_table(table, words) for table in _look_up(wording)]],
        ),
        "references": results.references(report(screen), words),
    }
    return {name: Markup(h.fragment[part]) for name, part in parts.items()}


def _look_up(wording: Wording) -> list[Table]:
    return once(wording.result.rule, (wording.words, wording.names), wording.look_up, slot=_look_up)


def report(screen: SequentialScreen) -> Report:
    wording = Wording(screen)
    result, (savings, basis) = wording.result, wording.savings()
    course = result.patient
    tables = [
        wording.zones_table(0, result.first_reading),
        *wording.evaluations(),
        savings,
        wording.normality(),
        *_look_up(wording),
    ]
    if course.log_ratios:
        tables.insert(0, wording.zones_table(min(len(course.log_ratios), len(wording.names) - 1), course.next_reading))
    return Report(
        [*filter(None, map(results.plain, [*wording.lead(), wording.verdict()])), *basis],
        [table for table in tables if table.rows],
        [sources.GOLHAR, sources.WALD],
        procedure=wording.procedure(),
    )


def _save_rule(screen: AnyScreen, _: str) -> Effect:
    return saving_case(Wording(screen).rule_alone(), "rule")


INTERACTIONS = Interactions(
    actions={**DATA_ACTIONS, "save_rule": _save_rule},
    form_depends_on=reading_names,
    on_upload=lambda _: {"design": "cohort"},
)
