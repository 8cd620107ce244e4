"""Paired comparisons against R (reference/paired, and pROC in reference/roc) and against their definitions."""

import math
import random

import numpy as np
import pytest

from bayescalc.stats.counts.two_tests import PAIRS, PairedCounts, Pairs, contrasts, mcnemar, tango
from bayescalc.stats.roc import two_areas
from bayescalc.stats.roc.two_areas import Placed
from tests import reference
from tests.reference import close_to

RATES, RATIOS = ("sensitivity", "specificity"), ("ppv", "npv", "lr_positive", "lr_negative")


def test_two_tests_agree_with_r():
    for case in reference.load("paired/expected.json")["cases"]:
        groups = {g: Pairs(**{pair: case[f"{g}_{pair}"] for pair in PAIRS}) for g in ("diseased", "healthy")}
        for expected in case["results"]:
            found = vars(contrasts(PairedCounts(**groups), expected["level"]))
            for rate in RATES:
                assert found[f"{rate}_difference"].value == close_to(expected[rate]["difference"])
                assert found[f"{rate}_difference"].interval == close_to(expected[rate]["tango"])
                assert found[f"{rate}_p"] == close_to(expected[rate]["mcnemar_exact_p"])
            for measure in RATIOS:
                ratio = found[f"{measure}_ratio"]
                assert ratio.value == close_to(expected[measure]["ratio"])
                assert ratio.interval == close_to(expected[measure]["interval"])
                assert found[f"{measure}_p"] == close_to(expected[measure]["p_value"])
                assert bool(ratio.reason) == (ratio.interval is None)


def test_mcnemar_is_the_binomial_tail():
    for b, c in [(b, c) for b in range(12) for c in range(12)] + [(900, 1000), (3, 400)]:
        tail = sum(math.comb(b + c, k) for k in range(min(b, c) + 1))
        assert mcnemar(b, c) == pytest.approx(min(1, 2 * tail / 2 ** (b + c)), rel=1e-10)


@pytest.mark.parametrize("total", [1, 7, 10**12])
def test_tango_at_the_edges_has_wilsons_closed_forms(total):
    reach = 1.959963984540054**2 / (total + 1.959963984540054**2)
    assert tango(0, 0, total, 0.95).interval == close_to([-reach, reach])
    assert tango(total, 0, total, 0.95).interval == close_to([1 - 2 * reach, 1])


def test_the_extreme_tables_bound_every_table_with_those_margins():
    rng = random.Random(6)
    for _ in range(150):
        diseased, healthy = (Pairs(**{pair: rng.choice((0, 0, 1, 3, 9, 40)) for pair in PAIRS}) for _ in range(2))
        if not (diseased.total and healthy.total):
            continue
        real = PairedCounts(diseased=diseased, healthy=healthy)
        closest, furthest = (PairedCounts.allowed(real.first, real.second, agreeing=side) for side in (True, False))
        assert (closest.first, closest.second) == (furthest.first, furthest.second) == (real.first, real.second)
        narrow, actual, wide = (vars(contrasts(table, 0.95)) for table in (closest, real, furthest))
        for inner, outer in ((narrow, actual), (actual, wide)):
            for key, found in inner.items():
                if isinstance(found, float):
                    assert found <= outer[key] + 1e-12
                elif found and found.interval:
                    assert outer[key].interval[0] - 1e-12 <= found.interval[0] <= found.value
                    assert outer[key].interval[1] + 1e-12 >= found.interval[1] >= found.value


def test_paired_areas_agree_with_proc():
    data = reference.columns("roc/asah.csv")
    for expected in reference.load("roc/expected.json")["sets"]["asah"]["paired_delong"]:
        first, second = (Placed.of(data[expected[side]].copy(), data["disease"] == 1) for side in ("first", "second"))
        found = two_areas.difference(first, second, 0.95)
        assert (found.estimate.value, found.standard_error) == close_to([expected["difference"], expected["se"]])
        assert found.delong_p == close_to(expected["p_value"])
        (low, high), plain = found.estimate.interval, expected["interval_95"]
        assert plain[0] - 0.01 < low < plain[0] < plain[1] < high < plain[1] + 0.01


def test_the_interval_of_paired_areas_excludes_zero_exactly_when_the_test_does():
    rng = np.random.default_rng(7)
    for _ in range(200):
        cases, level = rng.integers(2, 12), rng.choice([0.9, 0.95, 0.99])
        diseased = np.arange(cases + rng.integers(2, 30)) < cases
        a, b = (Placed.of(rng.integers(6, size=len(diseased)) + gap * diseased, diseased) for gap in rng.random(2) * 7)
        found, swapped = two_areas.difference(a, b, level), two_areas.difference(b, a, level)
        if found.p is not None:
            low, high = found.estimate.interval
            assert (low > 0 or high < 0) == (found.p < 1 - level)
            assert (*swapped.estimate.interval, swapped.p) == pytest.approx((-high, -low, found.p))


def test_the_difference_in_area_holds_with_few_cases_at_high_areas():
    """Binormal areas of 0.97 and 0.90. DeLong's plain interval covers about 89% here."""
    rng, diseased, held = np.random.default_rng(8), np.arange(215) < 15, []
    for _ in range(600):
        shared, *own = rng.normal(0, 0.5**0.5, (3, 215))
        a, b = (Placed.of(shared + x + gap * diseased, diseased) for x, gap in zip(own, (2.660, 1.812), strict=True))
        low, high = two_areas.difference(a, b, 0.95).estimate.interval
        held.append(low <= 0.07 <= high)
    assert 0.925 <= np.mean(held) <= 0.98


def test_a_ratio_that_rests_on_one_disagreement_has_no_interval():
    found = contrasts(
        PairedCounts(diseased=Pairs(pp=12, pn=1, np=0, nn=2), healthy=Pairs(pp=9, pn=8, np=7, nn=90)), 0.95
    )
    assert (found.npv_ratio.reason, found.lr_negative_ratio.interval, found.npv_p) == ("few_disagreements", None, None)
    assert found.ppv_ratio.interval


def test_placements_are_those_of_comparing_every_pair_of_patients():
    rng = np.random.default_rng(6)
    for size in range(4, 40):
        scores, diseased = rng.integers(-3, 4, size).astype(float), rng.permutation(size) < size // 2
        wins = (np.sign(scores[diseased, None] - scores[~diseased]) + 1) / 2
        placed = Placed.of(scores, diseased)
        assert placed.diseased == pytest.approx(wins.mean(axis=1))
        assert placed.non_diseased == pytest.approx(wins.mean(axis=0))


def test_holm_steps_down_and_never_reorders():
    assert two_areas.holm([0.04, 0.01, None, 0.03]) == [pytest.approx(0.09), 0.04, None, pytest.approx(0.09)]
