"""A binomial proportion and its intervals."""

import math
from dataclasses import dataclass

from bayescalc.stats.beta import lower_quantile_odds
from bayescalc.stats.estimate import Estimate, Interval, critical_z
from bayescalc.stats.odds import to_probability


@dataclass(frozen=True)
class Proportion:
    """`events` out of `total`. A published rate times its sample size need not be whole."""

    events: float
    total: float

    @property
    def value(self) -> float:
        return self.events / self.total

    @property
    def complement(self) -> "Proportion":
        return Proportion(self.total - self.events, self.total)


def wilson_odds(proportion: Proportion, level: float) -> Interval:
    """Wilson's score interval (JASA 1927;22:209-12), without continuity correction, as odds.

    Odds keep their precision next to 0 and next to 1, which a probability does not.
    """
    z = critical_z(level)
    events, others = proportion.events, proportion.complement.events
    if not events:
        return 0.0, z * z / others
    if not others:
        return events / (z * z), math.inf
    # The interval is symmetric on the scale of log odds.
    spread = math.exp(2 * math.asinh(z * math.sqrt(1 / events + 1 / others) / 2))
    return events / others / spread, events / others * spread


def clopper_pearson_odds(proportion: Proportion, level: float) -> Interval:
    """The exact interval of Clopper and Pearson (Biometrika 1934;26:404-13), as odds. Less than one event,
    as a corrected rate may imply, counts as none for its own limit."""
    tail = (1 - level) / 2
    events, others = proportion.events, proportion.complement.events
    return (
        lower_quantile_odds(tail, events, others + 1) if events >= 1 else 0.0,
        1 / lower_quantile_odds(tail, others, events + 1) if others >= 1 else math.inf,
    )


def wilson(proportion: Proportion, level: float) -> Interval:
    low, high = wilson_odds(proportion, level)
    return to_probability(low), to_probability(high)


def share(proportion: Proportion, level: float) -> Estimate:
    return Estimate(proportion.value, wilson(proportion, level), "wilson")


def exact_share(proportion: Proportion, level: float) -> Estimate:
    low, high = map(to_probability, clopper_pearson_odds(proportion, level))
    return Estimate(proportion.value, (low, high), "clopper_pearson")
