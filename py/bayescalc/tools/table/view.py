"""The page of the 2x2 calculator."""

from dataclasses import replace

import htpy as h

from bayescalc import sources
from bayescalc.case import Case
from bayescalc.stats.accuracy import METHODS
from bayescalc.stats.counts import CELLS
from bayescalc.stats.estimate import Estimate
from bayescalc.tools.table.analysis import MARGINS, Inputs, Result, margins
from bayescalc.ui import results
from bayescalc.ui.controls import fold, fold_of_fields, level_field, link_to, select_field, text_field
from bayescalc.ui.figures.nomogram import Ray, Scale, nomogram
from bayescalc.ui.figures.subject import Subject
from bayescalc.ui.grid import counts_table, two_by_two
from bayescalc.ui.report import Report
from bayescalc.ui.results import Quantity
from bayescalc.ui.screen import Interactions, Regions, Screen

TableScreen = Screen[Inputs, Result]

INTERACTIONS = Interactions()
_NAMES = ("test_name", "condition")
GROUPS = {
    "accuracy": (
        Quantity("sensitivity", "percent", sources.GIAVARINA),
        Quantity("specificity", "percent", sources.GIAVARINA),
        Quantity("lr_positive", "ratio", sources.POLANSKY, "positive"),
        Quantity("lr_negative", "ratio", sources.POLANSKY, "negative"),
    ),
    "population": (
        Quantity("prevalence", "percent", sources.GIAVARINA),
        Quantity("post_test_probability_positive", "percent", sources.GIAVARINA, "positive"),
        Quantity("post_test_probability_negative", "percent", sources.GIAVARINA, "negative"),
        Quantity("ppv", "percent", sources.GIAVARINA, "positive"),
        Quantity("npv", "percent", sources.GIAVARINA, "negative"),
        Quantity("efficiency", "percent", sources.GIAVARINA),
    ),
    "odds": (
        Quantity("pre_test_odds", "ratio", sources.POLANSKY),
        Quantity("post_test_odds_positive", "ratio", sources.POLANSKY, "positive"),
        Quantity("post_test_odds_negative", "ratio", sources.POLANSKY, "negative"),
    ),
    "summary": (
        Quantity("nnd", "ratio", sources.GIAVARINA),
        Quantity("youden", "index", sources.YOUDEN),
        Quantity("diagnostic_odds_ratio", "ratio", sources.GLAS),
    ),
}


def layout(screen: TableScreen, regions: Regions) -> h.Node:
    words = screen.words
    cells = {cell: text_field(screen, cell, words(f"field.{cell}"), keypad="numeric") for cell in CELLS}
    names = [text_field(screen, key, words(f"field.{key}")) for key in _NAMES]
    methods = {method: words(f"table.method.{method}") for method in METHODS}
    return h.div(".columns")[
        h.div[
            two_by_two(words, cells, {name: regions[f"total-{name}"] for name in MARGINS}),
            regions["answer"],
            regions["hand-off"],
            fold_of_fields(screen, _NAMES, words("table.names"), h.div(".pair")[names]),
            h.figure[h.h2[words("nomogram.title")], regions["nomogram"], h.figcaption[words("nomogram.caption")]],
        ],
        h.div[
            h.h2[words("results.title")],
            h.div(".options")[
                level_field(screen),
                select_field(screen, "method", words("field.method"), methods, Inputs.method),
            ],
            regions["measures"],
            h.p(".hint.screen-only")[words("results.how_to_read")],
            fold("methods", words("results.methods"), [h.p[words("table.methods")], regions["references"]]),
        ],
    ]


def regions(screen: TableScreen) -> Regions:
    words, result = screen.words, screen.outcome.result
    level = (screen.outcome.inputs or Inputs).level
    return {
        **{
            f"total-{name}": "—" if total is None else words.number(total, "count")
            for name, total in margins(screen.case).items()
        },
        "answer": results.answer(screen, lambda: _sentences(screen)),
        "hand-off": _hand_off(screen) if result and result.youden.value is not None else None,
        "nomogram": _nomogram(screen),
        "measures": [
            results.quantity_list(words(f"table.group.{name}"), group, result, level, words)
            for name, group in GROUPS.items()
        ],
        "references": results.references(_tables_report(screen), words) if result else None,
    }


def report(screen: TableScreen) -> Report:
    tables = _tables_report(screen)
    inputs, result = screen.solved
    rates = {key: screen.words.estimate(getattr(result, key), "percent") for key in ("sensitivity", "specificity")}
    ratios = {key: screen.words.estimate(getattr(result, key), "ratio") for key in ("lr_positive", "lr_negative")}
    return replace(
        tables,
        sentences=[*map(results.plain, _sentences(screen)), screen.words("table.accuracy_sentence", **rates, **ratios)],
        procedure=[
            screen.words(
                "table.procedure", total=inputs.counts.total, diseased=inputs.counts.diseased, level=inputs.level
            )
        ],
    )


def _tables_report(screen: TableScreen) -> Report:
    (inputs, result), words = screen.solved, screen.words
    measures = [
        results.quantity_table(words(f"table.group.{name}"), group, result, inputs.level, words)
        for name, group in GROUPS.items()
    ]
    return Report([], [counts_table(inputs.counts, words), *measures], [sources.GIAVARINA, sources.FAGAN])


def _hand_off(screen: TableScreen) -> h.Node:
    """The counts carry the uncertainty. The pre-test probability is left for the user to give."""
    case = Case("bedside").updated({key: screen.case.get(key) for key in (*CELLS, *_NAMES, "level")})
    return h.div(".actions")[link_to(case, screen.words("table.to_bedside"), screen.words)]


def _post_test(result: Result) -> dict[str, Estimate]:
    return {"positive": result.post_test_probability_positive, "negative": result.post_test_probability_negative}


def _sentences(screen: TableScreen) -> list[h.Node]:
    (inputs, result), words = screen.solved, screen.words
    if result.prevalence.value is None:
        return [h.p(".lead.waiting")[words("table.answer.empty")]]
    names = {
        "test": inputs.test_name or words("generic.test"),
        "condition": inputs.condition or words("generic.condition"),
    }
    sentences = [
        words(f"table.answer.no_{tone}", **names)
        if estimate.value is None
        else words.rich(
            f"table.answer.{tone}",
            probability=results.highlighted(estimate, "percent", inputs.level, tone, words),
            **names,
        )
        for tone, estimate in _post_test(result).items()
    ]
    context = words("table.answer.context", prevalence=result.prevalence.value, total=inputs.counts.total)
    return [*(h.p(".lead")[sentence] for sentence in sentences), h.p(".context")[context]]


def _nomogram(screen: TableScreen) -> h.Node:
    words, result = screen.words, screen.outcome.result
    if result is None:
        return nomogram(None, [], Scale(-2, 2), words)
    rays = [Ray(words(f"result.{tone}"), tone, estimate) for tone, estimate in _post_test(result).items()]
    scale = Scale.fitting([result.prevalence.value, *(ray.post_test.value for ray in rays)])
    return nomogram(result.prevalence.value, rays, scale, words, Subject(screen.solved[0].test_name))
