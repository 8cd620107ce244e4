"""Odds, post-test probabilities and NND are increasing or decreasing maps of these, and cover as they do."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tooling.coverage.counts import TRIALS, Trial
from tooling.coverage.running import solved
from tooling.coverage.study import Check, Design, Study, covers

_QUANTITIES = {
    "sensitivity": ("Sensitivity", "exact"),
    "specificity": ("Specificity", "exact"),
    "ppv": ("PPV", "exact"),
    "npv": ("NPV", "exact"),
    "efficiency": ("Efficiency", "exact"),
    "prevalence": ("Prevalence", "exact"),
    "lr_positive": ("LR+", "log"),
    "lr_negative": ("LR−", "log"),
    "youden": ("Youden's index", "sum of the limits"),
    "diagnostic_odds_ratio": ("Diagnostic odds ratio", "log"),
}


def _trial(trial: Trial, rng: np.random.Generator) -> Iterator[Check]:
    (rates, counts), prevalence = trial.draw(rng), trial.prevalence
    se, sp = rates.sensitivity, rates.specificity
    tp, fp, fn, tn = prevalence * se, (1 - prevalence) * (1 - sp), prevalence * (1 - se), (1 - prevalence) * sp
    truths = (
        se,
        sp,
        tp / (tp + fp),
        tn / (tn + fn),
        tp + tn,
        prevalence,
        se / (1 - sp),
        (1 - se) / sp,
        se + sp - 1,
        tp * tn / (fp * fn),
    )
    ours, usual = (solved("table", {**counts, "method": method})[1] for method in ("score", "exact"))
    for (key, (name, _)), truth in zip(_QUANTITIES.items(), truths, strict=True):
        # Where epiR has no interval at a zero cell, its user has none that covers.
        yield Check(name, covers(getattr(ours, key), truth), bool(covers(getattr(usual, key), truth)))


STUDY = Study(
    [Design(name, 4000, partial(_trial, trial)) for name, trial in TRIALS.items()],
    usual={name: f"epiR: {method}" for name, method in _QUANTITIES.values()},
)
