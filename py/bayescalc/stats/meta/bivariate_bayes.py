"""The posterior of the bivariate binomial model, by importance sampling: five parameters need no Markov chain.

Draws are proposed where the posterior is nearly normal: for √sigma_sens, √sigma_spec and atanh rho, and for how many
standard errors each mean lies from where a normal model with those variances would put it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.job import Job
from bayescalc.stats.meta import weighted
from bayescalc.stats.meta.bivariate import Studies, log_likelihoods

LEAST_ESS = 1000
_HEAVIEST = 0.01
_WANTED_ESS = 4000
_MOST_DRAWS = 150_000
_DEGREES = 7
_NODES = ((1, 1), (3, 1), (5, 1), (3, 3), (5, 3), (5, 5), (9, 5), (9, 9))
_FINE = (15, 15)
# Only Laplace's approximation depends much on where the search for a study's mode stops.
_TOLERANCE = 0.02


@dataclass(frozen=True)
class Priors:
    """Each mean is normal around 0, each standard deviation half-normal, and the correlation uniform."""

    mean_sd: float = 10**0.5
    sigma_scale: float = 2.0


@dataclass(frozen=True, eq=False)
class Posterior:
    """`draws` has the columns mu_sens, mu_spec, sigma_sens, sigma_spec and rho; `by_study` each one's likelihoods."""

    draws: Floats
    log_weights: Floats
    by_study: Floats
    nodes: tuple[int, int]

    @cached_property
    def weights(self) -> Floats:
        return weighted.normalised(self.log_weights)

    @property
    def ess(self) -> float:
        return weighted.effective_size(self.weights)

    @property
    def is_sound(self) -> bool:
        return bool(self.ess >= LEAST_ESS and self.weights.max() < _HEAVIEST)

    def resampled(self, size: int, rng: np.random.Generator) -> Floats:
        return self.draws[rng.choice(len(self.draws), size, p=self.weights)]

    def new_study(self, rng: np.random.Generator, repeats: int) -> tuple[Floats, Floats]:
        """Logit sensitivity and specificity in a new setting, `repeats` for each draw, and their weights."""
        m1, m2, a, b, c = np.tile(_cholesky_form(self.draws), (repeats, 1)).T
        u, v = rng.standard_normal((2, len(m1)))
        return np.column_stack([m1 + a * u, m2 + b * u + c * v]), np.tile(self.weights / repeats, repeats)


def _cholesky_form(draws: Floats) -> Floats:
    spread, rho = draws[:, 3], draws[:, 4]
    return np.column_stack([draws[:, :3], spread * rho, spread * np.sqrt(1 - rho * rho)])


class _Sampler:
    def __init__(self, studies: Studies, priors: Priors, seed: int) -> None:
        self._studies, self._priors = studies, priors
        self._rng = np.random.Generator(np.random.SFC64(seed))
        spread, share = studies.logits.std(axis=1) + 0.3, len(studies) ** -0.5
        self.centre = np.array([0, 0, *np.sqrt(spread * 0.8), 0])
        self.root = np.diag([1.3, 1.3, *(1.2 * np.sqrt(spread) * share), min(0.9, 3 * share)])

    def propose(self, size: int) -> tuple[Floats, Floats, Floats]:
        """Points from a multivariate t, the parameters that they stand for, and the log of prior over proposal."""
        standard = self._rng.standard_normal((size, 5)) / np.sqrt(self._rng.chisquare(_DEGREES, (size, 1)) / _DEGREES)
        points, priors = self.centre + standard @ self.root.T, self._priors
        # Outside these bounds a point has no prior weight, or next to none.
        roots = points[:, 2:4]
        possible = ((roots > 0) & (roots**2 < 6 * priors.sigma_scale + 8)).all(axis=1) & (np.abs(points) < 15).all(
            axis=1
        )
        points, standard, roots = points[possible], standard[possible], roots[possible]
        precisions = self._studies.precisions / (1 + self._studies.precisions * roots[:, :, None] ** 4)
        errors = (precisions.sum(axis=2) + priors.mean_sd**-2) ** -0.5
        means = (precisions * self._studies.logits).sum(axis=2) * errors**2 + points[:, :2] * errors
        prior = np.log(roots * errors) - (roots**2 / priors.sigma_scale) ** 2 / 2 - (means / priors.mean_sd) ** 2 / 2
        proposal = -(_DEGREES + 5) / 2 * np.log1p((standard**2).sum(axis=1) / _DEGREES)
        ratio = prior.sum(axis=1) - 2 * np.log(np.cosh(points[:, 4])) - proposal
        return points, np.column_stack([means, roots**2, np.tanh(points[:, 4])]), ratio

    def likelihoods(self, draws: Floats, nodes: tuple[int, int]) -> Floats:
        parameters = _cholesky_form(draws)
        # Pieces that fit the processor's cache.
        pieces = np.array_split(parameters, min(len(parameters), 1 + len(parameters) * len(self._studies) // 4000))
        return np.concatenate([log_likelihoods(self._studies, piece, nodes, _TOLERANCE) for piece in pieces])

    def adapt(self) -> tuple[Floats, bool]:
        """Moves the proposal to a pilot's weighted moments. Gives likely draws, and whether it has settled."""
        points, draws, ratio = self.propose(600)
        log_weights, power = ratio + self.likelihoods(draws, (1, 1)).sum(axis=1), 1.0
        while weighted.effective_size(weights := weighted.normalised(log_weights * power)) < min(80, len(points) / 3):
            power *= 0.7
        self.centre, covariance = weighted.moments(points, weights)
        self.root = np.linalg.cholesky(0.85 * covariance + 1e-12 * np.eye(5))
        return draws[self._rng.choice(len(draws), 24, p=weights)], power == 1

    def enough_nodes(self, likely: Floats) -> tuple[int, int]:
        """The fewest for which a fine rule would change the weights by under 2%."""
        fine = self.likelihoods(likely, _FINE).sum(axis=1)
        return next((n for n in _NODES if np.std(self.likelihoods(likely, n).sum(axis=1) - fine) < 0.02), _FINE)


def posterior(studies: Studies, priors: Priors, seed: int, wanted_ess: int = _WANTED_ESS) -> Job[Posterior]:
    sampler, settled_rounds = _Sampler(studies, priors, seed), 0
    for _ in range(25):
        likely, settled = sampler.adapt()
        settled_rounds += settled
        yield 0.0
        if settled_rounds == 2:
            break
    nodes = sampler.enough_nodes(likely)
    batch = min(1000, max(20, 1_200_000 // (len(studies) * (15 + nodes[0] * nodes[1]))))
    draws, log_weights, by_study = [], [], []
    for _ in range(_MOST_DRAWS // batch):
        _, proposed, ratio = sampler.propose(batch)
        by_study.append(sampler.likelihoods(proposed, nodes))
        draws.append(proposed)
        log_weights.append(ratio + by_study[-1].sum(axis=1))
        weights = weighted.normalised(np.concatenate(log_weights))
        if (ess := weighted.effective_size(weights)) >= wanted_ess and weights.max() < _HEAVIEST:
            break
        yield min(1.0, ess / wanted_ess)
    return Posterior(np.concatenate(draws), np.concatenate(log_weights), np.concatenate(by_study), nodes)
