import pytest

from bayescalc.stats.counts.table import CELLS
from bayescalc.stats.job import finish
from bayescalc.stats.meta import bivariate_ml
from bayescalc.stats.meta.bivariate import Hsroc, Studies
from bayescalc.stats.meta.bivariate_bayes import LEAST_ESS
from tests.against_r import stored
from tests.reference import close_to
from tests.tools.running import compute

EXPECTED = stored.expected("meta")


@pytest.mark.parametrize(("method", "nodes"), [("laplace", 1), ("quadrature", bivariate_ml.NODES)])
@pytest.mark.parametrize("data", EXPECTED["maximum"])
def test_maximum_likelihood(data, method, nodes):
    """Both sides take derivatives by differences, which leaves about three decimals."""
    counts, theirs = stored.columns("meta", data), EXPECTED["maximum"][data]
    ours = finish(bivariate_ml.maximise(Studies(**{cell: counts[cell] for cell in CELLS}), nodes))
    assert {key: getattr(ours, key) for key in theirs[method]} == pytest.approx(theirs[method], abs=1e-3)
    assert ours.boundary == theirs["boundary"]


def test_the_hsroc_form():
    theirs = EXPECTED["maximum"]["typical"]
    ours = Hsroc.of(*(theirs["quadrature"][key] for key in ("mu_sens", "mu_spec", "sigma_sens", "sigma_spec", "rho")))
    assert vars(ours) == {key: close_to(value) for key, value in theirs["hsroc"].items()}


@pytest.mark.parametrize(("data", "priors"), [("typical", ""), ("zero_cells", "prior_mean_sd=1.5&prior_sigma_scale=1")])
def test_the_posterior_and_the_prediction(data, priors):
    result, theirs = compute("meta", priors, stored.text("meta", data)).result, EXPECTED[data]
    stored.assert_quantiles(result.parameters, theirs["parameters"], result.effective_draws)
    stored.assert_quantiles(vars(result), theirs["summary"], result.effective_draws)
    stored.assert_quantiles(vars(result.prediction), theirs["prediction"], result.effective_draws)


def test_a_subgroup_and_a_study_left_out():
    result = compute("meta", "", stored.text("meta", "typical")).result
    (without,) = (each for each in result.leave_one_out if each.study == "G")
    stored.assert_quantiles(vars(without), EXPECTED["without_g"], LEAST_ESS)
    stored.assert_quantiles(vars(result.subgroups[1]), EXPECTED["ward"], LEAST_ESS)
