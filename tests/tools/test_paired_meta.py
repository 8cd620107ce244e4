import math

import numpy as np
import pytest

from bayescalc.outcome import to_plain
from bayescalc.stats import mcmc, paired_sampler
from bayescalc.tools.paired_meta import COLUMNS
from tests import reference
from tests.tools.running import codes, compute

NAMES = {"sensitivity": "sens", "specificity": "spec"}


def table(*rows):
    return "\n".join(",".join(map(str, row)) for row in [COLUMNS, *rows])


def error_of_share(flags):
    share = flags.mean()
    return math.sqrt(share * (1 - share) / mcmc.effective_size(flags * 1.0))


def assert_agrees_with_jags(result, expected):
    """Within four combined Monte Carlo errors. Test 1's finite importance sample adds to ours."""
    rates = {f"{NAMES[key.split('_')[0]]}_{key.split('_')[1][:4]}": draws for key, draws in result.rates.items()}
    for name, draws in {**rates, **result.sample.draws}.items():
        for key, chance in (("q025", 0.025), ("q50", 0.5), ("q975", 0.975)):
            own = error_of_share(draws <= np.quantile(draws, chance))
            own = math.hypot(
                own, math.sqrt(chance * (1 - chance) / result.first_test_effective_draws) * (name in rates)
            )
            low, found, high = np.quantile(draws, [chance - own, chance, chance + own])
            allowed = 4 * math.hypot((high - low) / 2, expected["summaries"][name][f"mcse_{key}"])
            assert found == pytest.approx(expected["summaries"][name][key], abs=allowed), (name, key)
    for rate, name in NAMES.items():
        chance, summary = expected["probabilities"][f"{name}_diff_positive"], expected["summaries"][f"{name}_diff"]
        allowed = 4 * math.hypot(chance["mcse"], error_of_share(result.rates[f"{rate}_difference"] > 0))
        assert result.probability(rate) == pytest.approx(chance["value"], abs=allowed)
        estimate = result.difference(rate)
        assert (estimate.value, *estimate.interval) == pytest.approx(
            (summary["q50"], summary["q025"], summary["q975"]), abs=0.015
        )
    for index, weight in enumerate(result.weights):
        chance = expected["probabilities"][f"w_{index + 1}_below_0_7"]
        allowed = 4 * math.hypot(chance["mcse"], error_of_share(result.sample.weights[:, index] < 0.7))
        assert weight.probability_low == pytest.approx(chance["value"], abs=allowed)


def test_the_abdominal_pain_studies_agree_with_jags_and_nothing_is_run_twice(monkeypatch):
    text, expected = reference.path("meta/rapt.csv").read_text(), reference.load("meta/expected.json")["paired"]
    outcome = compute("paired-meta", "", text)
    result = outcome.result
    assert_agrees_with_jags(result, expected["rapt"])
    assert result.outliers == ["De Dombal 1972", "Jahn 1997", "Leaper 1972 b", "Wellwood 1992"]
    assert result.normal_effects.probability_higher_specificity == pytest.approx(0.98, abs=0.012)
    assert codes(outcome) == ["note.prior_matters.both"]

    fixed = compute("paired-meta", "nu=4", text).result
    assert_agrees_with_jags(fixed, expected["rapt_nu_4"])
    assert fixed.normal_effects is result.normal_effects

    monkeypatch.delattr(paired_sampler, "sample")
    renamed = compute("paired-meta", "nu=4&prior_mean_sd=2", text.replace("Jahn", "John")).result
    assert renamed.sample is fixed.sample
    assert renamed.sensitivity_1 != fixed.sensitivity_1


def test_studies_with_unequal_totals_are_named_and_can_be_left_out():
    text = reference.path("meta/rapt_all.csv").read_text()
    problem = compute("paired-meta", "", text).problems["exclude"]
    names = problem.parameters["names"]
    assert (problem.code, names.count(",") + 1) == ("error.unequal_totals", 6)
    assert len(compute("paired-meta", f"exclude={names}&most_sweeps=100", text).inputs.studies) == 7


@pytest.mark.parametrize("row", [(0, 5, 0, 5, 0, 4, 0, 6), (10**6, 5, 1, 5, 10**6, 4, 1, 6)])
def test_an_empty_or_huge_group_is_refused(row):
    outcome = compute("paired-meta", "", table((8, 5, 2, 5, 9, 4, 1, 6), row))
    assert outcome.problems["exclude"].code == "error.group_size"


def test_a_short_run_gives_no_conclusion_and_a_seed_repeats():
    first, other, again = (
        to_plain(compute("paired-meta", f"data=abdominal_pain&most_sweeps=100&seed={seed}").result)
        for seed in (1, 2, 1)
    )
    assert first == again != other
    assert not first["converged"]
    assert first["sensitivity_difference"]["value"] is first["outliers"] is None
    assert first["probability_higher_specificity"] is None


def test_zero_cells_and_the_direction_of_the_differences():
    rows = [(30, 0, 20, 80, 48, 20, 2, 60), (25, 2, 25, 98, 50, 30, 0, 70), (40, 1, 30, 60, 66, 16, 4, 45)]
    result = compute("paired-meta", "nu=4", table(*rows, *rows)).result
    assert (result.better_test("sensitivity"), result.better_test("specificity")) == (2, 1)
    assert result.sensitivity_difference.value == pytest.approx(0.41, abs=0.05)
    assert result.specificity_difference.value == pytest.approx(-0.26, abs=0.05)
