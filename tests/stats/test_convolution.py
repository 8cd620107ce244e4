import math

import numpy as np
import pytest

from bayescalc.stats.job import finish
from bayescalc.stats.meta.convolution import HEIGHT, LOGITS, WIDTH, Margins, tabulated
from tests import reference

TABLES = [(75, 10, 84), (103, 149, 103), (423, 4028, 555), (5, 5, 5), (0, 9, 4), (9, 0, 4), (6, 3, 0), (6, 3, 9)]


def likelihood_of(a, b, t):
    return finish(tabulated(Margins(*(np.full((2, 1), float(count)) for count in (a, b, t)))))


def summed(a, b, t, logit_p, logit_q):
    def log_binomial(k, n, logit):
        ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
        return ways - k * np.logaddexp(0, -logit) - (n - k) * np.logaddexp(0, logit)

    ks = range(max(0, t - b), min(a, t) + 1)
    return np.logaddexp.reduce([log_binomial(k, a, logit_p) + log_binomial(t - k, b, logit_q) for k in ks])


def test_it_agrees_with_r_on_the_abdominal_pain_studies():
    d, expected = reference.columns("meta/rapt.csv"), reference.load("meta/expected.json")["convolution"]["rapt"]
    margins = Margins(*(np.array([d[x], d[y]]) for x, y in (("tp1", "fp1"), ("fn1", "tn1"), ("tp2", "fp2"))))
    logits = np.array([math.log(p / (1 - p)) for p in expected["p"]])[:, None, None] * np.ones((9, 1))
    found = finish(tabulated(margins)).log_likelihood(logits[::2], logits[1::2])[..., 0]
    assert found == pytest.approx(np.array([expected["loglik_diseased"], expected["loglik_healthy"]]), abs=1e-5)


@pytest.mark.parametrize("table", [*TABLES, (1, 0, 1), (20_000, 30_000, 24_000)])
def test_the_table_is_the_sum_along_the_whole_ridge(table):
    rng = np.random.default_rng(1)
    gaps = rng.normal(size=(2, 1, 24)) * np.tile([1, 5, 30, 1e4, 1e12, 1e60], 4)
    point = likelihood_of(*table).at(gaps, rng.normal(size=gaps.shape))
    assert point[HEIGHT] - np.log(point[WIDTH]) == pytest.approx(summed(*table, *point[LOGITS]), abs=1e-4, rel=1e-9)


def test_the_chances_of_all_totals_add_up_to_one():
    logits = np.full((2, 1, 1), 1.3), np.full((2, 1, 1), -0.4)
    chances = [math.exp(likelihood_of(7, 4, t).log_likelihood(*logits)[0, 0, 0]) for t in range(12)]
    assert sum(chances) == pytest.approx(1, abs=1e-5)
