"""ROC curves."""

from collections.abc import Iterable, Sequence

import htpy as h

from bayescalc.stats.roc.curve import Curve
from bayescalc.ui.figures.frame import Frame, Point, percent_ticks
from bayescalc.ui.figures.svg import canvas, legend
from bayescalc.ui.words import Words

FRAME = Frame(height=370)


def roc_axes(words: Words) -> h.Node:
    ticks = percent_ticks(words)
    return [FRAME.axes(words("roc_figure.x"), ticks, words("roc_figure.y"), ticks), FRAME.line("guide", (0, 0), (1, 1))]


def points(curve: Curve, vertices: Iterable[int] | None = None) -> list[Point]:
    chosen = curve.outline(300) if vertices is None else list(vertices)
    return list(zip(curve.false_rate[chosen].tolist(), curve.true_rate[chosen].tolist(), strict=True))


def overlaid(curves: Sequence[tuple[str, Curve]], words: Words) -> h.Node:
    drawn = [
        h.g(class_=f"series-{index % 6}")[FRAME.path("ray", points(curve))] for index, (_, curve) in enumerate(curves)
    ]
    names = legend([name for name, _ in curves], FRAME.right - 0.02, FRAME.bottom - 14)
    return canvas(FRAME.height, words("roc_figure.description"), [roc_axes(words), drawn, names])
