"""Decision thresholds (Pauker and Kassirer, N Engl J Med 1975;293:229-34 and 1980;302:1109-17)."""

from collections.abc import Iterable, Sequence

from bayescalc.stats.estimate import Interval
from bayescalc.stats.odds import to_odds, to_probability


def treatment_threshold(*, harm: float, benefit: float) -> float:
    """`harm` of treating a patient without the disease; net `benefit` of treating one with it."""
    return harm / (harm + benefit)


def reaches(probability: float, threshold: float) -> bool:
    """25% with a ratio of 2 reaches 40%, whichever way the last binary digit falls."""
    return probability >= threshold * (1 - 1e-12)


def pre_test_reaching(threshold: float, ratio: float) -> float:
    """The pre-test probability that a result with this likelihood ratio takes exactly to the threshold."""
    return to_probability(to_odds(threshold) / ratio) if ratio else 1.0


def decisive_ranges(thresholds: Iterable[float], ratios: Sequence[float]) -> list[Interval]:
    """The pre-test probabilities from which some result crosses some threshold."""
    strongest, weakest = max([1, *ratios]), min([1, *ratios])
    ranges: list[Interval] = []
    for threshold in sorted(thresholds) if strongest > weakest else ():
        low, high = pre_test_reaching(threshold, strongest), pre_test_reaching(threshold, weakest)
        if ranges and low <= ranges[-1][1]:
            low = ranges.pop()[0]
        ranges.append((low, high))
    return ranges


def worth_testing(
    *, sensitivity: float, specificity: float, harm: float, benefit: float, test_harm: float
) -> Interval | None:
    """The testing and test-treatment thresholds: between them, testing beats both treating and waiting."""
    if sensitivity + specificity < 1:
        # It is then the negative result that leads to treatment.
        sensitivity, specificity = 1 - sensitivity, 1 - specificity
    if sensitivity + specificity == 1:
        return None
    low = ((1 - specificity) * harm + test_harm) / ((1 - specificity) * harm + sensitivity * benefit)
    high = (specificity * harm - test_harm) / (specificity * harm + (1 - sensitivity) * benefit)
    return (low, high) if low < high else None
