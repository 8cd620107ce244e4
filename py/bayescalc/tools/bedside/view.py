"""The bedside page."""

import htpy as h

from bayescalc import sources
from bayescalc.tools.bedside import actions, form, saved
from bayescalc.tools.bedside.analysis import Result
from bayescalc.tools.bedside.inputs import Inputs
from bayescalc.tools.bedside.wording import Wording
from bayescalc.ui import results
from bayescalc.ui.controls import draggable, fold
from bayescalc.ui.figures.frequency_tree import frequency_tree
from bayescalc.ui.figures.nomogram import Ray, Scale, nomogram
from bayescalc.ui.figures.revision_curves import FRAME, Curve, revision_curves
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report, Table
from bayescalc.ui.screen import Grip, Interactions, Opener, Regions, Screen
from bayescalc.ui.tables import data_table

BedsideScreen = Screen[Inputs, Result]

# Fixed, so that the axes hold still under a finger: from 1 in a million to 99.9%.
_SCALE = Scale(-6, 3)


def layout(screen: BedsideScreen, regions: Regions) -> h.Node:
    words = screen.words
    return form_and_results(
        form=[form.patient(screen, regions["reading"]), form.tests(screen)],
        options=form.extras(screen),
        answer=regions["answer"],
        results=[
            regions["comparison-first"],
            h.figure[
                h.h2[words("nomogram.title")],
                draggable(screen, "nomogram", _GRIPS["nomogram"], words("bedside.drag.nomogram"), regions["nomogram"]),
                h.figcaption[words("nomogram.caption"), " ", words("bedside.drag.hint")],
            ],
            regions["decision"],
            regions["outcomes"],
            regions["frequencies"],
            h.figure[
                h.h2[words("curves.title")],
                draggable(screen, "curves", _GRIPS["curves"], words("bedside.drag.curves"), regions["curves"]),
                h.figcaption[words("curves.caption")],
            ],
            regions["together"],
            fold("methods", words("results.methods"), [h.p[words("bedside.methods")], regions["references"]]),
        ],
    )


def regions(screen: BedsideScreen) -> Regions:
    words = screen.words
    if not screen.outcome.result:
        return {
            **dict.fromkeys(
                ("reading", "comparison-first", "decision", "outcomes", "frequencies", "together", "references")
            ),
            "answer": results.answer(screen, list, form.label),
            "nomogram": nomogram(None, [], _SCALE, words),
            "curves": revision_curves(None, (), (), words),
        }
    wording = Wording(screen)
    inputs, result = wording.inputs, wording.result
    outcomes, steps = wording.outcomes(), wording.steps()
    comparison = _section(words("bedside.comparison.title"), wording.comparison(), screen)
    rays = [Ray(wording.result_name(key), wording.tone(key), after) for key, after in result.after.items()]
    curves = tuple(
        Curve(wording.result_name(key), wording.tone(key), ratio) for key, ratio in result.overall_ratios.items()
    )
    thresholds = tuple(level for level in (inputs.test_threshold, inputs.treatment_threshold) if level)
    return {
        "reading": _reading(screen),
        "answer": results.answer(screen, wording.lead),
        "comparison-first": None if inputs.in_sequence else comparison,
        "decision": _section(words("bedside.decision.title"), wording.decision(), screen),
        "outcomes": [
            h.h2[words("results.title")],
            [data_table(table, words) for table in (steps, outcomes) if table],
            h.p(".hint")[words("bedside.intervals")]
            if any(after.interval for after in result.after.values())
            else None,
        ],
        "nomogram": nomogram(result.before.value, rays, _SCALE, words),
        "frequencies": _frequencies(wording),
        "curves": revision_curves(result.pretest, curves, thresholds, words),
        "together": [_together(wording), comparison] if inputs.in_sequence else None,
        "references": results.references(
            Report([], [table for table in (steps, outcomes) if table], _sources(result)), words
        ),
    }


def report(screen: BedsideScreen) -> Report:
    wording = Wording(screen)
    sections = [section for section in (wording.decision(), wording.comparison()) if section]
    tables = [wording.steps(), wording.outcomes(), wording.dependence(), wording.rules()]
    sentences = [*map(results.plain, wording.lead()), wording.frequencies()]
    return Report(
        [*filter(None, sentences), *(sentence for section in sections for sentence in section[0])],
        [*filter(None, tables), *(section[1] for section in sections)],
        _sources(wording.result),
        procedure=[screen.words("bedside.procedure", pretest=wording.result.pretest)]
        + [screen.words("bedside.independence")] * (wording.inputs.in_sequence and len(wording.inputs.tests) > 1),
    )


def _sources(result: Result) -> list[sources.Source]:
    return [sources.POLANSKY, sources.FAGAN, *([sources.PAUKER_KASSIRER] if result.decision else [])]


def _reading(screen: BedsideScreen) -> h.Node:
    """Says how a frequency or odds was read."""
    if screen.case.get("pretest").strip(" %").replace(",", "").replace(".", "").isdigit():
        return None
    return h.p(".hint")[screen.words("bedside.read_as", probability=screen.solved[1].pretest)]


def _section(title: str, content: tuple[list[str], Table] | None, screen: BedsideScreen) -> h.Node:
    if not content:
        return None
    sentences, table = content
    return [
        h.h2[title],
        [h.p(".lead")[sentence] for sentence in sentences[:1]],
        data_table(table, screen.words),
        [h.p(".context")[sentence] for sentence in sentences[1:]],
    ]


def _frequencies(wording: Wording) -> h.Node:
    cells, words = wording.result.natural_frequencies, wording.words
    if not cells:
        return None
    return [h.h2[words("bedside.frequencies.title")], h.p[wording.frequencies()], frequency_tree(cells, words)]


def _together(wording: Wording) -> h.Node:
    words, dependence, rules = wording.words, wording.dependence(), wording.rules()
    if len(wording.inputs.tests) == 1:
        return None
    return [
        h.h2[words("bedside.together")],
        h.p[words("bedside.independence")],
        [data_table(dependence, words), h.p(".hint")[words("bedside.dependence.hint")]] if dependence else None,
        data_table(rules, words) if rules else None,
    ]


def _as_typed(probability: float, screen: BedsideScreen) -> dict[str, str]:
    """Two significant digits of the probability or its complement: as fine as a finger can point."""
    rounded = float(f"{probability:.2g}") if probability <= 0.99 else 1 - float(f"{1 - probability:.1g}")
    # A range that no longer holds the estimate would be an error, and would take the figure away mid-drag.
    low, high = screen.solved[0].pretest_range or (0, 1)
    return {"pretest": screen.words.digits(min(max(rounded, low), high) * 100, "number")}


def _pretest(screen: BedsideScreen) -> float:
    return screen.solved[1].pretest


def _drag_nomogram(screen: BedsideScreen, position: float) -> dict[str, str]:
    """The nomogram starts from the probability after any earlier results; the field is the one before them."""
    return _as_typed(screen.solved[1].pretest_giving(_SCALE.pre_test_at(position)), screen)


_GRIPS = {
    "nomogram": Grip(
        vertical=True,
        position=lambda screen: _SCALE.position_of(screen.solved[1].before.value or 0),
        text=lambda screen: screen.words.number(_pretest(screen), "percent"),
        move=_drag_nomogram,
    ),
    "curves": Grip(
        vertical=False,
        position=lambda screen: FRAME.across(_pretest(screen)),
        text=lambda screen: screen.words.number(_pretest(screen), "percent"),
        move=lambda screen, position: _as_typed(min(max(round(FRAME.x_at(position), 2), 0.01), 0.99), screen),
    ),
}
INTERACTIONS = Interactions(
    actions=actions.ACTIONS, grips=_GRIPS, openers={"tests": Opener(saved.LARGEST_FILE, actions.import_tests)}
)
