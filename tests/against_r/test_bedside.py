import pytest

from tests.against_r import stored
from tests.reference import close_to
from tests.tools.running import compute

EXPECTED = stored.expected("bedside")


def bedside(theirs):
    return compute("bedside", theirs["query"]).result


@pytest.mark.parametrize("case", EXPECTED["one_test"])
def test_the_probability_after_one_test(case):
    theirs = EXPECTED["one_test"][case]
    ours = bedside(theirs).post_test
    assert (ours.value, *ours.interval) == close_to([theirs["value"], *theirs["interval"]])


@pytest.mark.parametrize("case", EXPECTED["several_tests"])
def test_the_score_interval_of_a_product(case):
    """R maximises the constrained likelihood numerically, which gives five digits."""
    theirs = EXPECTED["several_tests"][case]
    ours = bedside(theirs).post_test
    assert ours.value == close_to(theirs["value"])
    assert ours.interval == pytest.approx(theirs["interval"], rel=1e-5)


def test_two_tests_together_and_the_bounds_under_dependence():
    theirs = EXPECTED["pair"]
    result = bedside(theirs)
    for rule in ("all_positive", "any_positive"):
        for rate, value in theirs[rule].items():
            assert getattr(getattr(result, rule), rate) == close_to(value), (rule, rate)
    for ours, pair in zip(result.dependence, theirs["dependence"], strict=True):
        for key, value in pair.items():
            assert getattr(ours, key) == close_to(value), (ours.results, key)


def test_thresholds_are_where_expected_gains_are_equal():
    theirs = EXPECTED["stakes"]
    decision = bedside(theirs).decision
    assert decision.treatment_threshold == close_to(theirs["treatment_threshold"])
    assert decision.worth_testing == close_to(theirs["worth_testing"])
    crossings = {each.result: each.pretest for each in decision.crossings}
    assert crossings == {result: close_to(pretest) for result, pretest in theirs["crossings"].items()}
