import numpy as np
import pytest

from bayescalc.stats.seen import Seen


def test_near_is_a_fifth_of_the_limit_but_no_more_than_half_the_span():
    assert Seen(80, 250).plausible == (64, 300)
    assert Seen(7.0, 7.6).plausible == pytest.approx((6.7, 7.9))
    assert Seen(-20, 10).plausible == (-26, 16)
    assert Seen(0, 6, whole=True).strange(np.array([-1, 2.5, 5, 7, 8])).tolist() == [True, True, False, False, True]


def test_new_patients_are_seldom_strange():
    rng = np.random.default_rng(1)
    shares = [Seen.of(rng.lognormal(size=100)).strange(rng.lognormal(size=500)).mean() for _ in range(200)]
    assert np.mean(shares) < 2 / 101
