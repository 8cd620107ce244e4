"""The page of the cut-off tool."""

import htpy as h
import numpy as np
from markupsafe import Markup

from bayescalc import parsing, sources
from bayescalc.memory import once, remembered
from bayescalc.stats import auc
from bayescalc.stats.counts import CELLS
from bayescalc.tools.roc import figures, hand_offs, inputs
from bayescalc.tools.roc.analysis import Result
from bayescalc.tools.roc.study import Study
from bayescalc.tools.roc.wording import Wording, in_full
from bayescalc.tools.roc.zone_wording import ZoneWording
from bayescalc.ui import data_panel, results
from bayescalc.ui.controls import (
    choice_field,
    draggable,
    fold,
    fold_of_fields,
    level_field,
    number_field,
    radios,
    text_field,
)
from bayescalc.ui.data_actions import DATA_ACTIONS
from bayescalc.ui.figures import roc_curve
from bayescalc.ui.grid import counts_grid, counts_table
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report
from bayescalc.ui.screen import Grip, Interactions, Regions, Screen
from bayescalc.ui.tables import data_table
from bayescalc.ui.words import Words

RocScreen = Screen[inputs.Inputs, Result]

_SOURCES = (sources.POLANSKY, sources.YOUDEN, sources.DELONG, sources.WILKS, sources.HCC_SURVEILLANCE, sources.VICKERS)
_REGIONS = (
    "left-out",
    "hand-off",
    "distributions",
    "grid",
    "at-cutoff",
    "curve",
    "overall",
    "cutoffs",
    "bands",
    "costs",
    "decision",
    "groups",
    "references",
)


def layout(screen: RocScreen, regions: Regions) -> h.Node:
    words, has_data = screen.words, screen.outcome.sheet is not None
    directions = {name: words(f"roc.direction.{name}") for name in inputs.DIRECTIONS}
    columns = [
        data_panel.column_field(screen, "marker", clears="cutoff bands"),
        radios(screen, "direction", words("field.direction"), directions, "high"),
        data_panel.outcome_fields(screen),
    ]
    explorer = [
        h.h2[words("roc.explore")],
        h.div(".pair")[
            number_field(screen, "cutoff", signed=True), choice_field(screen, "at_cutoff", inputs.AT_CUTOFF)
        ],
        h.figure[
            draggable(screen, "cutoff", _GRIPS["cutoff"], words("roc.drag.distributions"), regions["distributions"]),
            h.figcaption[words("roc.drag.hint")],
        ],
    ]
    return form_and_results(
        form=[data_panel.data_panel(screen), has_data and columns],
        options=[regions["left-out"], has_data and _options(screen)],
        answer=[regions["answer"], regions["hand-off"]],
        results=h.div(hidden=not has_data)[
            explorer,
            regions["grid"],
        ],
        details=has_data
        and [
            draggable(screen, "curve", _GRIPS["curve"], words("roc.drag.curve"), regions["curve"]),
            [regions[name] for name in ("at-cutoff", "overall", "cutoffs", "bands", "costs", "decision", "groups")],
            fold("methods", words("results.methods"), [h.p[words("roc.methods")], regions["references"]]),
        ],
    )


def _options(screen: RocScreen) -> h.Node:
    words = screen.words

    def pair(*keys: str, unit: str = "", signed: bool = False) -> h.Node:
        return h.div(".pair")[[number_field(screen, key, unit=unit, signed=signed) for key in keys]]

    unit_costs = [f"cost_{cell}" for cell in CELLS]
    return [
        fold_of_fields(
            screen,
            ("cost_ratio", "prevalence", *unit_costs, "risk_threshold"),
            words("roc.options.costs"),
            [
                h.div(".pair")[number_field(screen, "cost_ratio"), number_field(screen, "prevalence", unit="%")],
                h.p(".hint")[words("roc.options.costs_hint")],
                pair(*unit_costs, signed=True),
                pair("risk_threshold", unit="%"),
            ],
        ),
        fold_of_fields(
            screen,
            ("min_sensitivity", "min_specificity", "bands"),
            words("roc.options.zones"),
            [
                pair("min_sensitivity", "min_specificity", unit="%"),
                text_field(screen, "bands", words("field.bands"), hint=words("roc.options.bands_hint")),
            ],
        ),
        fold_of_fields(
            screen, ("group",), words("roc.options.group"), data_panel.column_field(screen, "group", optional=True)
        ),
        data_panel.repeats_fold(screen),
        fold_of_fields(
            screen,
            ("level", "auc_interval", "partial_focus", "partial_from", "replicates", "seed"),
            words("options.statistics"),
            h.div(".pair")[
                level_field(screen),
                choice_field(screen, "auc_interval", auc.INTERVALS),
                choice_field(screen, "partial_focus", inputs.FOCUSES),
                number_field(screen, "partial_from", unit="%"),
                number_field(screen, "replicates"),
                number_field(screen, "seed"),
            ],
        ),
    ]


def regions(screen: RocScreen) -> Regions:
    words = screen.words
    if not screen.outcome.result:
        return {**dict.fromkeys(_REGIONS), "answer": results.answer(screen, list)}
    wording = Wording(screen)
    result, marker, groups = wording.result, wording.marker, wording.groups()
    rule, hint = wording.rule(result.chosen), h.p(".hint")[wording.at_cutoff_hint()]
    return {
        "answer": results.answer(screen, wording.lead),
        "distributions": figures.distributions(result, marker, rule, words),
        "grid": [counts_grid(result.chosen.counts, words), hand_offs.of_chosen(wording)],
        "at-cutoff": [data_table(wording.at_cutoff(), words), hint],
        "curve": [h.h2[words("roc.curve")], figures.curve_figure(result, rule, words)],
        "costs": [
            h.h2[words("roc.figure.cost")],
            h.p(".hint")[wording.cost()],
            figures.cost_figure(result, marker, words),
        ],
        "decision": [
            h.h2[words("roc.figure.decision")],
            h.p(".hint")[words("roc.decision_hint")],
            figures.decision_figure(result, words),
        ],
        "groups": [
            h.h2[words("roc.options.group")],
            _group_curves(result.study, words),
            data_table(groups, words),
            hint,
        ]
        if groups
        else None,
        **_settled(screen),
    }


def _settled(screen: RocScreen) -> Regions:
    """The regions that do not follow the cut-off."""
    (_, result), words = screen.solved, screen.words

    def render() -> Regions:
        wording = Wording(screen)
        zones = ZoneWording(wording)
        parts = {
            "left-out": data_panel.left_out_fold(result.left_out, words),
            "hand-off": hand_offs.of_headline(wording),
            "overall": data_table(wording.overall(), words),
            "cutoffs": [
                h.h2[words("roc.other_cutoffs")],
                [h.p[sentence] for sentence in zones.sentences()],
                data_table(zones.promised(), words),
                data_table(zones.in_sample(), words),
                h.p(".hint")[words("roc.apparent"), " ", zones.in_sample_grey_zone()],
            ],
            "bands": [
                data_table(wording.bands(), words),
                hand_offs.of_bands(wording),
            ],
            "references": results.references(report(screen), words),
        }
        return {name: Markup(h.fragment[part]) for name, part in parts.items()}

    return once(result.findings, (words, bool(result.corrected)), render)


@remembered
def _group_curves(study: Study, words: Words) -> Markup:
    return Markup(h.fragment[roc_curve.overlaid(list(study.groups.items()), words)])


def report(screen: RocScreen) -> Report:
    wording, words = Wording(screen), screen.words
    result, zones = wording.result, ZoneWording(wording)
    left_out = data_panel.left_out_table(result.left_out, words) if result.left_out else None
    tables = [wording.overall(), zones.promised(), zones.in_sample(), counts_table(result.chosen.counts, words)]
    return Report(
        [*map(results.plain, wording.lead()), *zones.sentences(), wording.cost(), words("roc.apparent")],
        [*tables, *filter(None, [wording.at_cutoff(), wording.bands(), wording.groups(), left_out])],
        _SOURCES,
        [estimate for each in result.corrected[:1] for estimate in (each.cutoff, each.sensitivity, each.specificity)],
        procedure=wording.procedure(),
    )


def _typed(screen: RocScreen, vertex: int) -> dict[str, str]:
    """The nearest observed cut-off that can be evaluated, as it would be typed."""
    study = screen.solved[1].study
    inner = study.candidates[1:-1]
    if not len(inner):
        return {}
    nearest = inner[min(int(np.searchsorted(inner, vertex)), len(inner) - 1)]
    value, sign = study.rule(float(study.curve.thresholds[nearest]))
    text = parsing.unambiguous(in_full(value, screen.words))
    return {"cutoff": text, "at_cutoff": "positive" if sign.endswith("=") else "negative"}


def _along_results(screen: RocScreen, position: float) -> dict[str, str]:
    study = screen.solved[1].study
    value = figures.axis_of(study).values(np.array([figures.distribution_frame(study).x_at(position)]))
    return _typed(screen, int(study.curve.vertices_at(value * study.sign)[0]))


def _place_among_results(screen: RocScreen) -> float:
    result = screen.solved[1]
    return figures.distribution_frame(result.study).across(figures.axis_of(result.study).place(result.chosen.value))


def _along_curve(screen: RocScreen, position: float) -> dict[str, str]:
    rates = screen.solved[1].study.curve.false_rate
    return _typed(screen, int(np.searchsorted(rates, roc_curve.FRAME.x_at(position), side="right")) - 1)


def _rule(screen: RocScreen) -> str:
    return Wording(screen).rule(screen.solved[1].chosen)


_GRIPS = {
    "cutoff": Grip(vertical=False, position=_place_among_results, text=_rule, move=_along_results),
    "curve": Grip(
        vertical=False,
        position=lambda screen: roc_curve.FRAME.across(screen.solved[1].chosen.counts.specificity.complement.value),
        text=_rule,
        move=_along_curve,
    ),
}
INTERACTIONS = Interactions(actions=DATA_ACTIONS, grips=_GRIPS)
