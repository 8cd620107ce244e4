"""The values that an input took in the patients behind a rule or model, and how far another lies from them."""

import math
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Flags, Floats
from bayescalc.stats.estimate import Interval

# Common units differ by a factor of two or more, and new patients pass a cohort's extremes by less than this.
_NEAR = 0.2
_WIDEST_FACTOR = 4
_MOST_CODES = 10
_DEVIATIONS = 4


@dataclass(frozen=True)
class Seen:
    """`whole` marks codes and small counts. A range that is not `observed` was only inferred."""

    low: float
    high: float
    whole: bool = False
    observed: bool = True

    @classmethod
    def of(cls, values: Floats) -> "Seen":
        low, high = float(values.min()), float(values.max())
        return cls(low, high, high - low <= _MOST_CODES and bool((values == np.rint(values)).all()))

    @classmethod
    def implied(cls, means: Floats, spreads: Floats, *, logarithmic: bool) -> "Seen":
        """From each group's mean and SD, or those of the logarithms."""
        lows, highs = means - _DEVIATIONS * spreads, means + _DEVIATIONS * spreads
        if logarithmic:
            lows, highs = np.exp(np.clip([lows, highs], -300, 300))
        elif (means > 2 * spreads).all():
            # A concentration: its low tail is short.
            lows = means * np.exp(-_DEVIATIONS * spreads / means)
        elif (means > spreads / 4).all():
            lows = np.zeros(1)
        ends = float(lows.min()), float(highs.max())
        sizes = (min(abs(end) or math.inf, ends[1] - ends[0]) or 1 for end in ends)
        low, high = (round(end, 1 - math.floor(math.log10(size))) for end, size in zip(ends, sizes, strict=True))
        return cls(low, high, observed=False)

    @property
    def codes(self) -> tuple[int, ...]:
        """Both values of a yes-or-no input; none for any other."""
        return (int(self.low), int(self.high)) if self.whole and self.high - self.low == 1 else ()

    @property
    def magnitude(self) -> float:
        return max(abs(self.low), abs(self.high))

    @property
    def plausible(self) -> Interval:
        span = self.high - self.low
        below, above = (min(span / 2, _NEAR * (span if self.low < 0 else end)) for end in (self.low, self.high))
        return self.low - below, self.high + above

    def outside(self, values: Floats) -> Flags:
        return (values < self.low) | (values > self.high)

    def strange(self, values: Floats) -> Flags:
        """More likely a slip, or another unit, than one new patient."""
        return self._beyond(values, self.plausible)

    def wild(self, values: Floats) -> Flags:
        """Strange even among thousands of new patients, some of whom will pass the extremes by chance."""
        span = self.high - self.low
        if self.low > 0:
            factor = min(_WIDEST_FACTOR, math.pow(self.high / self.low, 1 / 4))
            limits = self.low / max(factor, 2), self.high * max(factor, 1.5)
        else:
            limits = (self.low - span, self.high + span) if self.low else (0, self.high * (1 if self.codes else 3))
        return self.strange(values) & self._beyond(values, limits)

    def _beyond(self, values: Floats, limits: Interval) -> Flags:
        beyond: Flags = (values < limits[0]) | (values > limits[1]) | (self.whole & (values % 1 > 0))
        return beyond
