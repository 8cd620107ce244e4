import math

import pytest

from bayescalc.stats.counts.accuracy import METHODS, accuracy
from bayescalc.stats.counts.table import CELLS, Counts
from tests import reference
from tests.reference import close_to
from tests.stats.samples import tables

PROPORTIONS = ["sensitivity", "specificity", "ppv", "npv", "efficiency", "prevalence"]
RATIOS = ["lr_positive", "lr_negative"]
POST_TEST = ["post_test_odds_positive", "post_test_odds_negative"]
# Which of R's intervals each of our methods must give.
R_INTERVALS = {
    "score": {"wilson": [*PROPORTIONS, "pre_test_odds", *POST_TEST], "koopman": RATIOS, "newcombe": ["youden", "nnd"]},
    "exact": {"clopper_pearson": PROPORTIONS, "log": [*RATIOS, "diagnostic_odds_ratio"]},
    "simel2007": {
        "wilson": [*PROPORTIONS, "pre_test_odds"],
        "log": [*RATIOS, "diagnostic_odds_ratio"],
        "indirect": [*POST_TEST, "youden", "nnd"],
    },
}


def measures(tp, fp, fn, tn, method="score"):
    return accuracy(Counts(tp=tp, fp=fp, fn=fn, tn=tn), methods=METHODS[method])


@pytest.mark.parametrize("method", METHODS)
def test_every_reference_table_agrees_with_r(method):
    cases = reference.load("table/expected.json")["cases"]
    assert len(cases) >= 62
    for case in cases:
        for expected in case["results"]:
            counts = Counts(**{cell: case[cell] for cell in CELLS})
            result = accuracy(counts, level=expected["level"], methods=METHODS[method])
            for interval, names in R_INTERVALS[method].items():
                for name in names:
                    ours, where = getattr(result, name), (case["id"], expected["level"], name)
                    assert ours.value == close_to(expected[name]["estimate"]), where
                    assert ours.interval == close_to(expected[name][interval]), where


def test_the_two_bnp_cut_offs_of_giavarina_2007():
    low_cut_off, high_cut_off = measures(35, 57, 5, 29, "simel2007"), measures(26, 11, 14, 75, "simel2007")
    odds = low_cut_off.post_test_odds_positive
    assert (odds.value, *odds.interval) == pytest.approx((0.614, 0.349, 1.079), abs=5e-4)
    odds = high_cut_off.post_test_odds_positive
    assert (odds.value, *odds.interval) == pytest.approx((2.36, 0.90, 6.23), abs=5e-3)
    # The paper prints these to two decimals, and is one unit off in the last.
    assert (low_cut_off.nnd.value, high_cut_off.nnd.value) == pytest.approx((4.72, 1.91), abs=0.01)


def test_worked_example_of_koopman_1984():
    assert measures(36, 16, 4, 64).lr_positive.interval == pytest.approx((2.94, 7.15), abs=5e-3)


@pytest.mark.parametrize(
    ("table", "interval"),
    [((56, 48, 14, 32), (0.0524, 0.3339)), ((5, 0, 51, 29), (-0.0381, 0.1926)), ((10, 0, 0, 20), (0.6791, 1))],
)
def test_table_two_of_newcombe_1998(table, interval):
    assert measures(*table).youden.interval == pytest.approx(interval, abs=5e-5)


def test_zero_cells_keep_a_one_sided_interval():
    """Limits from R."""
    infinite, zero = measures(18, 0, 2, 30).lr_positive, measures(20, 6, 0, 24).lr_negative
    assert (infinite.value, *infinite.interval) == pytest.approx((math.inf, 7.906, math.inf), abs=5e-4)
    assert (zero.value, *zero.interval) == pytest.approx((0, 0, 0.2026), abs=5e-5)


def test_an_empty_column_leaves_the_other_measures():
    result = measures(0, 5, 0, 20)
    for estimate in (result.sensitivity, result.lr_positive, result.lr_negative, result.youden, result.nnd):
        assert (estimate.value, estimate.reason) == (None, "no_diseased")
    assert result.specificity.value == 20 / 25


def test_worse_than_chance_has_ratios_and_no_nnd():
    result = measures(3, 7, 7, 3)
    assert (result.lr_positive.value, result.lr_negative.value) == pytest.approx((3 / 7, 7 / 3))
    assert (result.nnd.value, result.nnd.reason) == (None, "worse_than_chance")


@pytest.mark.parametrize("method", METHODS)
def test_any_table_gives_a_value_inside_its_interval_or_a_reason(method):
    for counts in tables(400, seed=1):
        for name, estimate in vars(accuracy(counts, methods=METHODS[method])).items():
            if estimate.value is None or estimate.interval is None:
                assert estimate.reason, (counts, name)
            else:
                low, high = estimate.interval
                assert low - 1e-15 <= estimate.value <= high + 1e-15, (counts, name)
                assert estimate.reason is None


@pytest.mark.parametrize("method", METHODS)
def test_a_higher_level_widens_every_interval(method):
    for counts in tables(60, seed=2):
        narrow, wide = (accuracy(counts, level=level, methods=METHODS[method]) for level in (0.9, 0.99))
        for name, estimate in vars(narrow).items():
            if estimate.interval:
                low, high = getattr(wide, name).interval
                assert low <= estimate.interval[0] <= estimate.interval[1] <= high, (counts, name)


def test_swapping_the_meaning_of_both_labels_mirrors_the_measures():
    for counts in tables(100, seed=3, smallest=1):
        result, mirror = accuracy(counts), measures(counts.tn, counts.fn, counts.fp, counts.tp)
        low, high = result.lr_negative.interval
        assert mirror.lr_positive.interval == pytest.approx((1 / high, 1 / low))
        assert (mirror.sensitivity, mirror.ppv) == (result.specificity, result.npv)


def test_post_test_odds_obey_bayes_rule():
    for counts in tables(100, seed=4, smallest=1):
        result = accuracy(counts)
        prior = result.pre_test_odds.value
        assert result.post_test_odds_positive.value == pytest.approx(prior * result.lr_positive.value)
        assert result.post_test_odds_negative.value == pytest.approx(prior * result.lr_negative.value)
