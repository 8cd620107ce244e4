import numpy as np
import pytest

from bayescalc.stats.job import finish
from bayescalc.stats.meta import mcmc
from bayescalc.stats.meta.convolution import Margins, tabulated
from tests.against_r import stored


def test_the_likelihood_of_each_study():
    """Our table is built to 0.0001 in the logarithm."""
    data = stored.columns("paired_meta", "studies")
    cells = ("tp1", "fp1"), ("fn1", "tn1"), ("tp2", "fp2")
    likelihood = finish(tabulated(Margins(*(np.array([data[ill], data[well]]) for ill, well in cells))))
    for theirs in stored.expected("paired_meta")["convolution"]:
        chances = np.array(theirs["p"])[:, None, None] * np.ones((len(data["tp1"]), 1))
        logits = np.log(chances / (1 - chances))
        ours = likelihood.log_likelihood(logits[::2], logits[1::2])[..., 0]
        assert ours == pytest.approx(np.array([theirs["diseased"], theirs["healthy"]]), abs=1e-4)


@pytest.mark.parametrize("name", ["mixed", "apart", "wider"])
def test_r_hat_and_the_effective_size(name):
    """Tied draws share their mean score here and the score of their mean rank in R, which leaves five digits."""
    theirs = stored.expected("mcmc")
    ours = mcmc.diagnose(stored.columns("mcmc", "chains")[name].reshape(theirs["chains"], -1).T)
    assert ours.r_hat == pytest.approx(theirs["diagnoses"][name]["r_hat"], abs=1e-5)
    assert ours.ess == pytest.approx(theirs["diagnoses"][name]["ess"], rel=1e-5)
