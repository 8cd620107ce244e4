"""Intervals for a ratio of two independent proportions, such as a likelihood ratio."""

import math
from collections.abc import Sequence

from bayescalc.stats.counts.proportion import Proportion
from bayescalc.stats.estimate import Interval, critical_z
from bayescalc.stats.roots import crossing


def around_log(value: float, log_variance: float, level: float) -> Interval:
    spread = math.exp(critical_z(level) * math.sqrt(log_variance))
    return value / spread, value * spread


def log_interval(above: Proportion, below: Proportion, level: float) -> Interval | None:
    """Simel et al. (J Clin Epidemiol 1991;44:763-70). None where a zero cell leaves no interval."""
    if not (above.events and below.events):
        return None
    variance = sum(part.complement.value / part.events for part in (above, below))
    return around_log(above.value / below.value, variance, level) if variance else None


def koopman(above: Proportion, below: Proportion, level: float) -> Interval:
    """Koopman's score interval (Biometrics 1984;40:513-7), which exists at zero cells too."""
    inverse = lowest_ratio([below], [above], level)
    return lowest_ratio([above], [below], level), 1 / inverse if inverse else math.inf


def lowest_ratio(
    above: Sequence[Proportion], below: Sequence[Proportion], level: float, log_variance: float = 0.0
) -> float:
    """The lowest value of product(above) / product(below) that the score test does not reject.

    Under a constraint on that ratio, the likeliest proportions take the same number `moved` from the events
    and total of each one above, and add it to each one below (it is the Lagrange multiplier). Pearson's
    chi-squared grows with `moved`, so one search finds the limit. With one proportion on each side this
    is Koopman's limit. `log_variance` belongs to one more factor, log-normal around 1.
    """
    target = critical_z(level) ** 2
    if not above:
        return math.exp(-math.sqrt(target * log_variance))
    fewest = min(part.events for part in above)
    if not fewest:
        return 0.0
    terms = [
        (part.complement.value, part.events, sign)
        for parts, sign in ((above, -1), (below, 1))
        for part in parts
        if part.events < part.total
    ]

    def chi_squared(moved: float) -> float:
        total = log_variance
        for weight, events, sign in terms:
            total += weight / (events + sign * moved)
        return moved * moved * total

    moved = crossing(chi_squared, target, fewest)
    ratio = math.exp(-moved * log_variance)
    for part in above:
        ratio *= (part.events - moved) / (part.total - moved)
    for part in below:
        ratio /= (part.events + moved) / (part.total + moved)
    # A proportion of exactly 1 holds until `moved` reaches its total, then takes up what is left of the test.
    if perfect := sum(part.total == fewest for part in above):
        left = max(0.0, target - chi_squared(moved))
        ratio *= (fewest / (fewest + left / perfect)) ** perfect
    return ratio
