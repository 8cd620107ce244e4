import itertools
import re

import pytest

from bayescalc.core import i18n
from bayescalc.core.case import Case
from bayescalc.stats.counts.accuracy import METHODS
from bayescalc.stats.counts.table import CELLS
from bayescalc.tools import menu
from bayescalc.ui import shell
from bayescalc.ui.screen import Screen
from bayescalc.ui.text import report_text
from bayescalc.ui.words import Words

TABLE = menu.load("table")


def screen(cells, language="en", **settings):
    case = Case("table", {**dict(zip(CELLS, map(str, cells), strict=True)), **settings})
    return Screen(case, TABLE.compute(case), Words(language))


@pytest.mark.parametrize("language", i18n.languages())
@pytest.mark.parametrize("method", METHODS)
def test_every_pattern_of_empty_small_and_huge_cells_is_shown(language, method):
    for cells in itertools.product((0, 3, 10**9), repeat=4):
        shown = screen(cells, language, method=method)
        output = "".join(shell.regions(TABLE.view, shown).values()) + report_text(TABLE.view.report(shown), shown)
        assert not re.search(r"\b(nan|inf|None)\b|[{}]", output), cells


def test_an_undefined_measure_gives_its_reason():
    assert "no patients with the disease" in shell.regions(TABLE.view, screen((0, 5, 0, 20)))["measures"]


@pytest.mark.parametrize(
    ("cells", "codes"),
    [
        ((3, 7, 7, 3), ["note.worse_than_chance"]),
        ((3, 21, 7, 49), ["note.chance"]),
        ((26, 24, 24, 26), ["note.maybe_chance"]),
        ((26, 11, 14, 75), []),
    ],
)
def test_notes(cells, codes):
    assert [note.code for note in screen(cells).outcome.notes] == codes
