"""Drawing helpers. Across is in per cent and down in pixels, so text keeps its size at any width."""

from collections.abc import Sequence

import htpy as h


def percent(fraction: float) -> str:
    return f"{fraction * 100:.2f}%"


def pixels(value: float) -> str:
    return f"{value:.1f}"


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def line(style: str, x1: float, y1: float, x2: float, y2: float) -> h.Element:
    return h.line(class_=style, x1=percent(x1), y1=pixels(y1), x2=percent(x2), y2=pixels(y2))


def dot(style: str, x: float, y: float, radius: float = 4.5) -> h.Element:
    return h.circle(class_=style, cx=percent(x), cy=pixels(y), r=pixels(radius))


def label(style: str, x: float, y: float, text: str, shift: int = 0) -> h.Element:
    """`shift` moves it sideways, in pixels."""
    return h.text(class_=style, x=percent(x), y=pixels(y + 4), dx=shift or None)[text]


def canvas(height: int, description: str, content: h.Node) -> h.Element:
    return h.svg(".figure", width="100%", height=height, role="img", aria_label=description)[content]


def spread_apart(positions: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Move labels until they are `gap` apart and inside the bounds, keeping their order."""
    order = sorted(range(len(positions)), key=positions.__getitem__)
    moved = [0.0] * len(positions)
    floor = low
    for index in order:
        moved[index] = max(positions[index], floor)
        floor = moved[index] + gap
    ceiling = high
    for index in reversed(order):
        moved[index] = min(moved[index], ceiling)
        ceiling = moved[index] - gap
    return moved
