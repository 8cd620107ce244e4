import math

import pytest
from scipy.stats import binom

from bayescalc.stats.counts.two_tests import mcnemar


@pytest.mark.parametrize("tosses", [10**4, 10**6, 10**6 + 2, 10**9, 10**12])
@pytest.mark.parametrize("z", [0.05, 1, 2, 4])
def test_mcnemar_on_both_sides_of_the_change_of_method(tosses, z):
    fewer = int(tosses / 2 - z * math.sqrt(tosses) / 2)
    assert mcnemar(fewer, tosses - fewer) == pytest.approx(2 * binom.cdf(fewer, tosses, 0.5), abs=1e-7)
