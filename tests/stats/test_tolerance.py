"""Expected values are Wilks's sample sizes, as in any table of one-sided distribution-free tolerance limits."""

import math

import pytest

from bayescalc.stats.roc import tolerance


@pytest.mark.parametrize(
    ("rate", "level", "size"), [(0.95, 0.95, 59), (0.9, 0.9, 22), (0.99, 0.95, 299), (0.95, 0.99, 90)]
)
def test_the_fewest_patients_that_can_promise_a_rate(rate, level, size):
    assert tolerance.patients_needed(rate, level) == size
    assert [tolerance.errors_allowed(n, rate, level) for n in (size - 1, size)] == [None, 0]


def test_each_further_error_takes_more_patients():
    assert [tolerance.errors_allowed(n, 0.95, 0.95) for n in (92, 93, 123, 124, 152, 153)] == [0, 1, 1, 2, 2, 3]


def test_the_ends_of_the_scale():
    assert (tolerance.errors_allowed(10**6, 1, 0.95), tolerance.patients_needed(1, 0.95)) == (None, math.inf)
    assert tolerance.errors_allowed(7, 0, 0.95) == 7
    assert tolerance.promised_rate(1, 0, 0.95) == pytest.approx(0.05)


def test_a_million_patients():
    """R: qbinom(0.05, 1e6, 0.05) - 1."""
    assert tolerance.errors_allowed(10**6, 0.95, 0.95) == 49_641
