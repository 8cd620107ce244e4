"""Post-test against pre-test probability: figure 4 of Polansky and Lamb (1989), with their intervals."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from bayescalc.stats.counts.bayes import revised
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.odds import to_probability
from bayescalc.ui.figures.frame import Frame, Point, percent_ticks
from bayescalc.ui.figures.subject import Subject, named_canvas
from bayescalc.ui.figures.svg import label, shortened, spread_apart
from bayescalc.ui.words import Words

FRAME = Frame()
# Even in log odds, so that the points crowd where a strong test bends.
_PRE_TESTS = [1e-9, *(to_probability(10 ** (step / 10)) for step in range(-30, 31)), 1 - 1e-9]


@dataclass(frozen=True)
class Curve:
    name: str
    tone: str
    ratio: Estimate


def revision_curves(
    pre_test: float | None,
    curves: tuple[Curve, ...],
    thresholds: tuple[float, ...],
    words: Words,
    subject: Subject | None = None,
) -> h.Node:
    marks: list[h.Node] = []
    if pre_test is not None:
        readings = [(curve, revised(pre_test, curve.ratio.value)) for curve in curves if curve.ratio.value is not None]
        known = [(curve, value) for curve, value in readings if value is not None]
        heights = spread_apart([FRAME.down(value) - 11 for _, value in known], 17, 30, FRAME.bottom - 10)
        style, shift = ("caption end", -8) if pre_test > 0.45 else ("caption", 8)
        marks = [
            FRAME.vertical("axis", pre_test),
            FRAME.dot("handle", pre_test, 0, 7),
            [
                h.g(class_=curve.tone)[
                    FRAME.dot("marker", pre_test, value),
                    label(
                        style,
                        FRAME.across(pre_test),
                        y,
                        f"{shortened(curve.name, 12)}: {words.number(value, 'percent')}",
                        shift,
                    ),
                ]
                for (curve, value), y in zip(known, heights, strict=True)
            ],
        ]
    return named_canvas(
        subject, FRAME.height, words("curves.description"), [_background(curves, thresholds, words), marks]
    )


def _points(ratio: float) -> list[Point]:
    return [(pre_test, revised(pre_test, ratio) or 0.0) for pre_test in _PRE_TESTS]


@lru_cache(maxsize=4)
def _background(curves: tuple[Curve, ...], thresholds: tuple[float, ...], words: Words) -> Markup:
    ticks = percent_ticks(words)
    return Markup(
        h.fragment[
            FRAME.axes(words("curves.pre_test"), ticks, words("curves.post_test"), ticks),
            FRAME.line("guide", (0, 0), (1, 1)),
            [
                h.g(class_=curve.tone)[
                    FRAME.path("area", _points(limits[0]) + _points(limits[1])[::-1])
                    if (limits := curve.ratio.interval)
                    else None,
                    FRAME.path("ray", _points(curve.ratio.value)),
                ]
                for curve in curves
                if curve.ratio.value is not None
            ],
            [
                [
                    FRAME.horizontal("threshold", level),
                    FRAME.label("end", 1, level, words("curves.threshold", level=level), down=-8),
                ]
                for level in thresholds
            ],
        ]
    )
