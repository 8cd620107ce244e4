"""Our own Monte Carlo error is taken as that of the smallest effective size in the run."""

import pytest

from tests.against_r import stored
from tests.tools.running import compute

EXPECTED = stored.expected("paired_meta")
OTHER_PRIORS = "&".join(f"prior_{key}={value}" for key, value in EXPECTED["other_priors"].items())


def effective_draws(fit):
    return min(fit.first_test_effective_draws, *(each.ess for each in fit.diagnostics.values()))


@pytest.mark.parametrize(("case", "query"), [("nu_free", ""), ("nu_4", f"nu=4&{OTHER_PRIORS}")], ids=["free", "fixed"])
def test_the_posterior(case, query):
    result, theirs = compute("paired-meta", query, stored.text("paired_meta", "studies")).result, EXPECTED[case]
    draws = effective_draws(result)
    stored.assert_quantiles(result.parameters, theirs["parameters"], draws)
    stored.assert_quantiles(vars(result), theirs["rates"], draws)
    for key in ("probability_higher_sensitivity", "probability_higher_specificity"):
        assert getattr(result, key) == stored.within_monte_carlo_error(theirs[key], draws), key
    assert [weight.probability_low for weight in result.weights] == [
        stored.within_monte_carlo_error(chance, draws) for chance in theirs["probability_low"]
    ]
    if case == "nu_4":
        normal = result.normal_effects
        stored.assert_quantiles(normal.parameters, EXPECTED["normal"], effective_draws(normal))
