"""The promises of `paired-meta` with its chains run to convergence, which the coverage study does not wait for."""

import numpy as np
import pytest

from bayescalc.core.stages import Stages
from bayescalc.stats.job import finish
from bayescalc.stats.meta import bivariate_bayes, verde_chains, verde_sampler
from bayescalc.tools.paired_meta import fitting, orders
from tooling.coverage.paired_meta import TRUTHS

SETS = 30
DEFAULTS = fitting.Settings(
    first_priors=bivariate_bayes.Priors(), priors=verde_chains.Priors(), seed=1, most_sweeps=verde_sampler.MOST_SWEEPS
)


@pytest.mark.slow
def test_one_order_often_finds_an_outlier_among_uniform_studies_and_both_seldom_do():
    truth, by_one, by_both = TRUTHS["10 typical"], 0, 0
    names = list(map(str, range(truth.studies)))
    for seed in range(SETS):
        rng = np.random.default_rng(seed)
        evidence, exchanged = fitting.both_orders(tuple(truth.study(rng)[1] for _ in names))
        given = finish(orders.fit(evidence, names, DEFAULTS, Stages()))
        if given.outliers:
            by_one += 1
            by_both += bool(orders.agreement(given, finish(orders.fit(exchanged, names, DEFAULTS, Stages()))).outliers)
    print(f"Of {SETS} sets, {by_one} have an outlier in the given order and {by_both} in both.")
    assert by_both <= 0.07 * SETS < by_one
