"""The measures as sentences and tables."""

from dataclasses import replace

import htpy as h

from bayescalc.core import sources
from bayescalc.stats.estimate import Estimate
from bayescalc.tools.table.analysis import Result
from bayescalc.tools.table.inputs import Inputs
from bayescalc.ui import results
from bayescalc.ui.grid import counts_table
from bayescalc.ui.report import Report
from bayescalc.ui.results import Quantity
from bayescalc.ui.screen import Screen

TableScreen = Screen[Inputs, Result]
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


def report(screen: TableScreen) -> Report:
    tables = tables_report(screen)
    inputs, result = screen.solved
    rates = {key: screen.words.estimate(getattr(result, key), "percent") for key in ("sensitivity", "specificity")}
    ratios = {key: screen.words.estimate(getattr(result, key), "ratio") for key in ("lr_positive", "lr_negative")}
    return replace(
        tables,
        sentences=[*map(results.plain, sentences(screen)), screen.words("table.accuracy_sentence", **rates, **ratios)],
        procedure=[
            screen.words(
                "table.procedure", total=inputs.counts.total, diseased=inputs.counts.diseased, level=inputs.level
            )
        ],
    )


def tables_report(screen: TableScreen) -> Report:
    (inputs, result), words = screen.solved, screen.words
    measures = [
        results.quantity_table(words(f"table.group.{name}"), group, result, inputs.level, words)
        for name, group in GROUPS.items()
    ]
    return Report([], [counts_table(inputs.counts, words), *measures], [sources.GIAVARINA, sources.FAGAN])


def post_test(result: Result) -> dict[str, Estimate]:
    return {"positive": result.post_test_probability_positive, "negative": result.post_test_probability_negative}


def sentences(screen: TableScreen) -> list[h.Node]:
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
        for tone, estimate in post_test(result).items()
    ]
    context = words("table.answer.context", prevalence=result.prevalence.value, total=inputs.counts.total)
    return [*(h.p(".lead")[sentence] for sentence in sentences), h.p(".context")[context]]
