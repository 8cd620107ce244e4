"""Tolerance limits, Student's tail and the paired areas' test, against SciPy."""

import numpy as np
import pytest
from scipy import stats

from bayescalc.stats.roc import tolerance, two_areas
from bayescalc.stats.roc.two_areas import Placed
from bayescalc.stats.student import critical_t, student_p


@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
def test_the_errors_allowed_are_those_of_the_binomial_tail(level):
    for size in (1, 2, 5, 30, 59, 100, 777, 50_000, 10**6):
        for rate in (0.003, 0.5, 0.8, 0.95, 0.999):
            keeping = int((stats.binom.cdf(np.arange(min(size, 60_000)), size, 1 - rate) <= 1 - level).sum())
            if keeping < 60_000:
                assert tolerance.errors_allowed(size, rate, level) == (keeping - 1 if keeping else None)


@pytest.mark.parametrize("degrees", [1, 1.3, 2, 7.5, 140, 10**6])
def test_students_tail(degrees):
    for t in (0, 1e-9, -0.4, 1.96, 8, 30, 1e6):
        assert student_p(t, degrees) == pytest.approx(2 * stats.t.sf(abs(t), degrees), rel=1e-7, abs=1e-300)
    for level in (0.9, 0.95, 0.99):
        assert critical_t(level, degrees) == pytest.approx(stats.t.ppf((1 + level) / 2, degrees))


def test_against_a_constant_marker_the_paired_test_is_brunner_and_munzels():
    rng = np.random.default_rng(1)
    for cases in range(3, 30):
        diseased = np.arange(50) < cases
        scores = rng.integers(8, size=50) + 1.0 * diseased
        found = two_areas.difference(Placed.of(scores, diseased), Placed.of(np.zeros(50), diseased), 0.95)
        assert found.p == pytest.approx(stats.brunnermunzel(scores[diseased], scores[~diseased]).pvalue)
