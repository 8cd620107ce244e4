"""Natural frequencies as a tree: patients, split by disease and then by result."""

from collections.abc import Mapping

import htpy as h

from bayescalc.ui.figures.subject import Subject, named_canvas
from bayescalc.ui.figures.svg import label, line
from bayescalc.ui.words import Words

_LEAVES = (("tp", "positive"), ("fn", "negative"), ("fp", "positive"), ("tn", "negative"))


def frequency_tree(cells: Mapping[str, int], words: Words, subject: Subject | None = None) -> h.Node:
    size = "reading middle" if cells["total"] <= 10**6 else "caption middle"

    def node(x: float, y: float, count: int, name: str) -> h.Node:
        return [label(size, x, y, words.number(count, "count")), label("middle", x, y + 16, name)]

    groups = (
        (0.25, cells["tp"] + cells["fn"], words("grid.diseased")),
        (0.75, cells["fp"] + cells["tn"], words("grid.non_diseased")),
    )
    return named_canvas(
        subject,
        190,
        words("tree.description"),
        [
            node(0.5, 22, cells["total"], words("tree.patients")),
            [[line("branch", 0.5, 48, x, 72), node(x, 86, count, name)] for x, count, name in groups],
            [
                h.g(class_=tone)[
                    line("ray", groups[index // 2][0], 112, (index + 0.5) / 4, 140),
                    node((index + 0.5) / 4, 154, cells[cell], words(f"field.{cell}")),
                ]
                for index, (cell, tone) in enumerate(_LEAVES)
            ],
        ],
    )
