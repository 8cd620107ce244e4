"""Root finding for interval limits."""

from collections.abc import Callable


def crossing(increasing: Callable[[float], float], target: float, limit: float) -> float:
    """Where a function rising from 0 reaches `target` within (0, limit); next to `limit` if it never does.

    Bisection never evaluates the ends, where score statistics are 0/0 or infinite.
    """
    low, high = 0.0, limit
    while high - low > 1e-14 * high:
        middle = (low + high) / 2
        if increasing(middle) < target:
            low = middle
        else:
            high = middle
    return low
