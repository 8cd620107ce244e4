"""The page of the 2x2 calculator."""

import htpy as h

from bayescalc.core.keys import LEVEL
from bayescalc.tools.hand_offs import Settings, to_bedside
from bayescalc.tools.shared_keys import COUNTS
from bayescalc.tools.table.inputs import MARGINS, margins
from bayescalc.tools.table.keys import METHOD, NAMES
from bayescalc.tools.table.wording import GROUPS, TableScreen, post_test, report, sentences, tables_report
from bayescalc.ui import results
from bayescalc.ui.controls import field, fold, fold_of_fields, pair, select_field, text_field
from bayescalc.ui.figures.nomogram import Ray, Scale, nomogram
from bayescalc.ui.figures.subject import Subject
from bayescalc.ui.grid import two_by_two
from bayescalc.ui.screen import Regions, View


def layout(screen: TableScreen, regions: Regions) -> h.Node:
    words = screen.words
    cells = {cell: text_field(screen, key) for cell, key in COUNTS.items()}
    methods = {method: words(f"table.method.{method}") for method in METHOD.syntax.options}
    return h.div(".columns")[
        h.div[
            two_by_two(words, cells, {name: regions[f"total-{name}"] for name in MARGINS}),
            regions["answer"],
            regions["hand-off"],
            fold_of_fields(screen, NAMES, words("table.names"), pair(screen, *NAMES)),
            h.figure[h.h2[words("nomogram.title")], regions["nomogram"], h.figcaption[words("nomogram.caption")]],
        ],
        h.div[
            h.h2[words("results.title")],
            h.div(".options")[
                field(screen, LEVEL),
                select_field(screen, METHOD, methods),
            ],
            regions["measures"],
            h.p(".hint.screen-only")[words("results.how_to_read")],
            fold("methods", words("results.methods"), [h.p[words("table.methods")], regions["references"]]),
        ],
    ]


def regions(screen: TableScreen) -> Regions:
    words, result = screen.words, screen.outcome.result
    level = screen.outcome.inputs.level if screen.outcome.inputs else LEVEL.default
    return {
        **{
            f"total-{name}": "—" if total is None else words.number(total, "count")
            for name, total in margins(screen.case).items()
        },
        "answer": results.answer(screen, lambda: sentences(screen)),
        "hand-off": _hand_off(screen) if result and result.youden.value is not None else None,
        "nomogram": _nomogram(screen),
        "measures": [
            results.quantity_list(words(f"table.group.{name}"), group, result, level, words)
            for name, group in GROUPS.items()
        ],
        "references": results.references(tables_report(screen), words) if result else None,
    }


def _hand_off(screen: TableScreen) -> h.Node:
    """The counts carry the uncertainty. The pre-test probability is left for the user to give."""
    settings: Settings = {key: screen.case.get(key) for key in (*COUNTS.values(), *NAMES, LEVEL)}
    return h.div(".actions")[to_bedside(settings, screen.words("table.to_bedside"), screen.words)]


def _nomogram(screen: TableScreen) -> h.Node:
    words, result = screen.words, screen.outcome.result
    if result is None:
        return nomogram(None, [], Scale(-2, 2), words)
    rays = [Ray(words(f"result.{tone}"), tone, estimate) for tone, estimate in post_test(result).items()]
    scale = Scale.fitting([result.prevalence.value, *(ray.post_test.value for ray in rays)])
    return nomogram(result.prevalence.value, rays, scale, words, Subject(screen.solved[0].test_name))


VIEW = View(layout=layout, regions=regions, report=report)
