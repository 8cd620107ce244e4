import numpy as np
import pytest

from bayescalc.stats.seen import Seen


def test_near_is_a_fifth_of_the_limit_but_no_more_than_half_the_span():
    assert Seen(80, 250).plausible == (64, 300)
    assert Seen(7.0, 7.6).plausible == pytest.approx((6.7, 7.9))
    assert Seen(-20, 10).plausible == (-26, 16)
    assert Seen(0, 6, values=(0, 1, 2, 3, 4, 5, 6)).strange(np.array([-1, 2.5, 5, 7, 8])).tolist() == [
        True,
        True,
        False,
        False,
        True,
    ]


def test_new_patients_are_seldom_strange():
    rng = np.random.default_rng(1)
    shares = [Seen.of(rng.lognormal(size=100)).strange(rng.lognormal(size=500)).mean() for _ in range(200)]
    assert np.mean(shares) < 2 / 101


def test_a_zero_in_the_cohort_lets_no_tiny_value_through_nor_a_range_an_unknown_code():
    marker, classes = Seen.of(np.array([0, 0, 2.5, 40, 300])), Seen.of(np.array([1.0, 2, 4]))
    assert marker.strange(np.array([0, 0.05, 2.2, 30])).tolist() == [False, True, False, False]
    assert classes.strange(np.array([1.0, 2, 3, 4])).tolist() == [False, False, True, False]


def test_a_skewed_column_in_another_unit_is_found_by_its_median_and_a_clean_one_never():
    rng = np.random.default_rng(2)
    for size in (50, 300, 3000) * 30:
        seen, new = Seen.of(rng.lognormal(2, 1.3, 150) * (rng.random(150) < 0.9)), rng.lognormal(2, 1.3, size)
        assert (seen.shift(new), seen.shift(new * 10) > 2, seen.shift(new / 10) < 0.5) == (1, True, True)
