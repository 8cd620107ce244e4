"""SciPy has no WebAssembly wheel, so files with this name run on native Python only."""

import math

import pytest
from scipy import optimize, stats
from scipy.stats.contingency import relative_risk

from bayescalc.stats.counts.accuracy import METHODS, accuracy
from bayescalc.stats.counts.odds_ratio import cornfield
from bayescalc.stats.distributions import chi_squared_p
from bayescalc.stats.student import critical_t
from tests.stats.samples import tables


@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
def test_clopper_pearson_limits_are_beta_quantiles(level):
    for counts in tables(300, seed=5, digits=(0, 1, 2, 3, 6, 9), smallest=1):
        low, high = accuracy(counts, level=level, methods=METHODS["exact"]).sensitivity.interval
        tail = (1 - level) / 2
        assert low == pytest.approx(stats.beta.ppf(tail, counts.tp, counts.fn + 1), rel=1e-7, abs=0), counts
        assert high == pytest.approx(stats.beta.isf(tail, counts.tp + 1, counts.fn), rel=1e-7, abs=0), counts


def test_wilson_and_log_intervals():
    for counts in tables(100, seed=6, digits=(1, 2, 4), smallest=1):
        result = accuracy(counts, methods=METHODS["simel2007"])
        wilson = stats.binomtest(counts.tp, counts.diseased).proportion_ci(method="wilson")
        ratio = relative_risk(counts.tp, counts.diseased, counts.fp, counts.non_diseased)
        assert result.sensitivity.interval == pytest.approx(tuple(wilson), rel=1e-9)
        assert result.lr_positive.interval == pytest.approx(tuple(ratio.confidence_interval()), rel=1e-9)


def test_exact_youden_adds_the_clopper_pearson_limits_as_epir_does():
    for counts in tables(20, seed=7, digits=(1, 2), smallest=1):
        sensitivity = stats.binomtest(counts.tp, counts.diseased).proportion_ci()
        specificity = stats.binomtest(counts.tn, counts.non_diseased).proportion_ci()
        expected = [a + b - 1 for a, b in zip(sensitivity, specificity, strict=True)]
        assert accuracy(counts, methods=METHODS["exact"]).youden.interval == pytest.approx(expected, abs=1e-9)


def score_test_p(counts, odds_ratio):
    """Pearson's test against the table that has these margins and this odds ratio."""

    def table(tp):
        moved = tp - counts.tp
        return [tp, counts.fp - moved, counts.fn - moved, counts.tn + moved]

    def gap(tp):
        a, b, c, d = table(tp)
        return a * d - odds_ratio * b * c

    bounds = max(0, counts.tp - counts.tn), counts.tp + min(counts.fp, counts.fn)
    return stats.chisquare(table(counts.tp), table(optimize.brentq(gap, *bounds)), ddof=2).pvalue


def test_cornfield_limits_are_where_the_score_test_starts_to_reject():
    checked = 0
    for counts in tables(200, seed=8, digits=(0, 1, 2, 3)):
        for limit in cornfield(counts, 0.95):
            if 0 < limit < math.inf:
                assert score_test_p(counts, limit) == pytest.approx(0.05, rel=1e-6), counts
                checked += 1
    assert checked > 200


@pytest.mark.parametrize("degrees", [1, 2, 3, 8, 49, 1000, 10**7])
def test_t_and_chi_squared(degrees):
    for level in (0.9, 0.95, 0.99):
        assert critical_t(level, degrees + 0.5) == pytest.approx(stats.t.ppf((1 + level) / 2, degrees + 0.5), rel=1e-9)
        assert critical_t(level, degrees) == pytest.approx(stats.t.ppf((1 + level) / 2, degrees), rel=1e-9)
    for statistic in (0, 0.3, 9, 150) if degrees < 100 else ():
        assert chi_squared_p(statistic, degrees) == pytest.approx(stats.chi2.sf(statistic, degrees), rel=1e-9)
