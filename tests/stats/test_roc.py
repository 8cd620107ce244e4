"""Expected values are from pROC 1.18 (the references, and the list of pitfalls), or from counting pairs."""

from statistics import NormalDist

import numpy as np
import pytest

from bayescalc.stats.arrays import sorting_order
from bayescalc.stats.job import finish
from bayescalc.stats.roc import auc, cutoff_bootstrap, cutoff_interval, cutoffs
from bayescalc.stats.roc.curve import Curve
from bayescalc.stats.roc.cutoffs import Costs
from tests import reference
from tests.reference import close_to


def curve_of(diseased, others):
    return Curve.of(np.array([*diseased, *others], dtype=float), np.arange(len(diseased) + len(others)) < len(diseased))


def everywhere(curve):
    return np.arange(len(curve.tp))


def best(curve, slope):
    return sorted(curve.thresholds[cutoffs.best(curve, everywhere(curve), slope)])


@pytest.mark.parametrize("marker", ["s100b", "ndka", "wfns"])
def test_asah_agrees_with_proc(marker):
    expected = reference.load("roc/expected.json")["sets"]["asah"]["markers"][marker]
    data = reference.columns("roc/asah.csv")
    curve = Curve.of(data[marker], data["disease"] == 1)
    vertices = [[float(vertex[key]) for key in ("cutoff", "tp", "fp")] for vertex in reversed(expected["vertices"])]
    assert np.column_stack([curve.thresholds, curve.tp, curve.fp]).tolist() == vertices
    assert (auc.area(curve), auc.standard_error(curve) ** 2) == close_to([expected["auc"], expected["delong_variance"]])
    for each in expected["delong"]:
        assert auc.estimate(curve, each["level"], logit=False).interval == close_to(each["interval"])
    for each in expected["partial_auc"]:
        area, standardised = auc.partial_area(
            curve, of_specificity=each["focus"] == "specificity", start=each["range"][0]
        )
        assert (area, standardised) == (close_to(each["area"]), close_to(each["mcclish"]))
    assert best(curve, 1) == [vertex["cutoff"] for vertex in expected["youden"]["best"]]
    for each in expected["cost_weighted"]:
        costs = Costs(fn=each["cost_ratio"])
        assert best(curve, costs.slope(each["prevalence"])) == [float(vertex["cutoff"]) for vertex in each["best"]]
        assert costs.per_patient(curve.true_rate, curve.false_rate, each["prevalence"]).min() == close_to(
            each["expected_cost"]
        )


@pytest.mark.parametrize("scale", [1, 1e-9, 1e6])
def test_every_tied_optimum_at_any_scale(scale):
    curve = curve_of(np.array([3, 4, 7, 8]) * scale, np.array([1, 2, 5, 6]) * scale)
    assert (auc.area(curve), best(curve, 1)) == (0.75, [3 * scale, 7 * scale])


def test_a_hundred_thousand_rows_do_not_overflow():
    curve = curve_of(np.repeat([1, 2], [10_000, 40_000]), np.repeat([1, 2], [35_000, 15_000]))
    estimate = auc.estimate(curve, 0.95, logit=False)
    assert (estimate.value, *estimate.interval) == pytest.approx((0.75, 0.747334, 0.752666), abs=5e-7)


@pytest.mark.parametrize("logit", [True, False])
def test_a_perfect_area_keeps_an_interval_of_some_width(logit):
    low, high = auc.estimate(curve_of([4, 5, 6], [1, 2, 3]), 0.95, logit=logit).interval
    assert 0.3 < low < 0.7
    assert high == 1


def test_the_default_interval_holds_with_few_cases_at_a_high_area():
    """Binormal truth. The logit interval alone covers about 88% here."""
    rng, shift = np.random.default_rng(4), NormalDist().inv_cdf(0.97) * 2**0.5
    found = (auc.estimate(curve_of(rng.normal(shift, 1, 15), rng.normal(0, 1, 200)), 0.95) for _ in range(400))
    assert 0.94 <= np.mean([each.interval[0] <= 0.97 <= each.interval[1] for each in found]) <= 0.995


def test_the_default_interval_holds_the_logit_one_and_turns_over_with_the_direction():
    rng = np.random.default_rng(5)
    for _ in range(60):
        diseased, others = rng.integers(0, 9, rng.integers(2, 20)) + rng.integers(6), rng.integers(0, 9, 12)
        area = auc.Area.of(curve_of(diseased, others))
        (low, high), logit = area.estimate(0.95).interval, area.estimate(0.95, "logit").interval
        assert low <= logit[0] <= area.value <= logit[1] <= high
        assert auc.estimate(curve_of(-diseased, -others), 0.95).interval == pytest.approx((1 - high, 1 - low))


def test_the_interval_of_the_best_cut_off_can_pass_the_lowest_case():
    """Apart, 10 cases and 90 others. Calling k others positive costs 2k log(1/0.9), and 2.29 allows 10;
    one case called negative would cost 2 log(10)."""
    curve = curve_of(range(100, 110), range(90))
    assert cutoff_interval.plausible(curve, everywhere(curve), [10], 1, 0.95) == (10, 20)


def test_the_interval_of_the_best_cut_off_covers_it():
    """Two normal groups of equal spread cross halfway."""
    rng, held = np.random.default_rng(6), []
    for _ in range(300):
        curve = curve_of(rng.normal(2.6, 1, 15), rng.normal(0, 1, 200))
        best = cutoffs.best(curve, everywhere(curve), 1)
        strictest, most_lenient = cutoff_interval.plausible(curve, everywhere(curve), best, 1, 0.95)
        held.append(strictest <= curve.vertex_at(1.3) <= most_lenient)
    assert 0.93 <= np.mean(held) <= 0.995


def test_net_benefit_follows_the_prevalence():
    assert [cutoffs.net_benefit(0.9, 0.2, p, 0.2) for p in (0.2, 0.05)] == pytest.approx([0.14, -0.0025])


def test_random_tied_samples_against_direct_counting():
    rng = np.random.default_rng(1)
    for _ in range(100):
        diseased, others = rng.integers(0, 12, rng.integers(2, 30)) + 2, rng.integers(0, 12, rng.integers(2, 30))
        curve = curve_of(diseased, others)
        wins = (diseased[:, None] > others) + (diseased[:, None] == others) / 2
        variance = wins.mean(1).var(ddof=1) / len(diseased) + wins.mean(0).var(ddof=1) / len(others)
        assert (auc.area(curve), auc.standard_error(curve) ** 2) == pytest.approx((wins.mean(), variance))
        # Equal costs at the sample's own prevalence maximise agreement.
        agreement = np.array([(diseased >= cut).sum() + (others < cut).sum() for cut in curve.thresholds])
        slope = Costs().slope(len(diseased) / (len(diseased) + len(others)))
        assert best(curve, slope) == sorted(curve.thresholds[agreement == agreement.max()])
        any_slope = rng.lognormal()
        assert set(cutoffs.best(curve, everywhere(curve), any_slope)) <= set(curve.hull(everywhere(curve)))
        chosen = cutoffs.at_sensitivity(curve, everywhere(curve), 0.8)
        assert curve.true_rate[chosen] >= 0.8
        assert curve.fp[chosen] == curve.fp[curve.true_rate >= 0.8].min()


def test_the_bootstrap_agrees_with_refitting_each_sample():
    rng = np.random.default_rng(2)
    diseased, others = rng.normal(1, 1, 30), rng.normal(0, 1, 50)
    curve, optimism, chosen = curve_of(diseased, others), [], []
    for _ in range(1500):
        sample = curve_of(rng.choice(diseased, 30), rng.choice(others, 50))
        own = rng.choice(cutoffs.best(sample, everywhere(sample), 1))
        chosen.append(curve.vertex_at(sample.thresholds[own]))
        optimism.append(
            (sample.true_rate[own] - curve.true_rate[chosen[-1]], curve.false_rate[chosen[-1]] - sample.false_rate[own])
        )
    ours = finish(cutoff_bootstrap.resample(curve, everywhere(curve), 1, replicates=4000, seed=1))
    assert (ours.sensitivity_optimism, ours.specificity_optimism) == pytest.approx(np.mean(optimism, axis=0), abs=0.007)


def test_the_radix_sort_orders_any_doubles():
    rng = np.random.default_rng(3)
    values = np.concatenate(
        [rng.normal(size=3000) * 10.0 ** rng.integers(-300, 300, 3000), 1 + rng.random(500) * 1e-12, [0.0, -0.0]]
    )
    assert values[sorting_order(values)].tolist() == sorted(values)
