import numpy as np
import pytest

from bayescalc.stats.job import finish
from bayescalc.stats.roc import auc, cutoff_bootstrap
from bayescalc.stats.roc.curve import Curve
from tests.against_r import stored
from tests.reference import close_to
from tests.tools.running import compute

EXPECTED, DATA = stored.expected("roc"), stored.columns("roc", "markers")
MARKERS = EXPECTED["markers"]


def roc(marker, query):
    keys = f"outcome=disease&marker={marker}&direction={MARKERS[marker]['direction']}&replicates=200"
    return compute("roc", f"{keys}&{query}", stored.text("roc", "markers")).result


def curve_of(marker):
    return Curve.of(DATA[marker] * (1 if MARKERS[marker]["direction"] == "high" else -1), DATA["disease"] == 1)


@pytest.mark.parametrize("marker", MARKERS)
def test_vertices(marker):
    for key in ("thresholds", "tp", "fp"):
        assert getattr(curve_of(marker), key).tolist() == list(map(float, MARKERS[marker][key])), key


@pytest.mark.parametrize("marker", MARKERS)
def test_the_area_and_delongs_interval(marker):
    theirs = MARKERS[marker]
    for each in theirs["delong"]:
        result = roc(marker, f"auc_interval=plain&level={each['level'] * 100:g}")
        assert (result.auc.value, result.auc_standard_error) == close_to([theirs["auc"], theirs["standard_error"]])
        assert result.auc.interval == close_to(each["interval"])


@pytest.mark.parametrize("marker", MARKERS)
def test_partial_areas(marker):
    for each in MARKERS[marker]["partial"]:
        result = roc(marker, f"partial_focus={each['focus']}&partial_from={each['from'] * 100:g}")
        assert result.partial_auc == close_to(each["area"])
        assert result.partial_auc_standardised == close_to(each["standardised"])


@pytest.mark.parametrize("marker", MARKERS)
def test_every_tied_optimum(marker):
    for each in MARKERS[marker]["cheapest"]:
        result = roc(marker, f"cost_ratio={each['cost_ratio']}&prevalence={each['prevalence'] * 100:g}")
        assert result.youden_cutoffs == MARKERS[marker]["youden"]
        assert result.cost_cutoffs == list(map(float, each["cutoffs"]))
        assert result.expected_cost == close_to(each["expected_cost"])


def test_bands_and_net_benefit():
    result = roc("skewed", "bands=15; 40; 100&cutoff=40&risk_threshold=30")
    assert result.net_benefit == close_to(EXPECTED["net_benefit"])
    for band, theirs in zip(result.interval_likelihood_ratios, EXPECTED["bands"], strict=True):
        ours = band.likelihood_ratio
        assert (ours.value, *ours.interval) == close_to([theirs["value"], *theirs["interval"]])


def test_newcombes_score_interval_of_an_area():
    for each in EXPECTED["score_intervals"]:
        assert auc.score_interval(each["area"], each["m"], each["n"], each["level"]) == close_to(each["interval"])


def test_the_optimism_of_youdens_cut_off():
    curve, replicates = curve_of("skewed"), 10_000
    job = cutoff_bootstrap.resample(curve, np.arange(len(curve.tp)), 1, replicates=replicates, seed=1)
    ours = finish(job)
    for rate, theirs in EXPECTED["optimism"].items():
        assert getattr(ours, f"{rate}_optimism") == stored.within_monte_carlo_error(theirs, replicates), rate
