"""A number with its confidence interval, and the method that produced it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from statistics import NormalDist

Interval = tuple[float, float]


@dataclass(frozen=True)
class Estimate:
    """Infinity is a value. None is undefined, and then `reason` holds a code that says why."""

    value: float | None
    interval: Interval | None
    method: str
    reason: str | None = None

    @classmethod
    def undefined(cls, method: str, reason: str) -> "Estimate":
        return cls(None, None, method, reason)

    def transformed(self, increasing: Callable[[float], float]) -> "Estimate":
        """The same estimate on another scale; an increasing map keeps the interval's coverage."""
        return replace(
            self,
            value=None if self.value is None else increasing(self.value),
            interval=self.interval and (increasing(self.interval[0]), increasing(self.interval[1])),
        )


@cache
def critical_z(level: float) -> float:
    """The normal quantile of a two-sided interval: 1.96 for 0.95."""
    return NormalDist().inv_cdf((1 + level) / 2)


def around(value: float, standard_error: float, level: float) -> Interval:
    margin = critical_z(level) * standard_error
    return value - margin, value + margin


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))
