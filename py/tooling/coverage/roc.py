"""One marker, reported as it is, skewed, censored or in steps.
The truth at a cut-off is the population's rate there. To save time there are 200 bootstrap samples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayescalc.stats.arrays import Floats
from bayescalc.stats.counts.proportion import Proportion, exact_share
from bayescalc.stats.counts.ratio import log_interval
from bayescalc.stats.counts.table import Counts
from bayescalc.stats.estimate import Estimate, Interval, around
from bayescalc.stats.roc.tolerance import patients_needed
from bayescalc.tools.roc.analysis import Result
from bayescalc.tools.roc.findings import Band
from bayescalc.tools.roc.study import Cutoff
from tooling.coverage.markers import Marker, best_score, cohort, true_area
from tooling.coverage.running import solved
from tooling.coverage.study import Check, Design, Study, covers

_ASKED = 0.95


@dataclass(frozen=True)
class Truth:
    """A `skewed` result is 100 times the exponential of the score, and "<limit" below `limit`. With `low`, it is
    minus the score. With `cost_ratio`, the headline is the cheapest cut-off at the design's prevalence."""

    cases: int
    others: int
    marker: Marker
    skewed: bool = False
    limit: int = 0
    low: bool = False
    cost_ratio: int = 0

    def results(self, scores: Floats) -> Floats:
        return 100 * np.exp(scores) if self.skewed else -scores if self.low else scores

    def score(self, result: float) -> float:
        if self.skewed:
            return math.log(result / 100) if result > 0 else -math.inf
        return -result if self.low else result

    def rates(self, cutoff: Cutoff) -> tuple[float, float]:
        if not cutoff.is_a_rule:
            return (1.0, 0.0) if cutoff.sign == "everybody" else (0.0, 1.0)
        beyond = 0 if cutoff.sign.endswith("=") else self.marker.step
        true_rate, false_rate = self.marker.positive(self.score(cutoff.value) + beyond)
        return true_rate, 1 - false_rate

    def share(self, true_rate: float, false_rate: float) -> float:
        return (self.cases * true_rate + self.others * false_rate) / (self.cases + self.others)


def _exact(counted: Proportion) -> Estimate | None:
    return exact_share(counted, 0.95) if counted.total else None


def _measures(name: str, found: dict[str, Estimate], cutoff: Cutoff, truth: Truth) -> Iterator[Check]:
    """epiR's intervals for the sample's own table stand beside them."""
    (sensitivity, specificity), counts = truth.rates(cutoff), cutoff.counts
    positive, negative = (sensitivity, 1 - specificity), (1 - sensitivity, specificity)
    known: dict[str, tuple[str, float, Estimate | Interval | None]] = {
        "sensitivity": ("Sensitivity", sensitivity, _exact(counts.sensitivity)),
        "specificity": ("Specificity", specificity, _exact(counts.specificity)),
    }
    for tone, sign, rates, groups in (
        ("positive", "+", positive, (counts.sensitivity, counts.specificity.complement)),
        ("negative", "−", negative, (counts.sensitivity.complement, counts.specificity)),
    ):
        if rates[1]:
            known[f"lr_{tone}"] = f"LR{sign}", rates[0] / rates[1], log_interval(*groups, 0.95)
            after = Proportion(groups[0].events, groups[0].events + groups[1].events)
            risk = truth.share(rates[0], 0) / truth.share(*rates)
            known[f"post_test_{tone}"] = f"Probability if {tone}", risk, _exact(after)
    for key, (label, value, usual) in known.items():
        yield Check(f"{label}, {name}", covers(found[key], value), covers(usual, value))


def _zones(result: Result, truth: Truth) -> Iterator[Check]:
    for end, name, promised, other in (
        ("rule_out", "Rule-out", 0, "specificity"),
        ("rule_in", "Rule-in", 1, "sensitivity"),
    ):
        short = result.too_few.get(end)
        cutoff, least = (short.cutoff, short.can_promise) if short else (getattr(result, end), _ASKED)
        rates, own = truth.rates(cutoff), truth.rates(getattr(result.in_sample, end))
        yield Check(f"{name} keeps its promise", rates[promised] >= least, own[promised] >= _ASKED, is_promise=True)
        if cutoff.is_a_rule and getattr(cutoff, other).interval:
            yield Check(f"{name}'s {other}", covers(getattr(cutoff, other), rates[1 - promised]))
    # A design that seldom has enough patients for a grey zone gives too few runs to judge it.
    enough = min(truth.cases, truth.others) >= patients_needed(_ASKED, 0.95)
    for name, zones in [*[("Grey zone", result)] * enough, ("The sample's own grey zone", result.in_sample)]:
        if zones.grey_zone and zones.rule_out and zones.rule_in:
            wide, narrow = truth.rates(zones.rule_out), truth.rates(zones.rule_in)
            yield Check(name, covers(zones.grey_zone, truth.share(wide[0] - narrow[0], narrow[1] - wide[1])))


def _band(band: Band, counts: Counts, truth: Truth) -> Check:
    wide = truth.marker.positive(truth.score(band.start[0])) if band.start else (1, 1)
    narrow = truth.marker.positive(truth.score(band.end[0])) if band.end else (0, 0)
    ratio = (wide[0] - narrow[0]) / (wide[1] - narrow[1])
    groups = Proportion(band.diseased, counts.diseased), Proportion(band.non_diseased, counts.non_diseased)
    return Check("A band's LR", covers(band.likelihood_ratio, ratio), covers(log_interval(*groups, 0.95), ratio))


def _trial(truth: Truth, rng: np.random.Generator) -> Iterator[Check]:
    size, marker = truth.cases + truth.others, truth.marker
    status = cohort(rng, truth.cases, truth.others)
    values = truth.results(marker.scores(rng.normal(size=size), status))
    shown = np.where(values < truth.limit, f"<{truth.limit}", np.char.mod("%.6f", values)) if truth.limit else values
    columns = {"x": shown, "y": status, "site": np.where(np.arange(size) % 2, "A", "B")}
    settings = {"marker": "x", "outcome": "y", "diseased": 1, "group": "site", "replicates": 200}
    settings |= {"direction": "low" if truth.low else "high", "decimal_mark": "point"}
    if truth.cost_ratio:
        settings |= {"cost_ratio": truth.cost_ratio, "prevalence": 100 * truth.cases / size}
    result: Result = solved("roc", settings, columns)[1]

    area, plain = true_area(marker), around(result.auc.value or 0, result.auc_standard_error or 0, 0.95)
    yield Check("Area", covers(result.auc, area), covers(plain, area))
    yield from (Check("Area of a group, half the size", covers(group.auc, area)) for group in result.groups)
    slope = truth.others / (truth.cases * truth.cost_ratio) if truth.cost_ratio else 1
    best = float(truth.results(np.array(best_score(marker, slope))).round(6))
    yield Check("Best cut-off", covers(result.corrected[0].cutoff, best))
    if result.headline[0].is_a_rule:
        yield from _measures("corrected", vars(result.corrected[0]), result.headline[0], truth)
    yield from _zones(result, truth)
    yield from (_band(band, result.chosen.counts, truth) for band in result.interval_likelihood_ratios)

    # A cut-off fixed beforehand. It varies from run to run, so that no one binomial rate decides the coverage.
    fixed = float(truth.results(np.array(best_score(marker, 1) + rng.uniform(-0.5, 0.5))))
    typed: Result = solved("roc", settings | {"cutoff": fixed, "replicates": 100}, columns)[1]
    yield from _measures("typed cut-off", vars(typed.at_chosen) | vars(typed), typed.chosen, truth)


_TRUTHS = {
    "Small: 30+60": Truth(30, 60, Marker(0.85)),
    "Typical: 100+300": Truth(100, 300, Marker(0.85)),
    "Lopsided: 15+200, AUC 0.97": Truth(15, 200, Marker(0.97)),
    "Skewed, censored: 60+240": Truth(60, 240, Marker(0.88, spread=2), skewed=True, limit=30),
    "Wide spread: 40+400": Truth(40, 400, Marker(0.93, spread=3)),
    "Tied, low: 80+120": Truth(80, 120, Marker(0.8, step=0.5), low=True),
    "Few controls: 150+25": Truth(150, 25, Marker(0.9, spread=1.5)),
    "Costs 10 to 1: 120+360": Truth(120, 360, Marker(0.8), cost_ratio=10),
}
_LABELS = {
    **dict.fromkeys(("Sensitivity", "Specificity", "Probability if positive", "Probability if negative"), "exact"),
    **dict.fromkeys(("LR+", "LR−"), "log"),
}
STUDY = Study(
    [Design(name, 2000, partial(_trial, truth)) for name, truth in _TRUTHS.items()],
    usual={
        "Area": "pROC",
        **{f"{label}, corrected": f"epiR ({method}), uncorrected" for label, method in _LABELS.items()},
        **{f"{label}, typed cut-off": f"epiR ({method})" for label, method in _LABELS.items()},
        **{f"{name} keeps its promise": "The sample's own, as pROC" for name in ("Rule-out", "Rule-in")},
        "A band's LR": "epiR (log)",
    },
)
