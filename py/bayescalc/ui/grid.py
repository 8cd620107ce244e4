"""The 2x2 table as clinicians draw it: disease in the columns, test result in the rows."""

from collections.abc import Mapping

import htpy as h

from bayescalc.ui.words import Words


def two_by_two(words: Words, cells: Mapping[str, h.Node], margins: Mapping[str, h.Node]) -> h.Element:
    def margin(name: str) -> h.Element:
        return h.td(".margin")[margins[name]]

    def row(result: str, diseased: str, non_diseased: str) -> h.Element:
        return h.tr[
            h.th(scope="row", class_=result)[words(f"grid.{result}")],
            h.td(".cell")[cells[diseased]],
            h.td(".cell")[cells[non_diseased]],
            margin(result),
        ]

    columns = (words("grid.diseased"), words("grid.non_diseased"), words("grid.total"))
    return h.table(".two-by-two")[
        h.caption(".visually-hidden")[words("grid.caption")],
        h.thead[h.tr[h.td, [h.th(scope="col")[title] for title in columns]]],
        h.tbody[row("positive", "tp", "fp"), row("negative", "fn", "tn")],
        h.tfoot[
            h.tr[h.th(scope="row")[words("grid.total")], margin("diseased"), margin("non_diseased"), margin("all")]
        ],
    ]
