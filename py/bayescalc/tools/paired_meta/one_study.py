"""What a single study shows, before any pooling."""

from bayescalc.stats.counts import CELLS, Counts
from bayescalc.stats.difference import newcombe
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.proportion import Proportion
from bayescalc.studies import Study


def own_rates(study: Study, rate: str) -> tuple[Proportion, Proportion]:
    first, second = (Counts(**dict(zip(CELLS, study.counts[start:], strict=False))) for start in (0, 4))
    return getattr(first, rate), getattr(second, rate)


def own_difference(study: Study, rate: str) -> Estimate:
    """Margins give no paired interval: this one treats the two tests' patients as different people."""
    first, second = own_rates(study, rate)
    return Estimate(second.value - first.value, newcombe(second, first, 0.95), "newcombe")
