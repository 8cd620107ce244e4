"""Simulation-based calibration (Talts et al. 2018): a truth drawn from the prior has a uniform posterior rank."""

import numpy as np
import pytest
from scipy import stats

from bayescalc.stats.job import finish
from bayescalc.stats.meta import bivariate_bayes
from bayescalc.stats.meta.bivariate import Studies
from bayescalc.stats.meta.bivariate_bayes import Priors


@pytest.mark.slow
def test_the_single_test_posterior_is_calibrated():
    rng, priors, ranks, unsound = np.random.default_rng(1), Priors(), [], 0
    for seed in range(300):
        truth = np.array(
            [*rng.normal(0, priors.mean_sd, 2), *abs(rng.normal(0, priors.sigma_scale, 2)), rng.uniform(-1, 1)]
        )
        covariance = np.outer(truth[2:4], truth[2:4]) * [[1, truth[4]], [truth[4], 1]]
        sizes = rng.integers(10, 150, (rng.integers(2, 13), 2))
        right = rng.binomial(sizes, stats.logistic.cdf(rng.multivariate_normal(truth[:2], covariance, len(sizes))))
        (tp, tn), (fn, fp) = right.T * 1.0, (sizes - right).T * 1.0
        posterior = finish(bivariate_bayes.posterior(Studies(tp=tp, fp=fp, fn=fn, tn=tn), priors, seed, 1500))
        ranks.append(posterior.weights @ (posterior.draws < truth))
        unsound += not posterior.is_sound
    p_values = [stats.kstest(column, "uniform").pvalue for column in np.transpose(ranks)]
    print(p_values, unsound)
    assert min(p_values) > 0.01 / 5
    assert unsound <= 3
