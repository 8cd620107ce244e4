"""What a difference, first minus second, allows one to say. It never says that there is none."""

from bayescalc.stats.estimate import Estimate


def verdict(difference: Estimate, p: float | None, level: float) -> str:
    """A test is called better only when the interval and the p value agree."""
    if difference.interval is None or p is None:
        return "untestable"
    low, high = difference.interval
    if low <= 0 <= high:
        return "unsettled"
    if p >= 1 - level:
        return "borderline"
    return "higher" if low > 0 else "lower"
