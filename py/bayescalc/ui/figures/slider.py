"""A probability on a sideways track, even in log odds from 0.01% to 99%."""

import htpy as h

from bayescalc.stats.odds import to_probability
from bayescalc.ui.figures.nomogram import log_odds
from bayescalc.ui.figures.svg import clamp, dot, label, line

_LOW, _HIGH = -4, 2
_LEFT, _RIGHT = 0.07, 0.93
_TRACK = 40


def position_of(probability: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * clamp((log_odds(probability) - _LOW) / (_HIGH - _LOW))


def probability_at(position: float) -> float:
    return to_probability(10 ** (_LOW + (_HIGH - _LOW) * clamp((position - _LEFT) / (_RIGHT - _LEFT))))


def slider(probability: float | None, title: str) -> h.Element:
    """Hidden from screen readers, which get the grip that lies over it."""
    knob = []
    if probability is not None:
        at = position_of(probability)
        knob = [dot("", at, _TRACK, 17), label("arrows", at, _TRACK + 1, "\u2039 \u203a")]
    return h.svg(".slider", width="100%", height=_TRACK + 22, aria_hidden="true")[
        label("", 0.5, 10, title), line("", _LEFT, _TRACK, _RIGHT, _TRACK), knob
    ]
