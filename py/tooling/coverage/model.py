"""Logistic truths on independent normal predictors. The truth of c and the rates is the fitted model's own, in
20,000 new patients. To save time there are 50 bootstrap samples and 30 imputations."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bayescalc.core.case import CONFIRMED, PATIENT
from bayescalc.stats.arrays import Floats
from bayescalc.stats.estimate import around
from bayescalc.stats.logistic import regression
from bayescalc.stats.odds import from_logit
from bayescalc.stats.roc import auc
from bayescalc.tools.model.analysis import Result
from tooling.coverage.running import solved
from tooling.coverage.study import Check, Design, Study, covers

_NEW_PATIENTS = 20_000


@dataclass(frozen=True)
class Truth:
    """`effects` start with the intercept. With `exposed`, the first predictor is 1 in that share and else 0.
    With `records`, there are sites and a covariate, which act on the outcome and are not offered as predictors."""

    rows: int
    effects: tuple[float, ...]
    exposed: float = 0
    records: int = 0
    sites: int = 0
    selection: str = "none"

    def design(self, rng: np.random.Generator, size: int) -> Floats:
        design = np.column_stack([np.ones(size), rng.normal(size=(size, len(self.effects) - 1))])
        if self.exposed:
            design[:, 1] = rng.permutation(size) < self.exposed * size
        return design

    @property
    def names(self) -> list[str]:
        return [f"x{place}" for place in range(1, len(self.effects))]


def _settings(truth: Truth) -> dict[str, object]:
    kept_anyway = {f"unseen.{name}": "keep" for name in (*truth.names, "z")}
    fit = {"outcome": "y", "diseased": 1, "predictors": ",".join(truth.names), "selection": truth.selection}
    return fit | kept_anyway | {"replicates": 50, "imputations": 30}


def _fitting(truth: Truth, rng: np.random.Generator) -> Iterator[Check]:
    effects = np.array(truth.effects)
    design, new = truth.design(rng, truth.rows), truth.design(rng, _NEW_PATIENTS)
    columns = {
        "y": rng.random(truth.rows) < regression.expit(design @ effects),
        **dict(zip(truth.names, design.T[1:], strict=True)),
    }
    values = (
        round(value) if truth.exposed and name == "x1" else value
        for name, value in zip(truth.names, new[0, 1:].tolist(), strict=True)
    )
    patient = {
        prefix + PATIENT + name: value
        for name, value in zip(truth.names, values, strict=True)
        for prefix in ("", CONFIRMED)
    }
    inputs, result = solved("model", _settings(truth) | patient, columns)
    if not result:
        return
    fitted, model = inputs.fitting, result.described.model
    logits, risks = new @ fitted.fit.coefficients, regression.expit(new @ effects)
    order, positive = np.argsort(logits), logits >= model.threshold
    cases, others = risks[order] / risks.sum(), (1 - risks[order]) / (1 - risks).sum()
    true_c = float(cases @ (np.cumsum(others) - others / 2))
    yield Check(
        "c statistic", covers(result.c_statistic, true_c), covers(auc.estimate(fitted.curve, 0.95, logit=False), true_c)
    )
    for key, rate in (
        ("sensitivity", risks @ positive / risks.sum()),
        ("specificity", (1 - risks) @ ~positive / (1 - risks).sum()),
    ):
        yield Check(
            f"{key.capitalize()} at the threshold",
            covers(getattr(result, key), rate),
            covers(getattr(result.apparent_rates, key), rate),
        )
    if "x1" in result.coefficients:
        wald = around(result.coefficients["x1"].value, result.standard_errors["x1"], 0.95)
        yield Check("Odds ratio", covers(result.coefficients["x1"], effects[1]), covers(wald, effects[1]))
    own = model.combination(new[0, fitted.used], 0.95).transformed(from_logit)
    yield Check("A patient's probability", covers(result.probability, risks[0]), covers(own, risks[0]))


def _classifying(truth: Truth, rng: np.random.Generator) -> Iterator[Check]:
    size = truth.rows + truth.records
    site_effects = np.linspace(-0.5, 0.5, 3) if truth.sites == 3 else rng.normal(0, 0.5, truth.sites)

    def patients(count: int) -> tuple[Floats, Floats, Any, Floats]:
        design, covariate, sites = (
            truth.design(rng, count),
            rng.normal(size=count),
            rng.integers(truth.sites, size=count),
        )
        return (
            design,
            covariate,
            sites,
            regression.expit(design @ truth.effects + 0.5 * covariate + site_effects[sites]),
        )

    design, covariate, sites, risks = patients(size)
    status, is_record = rng.random(size) < risks, np.arange(size) >= truth.rows
    columns = {
        "y": np.where(is_record, "", status.astype(int).astype(str)),
        "z": covariate,
        "site": np.char.add("S", sites.astype(str)),
    }
    columns |= dict(zip(truth.names, design.T[1:], strict=True))
    result: Result = solved("model", _settings(truth) | {"group": "site", "covariates": "z,x3"}, columns)[1]
    assert result.classified
    tallies = {each.group: each.multiple_count for each in result.classified.tallies}
    yield Check("Imputed count", covers(tallies[None], status[is_record].sum()))
    for site in range(3):
        yield Check("Imputed count of a group", covers(tallies[f"S{site}"], status[is_record & (sites == site)].sum()))
    # The regression asked for leaves the other predictors out, so its truth is its own limit in many patients.
    design, covariate, _, risks = patients(_NEW_PATIENTS)
    marginal = np.column_stack([design[:, 0], covariate, design[:, 3]])
    limits = regression.fit(
        np.vstack([marginal] * 2), np.repeat([1.0, 0.0], _NEW_PATIENTS), np.append(risks, 1 - risks)
    )
    for term, slope in zip(("z", "x3"), limits.coefficients[1:], strict=True):
        yield Check("Imputed odds ratio", covers(result.classified.pooled_odds_ratios[term], np.exp(slope)))


def _trial(truth: Truth, rng: np.random.Generator) -> Iterator[Check]:
    yield from _fitting(truth, rng)
    if truth.records:
        yield from _classifying(truth, rng)


_TRUTHS = {
    "Noise: 100 rows, 10 predictors": (600, Truth(100, (-0.4, *[0] * 10))),
    "Small: 60 rows, 2 predictors": (600, Truth(60, (-0.3, 1.2, 0.8))),
    "Typical: 300 rows, 700 records, 3 sites": (400, Truth(300, (-1, 0.9, 0.6, -0.5, 0.3, 0), records=700, sites=3)),
    "Lopsided: 600 rows, 6% events, 1,200 records, 30 sites": (
        400,
        Truth(600, (-3.4, 1.1, 0.7, 0.4), records=1200, sites=30),
    ),
    "Backward: 200 rows, 10 predictors, 500 records": (
        300,
        Truth(200, (-0.6, 0.8, 0.5, 0.25, 0.2, *[0] * 6), records=500, sites=3, selection="backward"),
    ),
    "Often separated: 50 rows": (400, Truth(50, (-0.5, 3, 0.7), exposed=0.2)),
}
STUDY = Study(
    [Design(name, runs, partial(_trial, truth)) for name, (runs, truth) in _TRUTHS.items()],
    usual={
        "c statistic": "pROC on the rows fitted",
        "Sensitivity at the threshold": "Wilson's, on the rows fitted",
        "Specificity at the threshold": "Wilson's, on the rows fitted",
        "Odds ratio": "Wald's, as glm or brglm2",
        "A patient's probability": "Wald's, as glm",
    },
)
