import pytest

from bayescalc.stats.roc import two_areas
from tests.against_r import stored
from tests.reference import close_to
from tests.tools.running import compute

TABLES, AREAS = stored.expected("compare")["tables"], stored.expected("roc")


@pytest.mark.parametrize("table", TABLES)
def test_differences_ratios_and_p_values_at_three_levels(table):
    counts = "&".join(f"{cell}={count}" for cell, count in TABLES[table]["counts"].items())
    for each in TABLES[table]["levels"]:
        result = compute("compare", f"{counts}&level={each['level'] * 100:g}").result
        for name, theirs in each["contrasts"].items():
            assert getattr(result, name).value == close_to(theirs["value"]), name
            assert getattr(result, name).interval == close_to(theirs["interval"]), (name, each["level"])
            assert getattr(result, f"{name.rpartition('_')[0]}_p") == close_to(theirs["p"]), name


def test_paired_areas_and_their_standard_errors():
    query = f"outcome=disease&markers={','.join(AREAS['markers'])}&low=falling"
    result = compute("compare", query, stored.text("roc", "markers")).result
    for ours, theirs in zip(result.comparisons, AREAS["pairs"], strict=True):
        assert (ours.first, ours.second) == (theirs["first"], theirs["second"])
        assert ours.auc_difference.value == close_to(theirs["difference"])
        assert ours.standard_error == close_to(theirs["standard_error"])


def test_holms_adjustment():
    assert tuple(two_areas.holm([pair["p"] for pair in AREAS["pairs"]])) == close_to(AREAS["holm"])
