"""Three correlated normal readings. The truth is the fitted rule's own, in 20,000 new patients a group."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayescalc.stats.counts import bayes
from bayescalc.stats.sequential.gaussian import Gaussian
from bayescalc.stats.sequential.sprt import Paths
from bayescalc.tools.sequential.evaluation import Tally
from tooling.coverage.running import solved
from tooling.coverage.study import Check, Design, Study, covers

_NEW_PATIENTS, _PRETEST = 20_000, 0.1
_CORRELATIONS = 0.6 ** np.abs(np.subtract.outer(range(3), range(3)))
_RATES = {
    "miss_rate": "Miss rate",
    "false_alarm_rate": "False-alarm rate",
    "undetected_rate": "Undetected: missed, or no verdict",
}


@dataclass(frozen=True)
class Truth:
    """`distances` and `spread` are the diseased group's means and SD, in the other group's SDs."""

    diseased: int
    others: int
    distances: tuple[float, float, float]
    spread: float
    bounds: str = "wald"


def _trial(truth: Truth, rng: np.random.Generator) -> Iterator[Check]:
    healthy = Gaussian(np.full(3, 20.0), _CORRELATIONS)
    ill = Gaussian(20 + np.array(truth.distances), _CORRELATIONS * truth.spread**2)
    rows = np.vstack([ill.draw(rng, truth.diseased), healthy.draw(rng, truth.others)])
    columns = {"y": np.arange(len(rows)) < truth.diseased, **dict(zip("abc", rows.T, strict=True))}
    patient = {f"patient.{number}": float(mean) for number, mean in enumerate(ill.mean, 1)}
    settings = {"outcome": "y", "readings": "a,b,c", "bounds": truth.bounds, "patient.pretest": 100 * _PRETEST}
    inputs, result = solved("sequential", settings | patient, columns)
    groups = inputs.design.groups
    paths = Paths.joined(*(groups.paths(group.draw(rng, _NEW_PATIENTS)) for group in (healthy, ill)))
    tally = Tally.of(paths, np.repeat([False, True], _NEW_PATIENTS), result.bounds)
    true = tally.evaluation(0.5, 0.95)
    for key, name in _RATES.items():
        rate = getattr(true, key).value
        yield Check(name, covers(getattr(result.headline, key), rate), covers(getattr(result.apparent, key), rate))
    if result.patient.verdict == "disease" and true.fp:
        risk = bayes.revised(_PRETEST, true.tp / true.fp) or 0.0
        yield Check("Probability after “disease”", covers(result.patient.probability, risk))
    if result.targets_reachable:
        # The targets are for the mean over cohorts, so each run counts as the chance that one new patient is right.
        for key, target in (
            ("miss_rate", "not missed (target 96)"),
            ("false_alarm_rate", "no false alarm (target 98)"),
        ):
            yield Check(f"Tuned, new patients: {target}", 1 - getattr(true, key).value, is_promise=True)


_TRUTHS = {
    "Small: 30 + 60": (1000, Truth(30, 60, (2, 2.5, 3.5), 1.5)),
    "Typical: 150 + 450": (1000, Truth(150, 450, (2, 2.5, 3.5), 1.5)),
    "Lopsided: 25 + 500, SD three times": (1000, Truth(25, 500, (3, 4, 5), 3)),
    "Tuned: 30 + 60": (400, Truth(30, 60, (2.5, 3.5, 5), 1.3, "tuned")),
}
STUDY = Study(
    [Design(name, runs, partial(_trial, truth)) for name, (runs, truth) in _TRUTHS.items()],
    usual=dict.fromkeys(_RATES.values(), "Exact, on the patients fitted"),
)
