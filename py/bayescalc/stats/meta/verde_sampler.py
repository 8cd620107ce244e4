"""Runs the chains of Verde's paired model (BAYES 2013) until they have converged, or up to a cap."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.job import Job, part_of
from bayescalc.stats.meta import mcmc
from bayescalc.stats.meta.convolution import Margins, tabulated
from bayescalc.stats.meta.verde_chains import Chains, Priors

CHAINS = 16
WARM_UP = 400
MOST_SWEEPS = 40_000
# The talk calls a study unusual when its weight is below this.
LOW_WEIGHT = 0.7
_FIRST_CHECK = 2000
_MOST_KEPT = 1600
_NAMES = (*(f"{name}_{j}" for name in ("mu", "sigma") for j in range(1, 5)), "rho", "nu")


@dataclass(frozen=True, eq=False)
class Sample:
    """`draws` are by iteration and chain; `weights` by iteration, study and chain, and thinned further."""

    draws: Mapping[str, Floats]
    diagnoses: Mapping[str, mcmc.Diagnosis]
    weights: Floats
    chance_of_low_weight: Floats
    sweeps: int

    @property
    def is_converged(self) -> bool:
        return all(diagnosis.is_converged for diagnosis in self.diagnoses.values())


def sample(margins: Margins, priors: Priors, seed: int, most_sweeps: int = MOST_SWEEPS) -> Job[Sample]:
    likelihood = yield from part_of(tabulated(margins), 0, 0.02)
    # A stream of its own: the same seed also draws test 1's posterior, which must be independent of this one.
    chains = Chains(margins, likelihood, priors, CHAINS, np.random.default_rng([seed, 2013]))
    batch = max(1, 500 // (len(chains.w) + 12))
    for sweep in range(WARM_UP):
        chains.sweep(tuning=1 / math.sqrt(1 + sweep / 4))
        if sweep % batch == 0:
            yield 0.02 + 0.06 * sweep / WARM_UP

    names = _NAMES if priors.nu is None else _NAMES[:-1]
    kept: list[Floats] = []
    weights: list[Floats] = []
    low, thinning, sweeps, goal = np.zeros(chains.w.shape), 2, 0, min(_FIRST_CHECK, most_sweeps)
    while True:
        while sweeps < goal:
            chains.sweep()
            low += chains.w < LOW_WEIGHT
            if sweeps % thinning == 0:
                if len(kept) % 8 == 0:
                    weights.append(chains.w)
                kept.append(_parameters(chains))
                if len(kept) == _MOST_KEPT:
                    kept, weights, thinning = kept[::2], weights[::2], 2 * thinning
            sweeps += 1
            if sweeps % batch == 0:
                yield _progress(sweeps)
        draws = dict(zip(names, np.stack(kept, axis=1), strict=False))
        diagnoses = {}
        for name in names:
            diagnoses[name] = mcmc.diagnose(draws[name])
            yield _progress(sweeps)
        found = Sample(draws, diagnoses, np.array(weights), low.mean(axis=1) / sweeps, sweeps)
        if found.is_converged or sweeps >= most_sweeps:
            return found
        goal = min(most_sweeps, 100 * math.ceil(sweeps * _shortfall(diagnoses) / 100))


def _parameters(chains: Chains) -> Floats:
    """In the talk's order."""
    mu, precision = (values.swapaxes(0, 1).reshape(4, -1) for values in (chains.mu, chains.precision))
    return np.vstack([mu, precision**-0.5, chains.rho, chains.nu])


def _shortfall(diagnoses: Mapping[str, mcmc.Diagnosis]) -> float:
    """How many times longer to run before looking again. R-hat's excess over 1 falls as 1 / length."""
    needs = (
        max((found.r_hat - 1) / (mcmc.LARGEST_R_HAT - 1), mcmc.SMALLEST_ESS / max(found.ess, 1))
        for found in diagnoses.values()
    )
    return min(max(1.2, *needs), 2)


def _progress(sweeps: int) -> float:
    """The length is not known beforehand, so the bar slows down and never goes back."""
    return 0.08 + 0.92 * sweeps / (sweeps + 2000)
