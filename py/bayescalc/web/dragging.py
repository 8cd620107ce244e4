"""Dragging on a figure, and its keyboard equivalent."""

from collections.abc import Mapping
from typing import Any

from bayescalc.ui.screen import AnyScreen, Grip

_STEPS = {"ArrowRight": 1, "ArrowDown": 1, "ArrowLeft": -1, "ArrowUp": -1, "PageDown": 10, "PageUp": -10}


def pointed_at(event: Any, box: Any, grip: Grip, screen: AnyScreen) -> Mapping[str, str]:
    """`box` is where the grip was when the drag began: text that grows above it must not move the value."""
    position = (event.clientY - box.top) / box.height if grip.vertical else (event.clientX - box.left) / box.width
    return grip.move(screen, position)


def stepped(key: str, grip: Grip, screen: AnyScreen) -> Mapping[str, str] | None:
    """The nearest different value in the key's direction; None for a key that does not move a slider."""
    if key in ("Home", "End"):
        return grip.move(screen, float(key == "End"))
    if key not in _STEPS:
        return None
    # Up and down mean more and less, except where the figure itself runs downwards.
    steps = -_STEPS[key] if not grip.vertical and key.endswith(("Up", "Down")) else _STEPS[key]
    start = grip.position(screen)
    moves = (grip.move(screen, start + steps * distance / 200) for distance in range(1, 201))
    here = grip.move(screen, start)
    return next((changes for changes in moves if changes != here), here)
