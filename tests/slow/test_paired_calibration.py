"""Simulation-based calibration of the paired sampler (Talts et al. 2018, arXiv:1804.06788).

Parameters are drawn from the prior and studies from the model. If the chains reach the posterior, the true value's
rank among their last states is uniform. The chains get a quarter of the sweeps that the tool gives them at the least.
"""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from bayescalc.stats.job import finish
from bayescalc.stats.meta.convolution import Margins, tabulated
from bayescalc.stats.meta.verde_chains import Chains, Priors

REPLICATES, CHAINS, STUDIES = 160, 19, 6


def simulated(priors, rng):
    mu = rng.normal(0, priors.mu_sd, (2, 2, 1))
    precision = rng.gamma(priors.lambda_shape, 1 / priors.lambda_rate, (2, 2, 1))
    rho, nu = math.tanh(rng.normal(0, priors.rho_sd) / 2), priors.nu or rng.exponential(1 / priors.nu_rate)
    w = np.ones(STUDIES) if nu == math.inf else np.maximum(rng.gamma(nu / 2, 2 / nu, STUDIES), 1e-140)
    effects = rng.normal(size=(2, 2, STUDIES))
    effects[0, 1] = rho * effects[0, 0] + math.sqrt(1 - rho**2) * effects[0, 1]
    patients = rng.integers(10, 200, (2, STUDIES))
    positive = rng.binomial(patients, rng.beta([[4], [1]], [[1], [4]], patients.shape))
    second = rng.binomial([positive, patients - positive], expit(mu + effects / np.sqrt(precision * w))).sum(axis=0)
    truth = np.array([*mu.ravel(), *precision.ravel(), rho, w[0], nu])
    return Margins(positive * 1.0, (patients - positive) * 1.0, second * 1.0), truth


def ranks(priors, seed):
    rng = np.random.default_rng(seed)
    margins, truth = simulated(priors, rng)
    chains = Chains(margins, finish(tabulated(margins)), priors, CHAINS, rng)
    for sweep in range(600):
        chains.sweep(tuning=1 / math.sqrt(1 + sweep / 4) if sweep < 300 else 0)
    last = np.vstack([chains.mu.reshape(4, -1), chains.precision.reshape(4, -1), chains.rho, chains.w[0], chains.nu])
    varying = 11 if priors.nu is None else 9 if priors.nu == math.inf else 10
    return (last < truth[:, None]).sum(axis=1)[:varying]


@pytest.mark.slow
@pytest.mark.parametrize(
    "priors",
    [Priors(), Priors(nu=math.inf), Priors(mu_sd=1.5, lambda_shape=3, lambda_rate=2, rho_sd=2.5, nu_rate=0.2)],
    ids=["talk", "normal", "edited"],
)
def test_the_truth_ranks_uniformly_among_the_draws(priors):
    found = np.array([ranks(priors, seed) for seed in range(REPLICATES)])
    p_values = [stats.chisquare(np.bincount(column // 2, minlength=10)).pvalue for column in found.T]
    shifts = (found.mean(axis=0) - CHAINS / 2) / math.sqrt(((CHAINS + 1) ** 2 - 1) / 12 / REPLICATES)
    print(np.round(p_values, 3), np.round(shifts, 1))
    assert min(p_values) > 0.001
    assert np.abs(shifts).max() < 3.5
