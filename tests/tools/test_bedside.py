"""Values are from Polansky and Lamb 1989, or are Bayes' rule worked in the test."""

import json
import random
import re

import pytest

from bayescalc import shell, tools
from bayescalc.case import Address, Case
from bayescalc.notes import BadInput, BadValue
from bayescalc.tools.bedside import keys, saved
from bayescalc.ui.screen import Screen
from bayescalc.ui.text import report_text
from bayescalc.ui.words import Words
from tooling.paths import ROOT

BEDSIDE = tools.load("bedside")
TWO = "pretest=20&sensitivity=90&specificity=80&sensitivity_2=70&specificity_2=95"


def compute(query):
    return BEDSIDE.compute(Case("bedside", Address.parse(f"?{query}").values))


@pytest.mark.parametrize(
    ("query", "positive", "negative"),
    [
        ("pretest=25&lr_positive=2", 0.4, None),
        ("pretest=48&tp=11&fp=6&fn=13&tn=20", 0.647, 0.394),
        ("pretest=15&sensitivity=96&specificity=40", 0.220, 0.017),
        ("pretest=1 in 5000&sensitivity=99&specificity=99,8", 0.090, 0.000002),
        ("pretest=1&tp=90&fp=5&fn=10&tn=95", 0.1538, 0.00106),
    ],
)
def test_post_test_probabilities(query, positive, negative):
    result = compute(query).result
    assert result.post_test_positive.value == pytest.approx(positive, abs=5e-4)
    assert (result.post_test_negative and result.post_test_negative.value) == pytest.approx(negative, abs=5e-4)


def test_rates_with_sample_sizes_give_koopmans_published_interval():
    result = compute("pretest=50&sensitivity=90&specificity=80&n_diseased=40&n_non_diseased=80").result
    assert result.post_test_positive.interval == pytest.approx((2.94 / 3.94, 7.15 / 8.15), abs=5e-4)


def test_no_sample_size_means_no_interval_and_says_so():
    outcome = compute("pretest=15&sensitivity=96&specificity=40")
    assert outcome.result.post_test_positive.interval is None
    assert [note.code for note in outcome.notes] == ["note.no_interval"]


def test_a_negative_result_stays_under_two_per_cent_up_to_16_9():
    decision = compute("pretest=15&sensitivity=96&specificity=40&test_threshold=2").result.decision
    assert (decision.could_change, decision.after) == (True, {"positive": "investigate", "negative": "rule_out"})
    assert decision.decisive_ranges[0][1] == pytest.approx(0.169, abs=5e-4)
    assert not compute("pretest=17&sensitivity=96&specificity=40&test_threshold=2").result.decision.could_change


def test_a_probability_exactly_at_the_threshold_reaches_it():
    assert compute("pretest=25&lr_positive=2&harm=2&benefit=3").result.decision.after == {"positive": "treat"}


def test_a_certain_prior_against_an_impossible_result_is_explained():
    result = compute("pretest=100&lr_positive=5&lr_negative=0").result
    assert (result.post_test_negative.value, result.post_test_negative.reason) == (None, "certain_prior")
    assert result.post_test_positive.value == 1


def test_two_tests_in_a_row():
    result = compute(f"{TWO}&result=positive&result_2=negative").result
    joint = 0.2 * 0.9 * 0.3, 0.8 * 0.2 * 0.95
    assert [step.probability.value for step in result.steps] == pytest.approx([18 / 34, joint[0] / sum(joint)])
    assert (result.all_positive.sensitivity, result.all_positive.specificity) == pytest.approx((0.63, 0.99))
    assert (result.any_positive.sensitivity, result.any_positive.specificity) == pytest.approx((0.97, 0.76))
    assert result.dependence[1].independent == pytest.approx(result.post_test.value)


def test_alternatives_are_never_multiplied_and_follow_polanskys_rule():
    result = compute(f"{TWO}&use=alternatives&result_2=positive").result
    assert result.post_test_positive.value == pytest.approx(18 / 34)
    assert vars(result.comparison) == {"rules_in": [2], "rules_out": [1], "better": []}
    assert compute(TWO.replace("_2=70", "_2=95")).result.comparison.better == [(2, 1)]


def test_bands_and_a_plausible_range():
    result = compute("pretest=50&pretest_low=20&pretest_high=75&band1_lr=0.25&band3_lr=4&result=3").result
    assert result.post_test.value == pytest.approx(0.8)
    assert result.over_pretest_range["3"] == pytest.approx((0.5, 12 / 13))


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("lr_positive=2", "pretest"),
        (f"{TWO}&lr_positive=2", "given"),
        (f"{TWO}&n_diseased_2=40", "n_non_diseased_2"),
        (f"{TWO}&pretest_low=30&pretest_high=40", "pretest_low"),
        (f"{TWO}&test_threshold=30&treatment_threshold=20", "test_threshold"),
        (f"{TWO}&harm=1&benefit=9&treatment_threshold=20", "treatment_threshold"),
        ("pretest=5&lr_positive=2&result=negative", "result"),
        ("pretest=5&lr_positive=2&lr_positive_low=1&lr_positive_high=1.5", "lr_positive_high"),
        ("pretest=5&tp=0&fp=5&fn=0&tn=20", "tp"),
    ],
)
def test_bad_input_names_its_field(query, field):
    assert list(compute(query).problems) == [field]


def test_any_mix_of_extreme_inputs_is_shown_or_refused():
    rng = random.Random(1)
    shown = 0
    for _ in range(600):
        values = {
            "pretest": rng.choice(["0", "100", "1 in 1000000", "30", "99.9999"]),
            "use": rng.choice(["", "alternatives"]),
        }
        values |= rng.choice([{}, {"test_threshold": "2"}, {"harm": "1", "benefit": "9", "test_harm": "0.1"}])
        values |= rng.choice([{}, {"pretest_low": "0", "pretest_high": "100"}])
        for number in range(1, rng.randint(2, 4)):
            rate, ratio = (lambda: rng.choice(["0", "100", "50", "99.5"])), (lambda: rng.choice(["0", "inf", "1", "7"]))
            test = rng.choice(
                [
                    {"sensitivity": rate(), "specificity": rate()},
                    {"sensitivity": rate(), "specificity": rate(), "n_diseased": "1", "n_non_diseased": "30"},
                    {"lr_positive": ratio(), "lr_negative": ratio()},
                    {"lr_positive": ratio(), "lr_positive_low": "0", "lr_positive_high": "inf"},
                    {cell: rng.choice(["0", "4", "1000000000"]) for cell in ("tp", "fp", "fn", "tn")},
                    {"band1_lr": ratio(), "band2_lr": ratio()},
                ]
            )
            test["result"] = rng.choice(["", "2" if "band1_lr" in test else "positive"])
            values |= {keys.key_of(name, number): text for name, text in test.items()}
        case = Case("bedside").updated(values)
        screen = Screen(case, BEDSIDE.compute(case), Words(rng.choice(["en", "it"])))
        output = "".join(shell.regions(BEDSIDE, screen).values())
        if screen.outcome.result:
            output += report_text(BEDSIDE.view.report(screen), screen)
            shown += 1
        assert not re.search(r"\b(nan|inf)\b|>None<|[{}]", output), values
    assert shown > 400


BNP = {"test_name": "BNP", "sensitivity": "65", "specificity": "87", "given": "accuracy"}


def test_version_1_of_the_saved_list_opens_whole():
    sample = (ROOT / "tests" / "formats" / "tests-1.json").read_bytes()
    assert saved.load(sample) == json.loads(sample)["tests"]
    assert saved.load(sample.decode().encode("utf-8-sig")) == json.loads(sample)["tests"]


def test_saving_keeps_the_description_alone_and_needs_a_name():
    assert saved.to_save(BNP | {"result": "positive", "lr_positive": "3"}) == BNP
    with pytest.raises(BadInput):
        saved.to_save({"lr_positive": "3"})


def test_merging_overwrites_nothing_and_repeats_nothing():
    other = BNP | {"sensitivity": "88"}
    merged = saved.merged([BNP], [BNP, other, other])
    assert merged == [BNP, other | {"test_name": "BNP (2)"}]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10**5, saved.dump([BNP])[:-9], saved.dump([BNP, {"test_name": "x"}]), saved.dump([BNP, 3])],
    ids=range(6),
)
def test_a_damaged_list_is_refused_whole(text):
    with pytest.raises(BadValue):
        saved.load(text)
