"""The interval for a difference of two independent proportions, such as Youden's index."""

import math

from bayescalc.stats.counts.proportion import Proportion, wilson
from bayescalc.stats.estimate import Interval


def newcombe(first: Proportion, second: Proportion, level: float) -> Interval:
    """First minus second: Newcombe's hybrid score interval (Stat Med 1998;17:873-90, method 10)."""
    (first_low, first_high), (second_low, second_high) = wilson(first, level), wilson(second, level)
    difference = first.value - second.value
    return (
        difference - math.hypot(first.value - first_low, second_high - second.value),
        difference + math.hypot(first_high - first.value, second.value - second_low),
    )
