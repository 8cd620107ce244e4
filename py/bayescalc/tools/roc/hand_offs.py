"""Links to other tools. Each stands beside the figures that it carries."""

import htpy as h

from bayescalc.case import Case
from bayescalc.stats.counts import CELLS
from bayescalc.tools.roc.study import Cutoff
from bayescalc.tools.roc.wording import Wording
from bayescalc.ui.controls import link_to
from bayescalc.ui.hand_off import ratio_settings

# So that a test's name stays within the length of a field.
_LONGEST_MARKER = 100


def of_headline(wording: Wording) -> h.Node:
    """The accuracy to expect in new patients, once the bootstrap has found it."""
    words, result = wording.words, wording.result
    if not (result.corrected and result.headline[0].is_a_rule):
        return None
    corrected = result.corrected[0]
    values = {
        "test_name": _test_name(wording, result.headline[0]),
        "source": words("roc.source.corrected"),
        "sensitivity": words.digits(corrected.sensitivity.value or 0, "percent"),
        "specificity": words.digits(corrected.specificity.value or 0, "percent"),
        "n_diseased": str(result.n_diseased),
        "n_non_diseased": str(result.n_non_diseased),
    }
    return h.div(".actions")[_link(wording, "bedside", values, words("roc.send.bedside"))]


def of_chosen(wording: Wording) -> h.Node:
    """The sample's own counts. They flatter a cut-off that was chosen for them, so that one goes to the bedside
    from the headline only, and its table says so in its name."""
    words, chosen = wording.words, wording.result.chosen
    name, counts = _test_name(wording, chosen), {cell: str(getattr(chosen.counts, cell)) for cell in CELLS}
    if wording.rule(chosen) in map(wording.rule, wording.result.headline):
        values = {**counts, "test_name": words("roc.source.uncorrected", test=name)}
        return h.div(".actions")[_link(wording, "table", values, words("roc.send.table"))]
    values = {**counts, "test_name": name}
    return h.div(".actions")[
        _link(wording, "table", values, words("roc.send.table")),
        _link(wording, "bedside", values, words("roc.send.counts")),
    ]


def of_bands(wording: Wording) -> h.Node:
    values = {"given": "bands", "test_name": wording.marker[:_LONGEST_MARKER]}
    for row, band in enumerate(wording.result.interval_likelihood_ratios, 1):
        keys = f"band{row}_lr", f"band{row}_low", f"band{row}_high"
        if settings := ratio_settings(band.likelihood_ratio, keys, wording.words):
            values |= {f"band{row}_name": wording.band_name(band), **settings}
    return h.div(".actions")[_link(wording, "bedside", values, wording.words("roc.send.bands"))]


def _test_name(wording: Wording, cutoff: Cutoff) -> str:
    return f"{wording.marker[:_LONGEST_MARKER]} {wording.rule(cutoff)}"


def _link(wording: Wording, tool: str, values: dict[str, str], label: str) -> h.Node:
    return link_to(Case(tool, {**values, "level": str(wording.level)}), label, wording.words)
