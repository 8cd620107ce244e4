"""Post-test probabilities from a pre-test 20%, each test known from a study of its own."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bayescalc.stats.counts import bayes
from bayescalc.stats.counts.combination import Rates
from tooling.coverage.counts import TRIALS, Trial
from tooling.coverage.running import solved
from tooling.coverage.study import Check, Design, Study, covers

_PRETEST = 0.2


def _check(name: str, settings: dict[str, object], results: list[tuple[Rates, bool]]) -> Check:
    ratio = float(np.prod([rates.ratio(positive=positive) or 0 for rates, positive in results]))
    result = solved("bedside", {"pretest": 100 * _PRETEST, **settings})[1]
    return Check(name, result and covers(result.post_test, bayes.revised(_PRETEST, ratio) or 0))


def _trial(trial: Trial, rng: np.random.Generator) -> Iterator[Check]:
    (first, counts), (second, more) = trial.draw(rng), trial.draw(rng)
    for name, positive in (("positive", True), ("negative", False)):
        yield _check(f"After a {name}", {**counts, "result": name}, [(first, positive)])
    both = {**counts, "result": "positive", **{f"{cell}_2": count for cell, count in more.items()}}
    yield _check("After two positives", {**both, "result_2": "positive"}, [(first, True), (second, True)])
    yield _check("After a positive and a negative", {**both, "result_2": "negative"}, [(first, True), (second, False)])
    published = solved("table", more)[1].lr_positive
    if published.interval:
        limits = dict(zip(("lr_positive_low_2", "lr_positive_high_2"), published.interval, strict=True))
        settings = {**counts, "result": "positive", "lr_positive_2": published.value, **limits, "result_2": "positive"}
        yield _check("Two positives, the second from published limits", settings, [(first, True), (second, True)])


STUDY = Study([Design(name, 2000, partial(_trial, trial)) for name, trial in TRIALS.items()])
