"""Figures as one tool hands them to `bedside`: with the digits on show, in the language on show."""

from bayescalc.stats.estimate import Estimate
from bayescalc.ui.numbers import digits
from bayescalc.ui.words import Words


def ratio_settings(ratio: Estimate, keys: tuple[str, str, str], words: Words) -> dict[str, str]:
    """`keys` are for the value and its two limits. What is undefined is left out."""
    numbers = zip(keys, (ratio.value, *(ratio.interval or (None, None))), strict=True)
    return {key: _as_typed(number, words) for key, number in numbers if number is not None}


def _as_typed(ratio: float, words: Words) -> str:
    """With no grouping and no trailing zero, since a field would ask whether 1.600 means 1600."""
    return words.digits(float(digits(ratio, "ratio").replace("\u202f", "").replace("∞", "inf")), "number")
