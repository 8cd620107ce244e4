"""Reading the four counts."""

from dataclasses import dataclass

from bayescalc.core.case import Case
from bayescalc.core.form import Form
from bayescalc.core.keys import LEVEL
from bayescalc.stats.counts.table import CELLS, Counts
from bayescalc.tools.shared_keys import CONDITION, COUNTS, TEST_NAME
from bayescalc.tools.table.keys import METHOD

MARGINS = {
    "positive": ("tp", "fp"),
    "negative": ("fn", "tn"),
    "diseased": ("tp", "fn"),
    "non_diseased": ("fp", "tn"),
    "all": CELLS,
}


@dataclass(frozen=True, kw_only=True)
class Inputs:
    counts: Counts
    level: int
    method: str
    test_name: str
    condition: str


def read(form: Form) -> Inputs:
    return Inputs(
        counts=Counts(**{cell: form.count(key) for cell, key in COUNTS.items()}),
        level=form.get(LEVEL),
        method=form.get(METHOD),
        test_name=form.text(TEST_NAME),
        condition=form.text(CONDITION),
    )


def margins(case: Case) -> dict[str, int | None]:
    """Each total as soon as its own cells are readable, whatever the others hold."""
    form = Form(case)
    counts = {cell: form.count(key) for cell, key in COUNTS.items()}
    return {
        name: None if form.problems.keys() & cells else sum(counts[cell] for cell in cells)
        for name, cells in MARGINS.items()
    }
