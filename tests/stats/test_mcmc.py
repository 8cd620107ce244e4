import numpy as np
import pytest

from bayescalc.stats.meta.mcmc import diagnose


def autoregressive(correlation, length=4000):
    draws = np.random.default_rng(1).normal(size=(length, 8))
    for row in range(1, length):
        draws[row] = correlation * draws[row - 1] + (1 - correlation**2) ** 0.5 * draws[row]
    return draws


@pytest.mark.parametrize("correlation", [0, 0.5, 0.9])
def test_the_effective_size_is_that_of_theory(correlation):
    found = diagnose(autoregressive(correlation))
    assert found.ess == pytest.approx(32_000 * (1 - correlation) / (1 + correlation), rel=0.15)
    assert found.is_converged


def test_heavy_tails_change_nothing():
    draws = autoregressive(0.5, 500)
    assert diagnose(np.exp(20 * draws)).ess == pytest.approx(diagnose(draws).ess)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda draws: draws + np.eye(8)[0],
        lambda draws: draws * (1 + 3 * np.eye(8)[0]),
        lambda draws: draws + np.linspace(0, 1.5, len(draws))[:, None],
        lambda draws: draws * 0,
        lambda draws: draws[:100],
    ],
    ids=["one chain apart", "one chain wider", "drift", "stuck", "short"],
)
def test_bad_chains_are_not_converged(spoil):
    assert not diagnose(spoil(autoregressive(0, 500))).is_converged
