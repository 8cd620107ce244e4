import math
from urllib.parse import quote

import pytest

from bayescalc.tools.sequential.analysis import saving, to_save
from tests import reference
from tests.tools.running import codes, compute

GLUCOSE = "data=synthetic_glucose&outcome=diabetes&readings=0 min,30 min,60 min"
# Unit variances and no correlation, so each reading x adds 2x - 2 to the log ratio.
TYPED = "mean_diseased=2;2&sd_diseased=1;1&correlation_diseased=0&"
TYPED += "mean_non_diseased=0;0&sd_non_diseased=1;1&correlation_non_diseased=0"


def test_the_arithmetic_of_golhar_and_pollock():
    saved = saving(4.67, 2.41, sample_cost=5.25, tests_per_year=2000, minutes=30)
    assert (saved.samples, saved.share) == pytest.approx((2.26, 0.48), abs=0.005)
    assert 23_000 < saved.yearly_cost < 24_000
    assert saved.minutes / 60 == pytest.approx(1.84 - 0.71)


def test_one_patient_reading_by_reading():
    first = compute("sequential", f"{TYPED}&patient.1=1.5").result
    assert [zone.high for zone in first.first_reading[:2]] == pytest.approx(
        [1 + math.log(4 / 98) / 2, 1 + math.log(48) / 2]
    )
    assert (first.patient.verdict, first.patient.log_ratios) == ("continue", [pytest.approx(1)])
    assert [zone.low for zone in first.patient.next_reading if zone.verdict == "disease"] == [pytest.approx(0.5)]
    assert compute("sequential", f"{TYPED}&patient.1=4&patient.2=-3").result.patient.verdict == "disease"
    assert list(compute("sequential", f"{TYPED}&patient.2=1").problems) == ["patient.1"]


def test_unreachable_targets_are_said_to_be():
    assert "note.targets_unreachable" in codes(compute("sequential", f"{TYPED}&bounds=tuned"))


@pytest.mark.parametrize("options", ["", "model=independent_baseline", "scale=log&bounds=tuned"])
def test_a_shared_rule_is_the_same_rule_and_holds_no_patient(options):
    patient = "patient.1=100&patient.2=170"
    outcome = compute("sequential", f"{GLUCOSE}&glucose=mg_dl&{options}&{patient}")
    counts = outcome.result.leave_one_out
    assert counts.tp + counts.fp + counts.fn + counts.tn + counts.outside_diseased + counts.outside_non_diseased == 900
    again = compute("sequential", f"{as_saved(outcome)}&{patient}").result
    assert (again.bounds, again.patient, again.leave_one_out) == (outcome.result.bounds, outcome.result.patient, counts)
    assert "patient" not in as_saved(outcome)


def as_saved(outcome):
    return f"rule={quote(to_save(outcome.inputs, outcome.result).text())}"


def of_cohort(name, minutes, more=""):
    readings = ",".join(f"min_{minute}" for minute in minutes)
    content = reference.path(f"sequential/{name}.csv").read_text()
    return compute("sequential", f"outcome=disease&readings={readings}&{more}", content)


def typed(*readings):
    return "&".join(f"patient.{number}={value}" for number, value in enumerate(readings, 1))


def test_a_saved_rule_says_what_it_is():
    made = compute("sequential", f"{GLUCOSE}&name=OGTT&unit=mg/dL&bounds=tuned&miss_rate=10&false_alarm_rate=5")
    again = compute("sequential", as_saved(made)).result
    assert (again.name, again.bounds_origin, vars(again.targets)) == (
        "OGTT",
        "tuned",
        {"miss_rate": 0.1, "false_alarm_rate": 0.05},
    )
    assert again.readings == made.result.readings
    assert {(each.unit, each.seen.observed) for each in again.readings} == {("mg/dL", True)}
    assert again.headline == made.result.leave_one_out


@pytest.mark.parametrize(
    ("name", "readings"),
    [("ogtt_synthetic", (116, 166, 14.7)), ("ogtt_vanderbilt_diabetes", (110, 13.9)), ("ogtt_stanford", (109, 220, 0))],
)
def test_a_reading_in_another_unit_gets_a_question_and_no_verdict(name, readings):
    outcome, key = of_cohort(name, (0, 30, 60), typed(*readings)), f"patient.{len(readings)}"
    assert (list(outcome.problems), outcome.result.patient.log_ratios) == ([key], [])
    assert outcome.problems[key].code == "question.unseen"


def test_a_confirmation_holds_for_that_value_alone():
    query = f"{GLUCOSE}&patient.1=8&confirmed.patient.1=8"
    outcome = compute("sequential", query)
    assert (outcome.problems, codes(outcome)[0], len(outcome.result.patient.log_ratios)) == ({}, "caution.confirmed", 1)
    assert list(compute("sequential", f"{query}&patient.1=9").problems) == ["patient.1"]


def test_a_reading_just_outside_the_range_gets_its_verdict_and_a_caution():
    highest = compute("sequential", GLUCOSE).result.readings[0].seen.high
    outcome = compute("sequential", f"{GLUCOSE}&patient.1={highest + 10}")
    assert (outcome.result.patient.verdict, codes(outcome)[0]) == ("disease", "caution.outside")


def test_lower_readings_do_not_turn_no_disease_into_disease():
    def verdict(name, minutes, *readings):
        confirmed = typed(*readings).replace("patient", "confirmed.patient")
        return of_cohort(name, minutes, f"{typed(*readings)}&{confirmed}").result.patient.verdict

    assert verdict("ogtt_synthetic", (0, 30, 60), 100, 150, 130) == "no_disease"
    assert verdict("ogtt_synthetic", (0, 30, 60), 100, 93, 100) == "outside"
    assert verdict("ogtt_stanford", range(0, 121, 30), 95, 50, 100, 100, 100) == "outside"


def test_a_verdict_that_later_readings_contradict_gets_a_caution_and_no_probability():
    outcome = compute("sequential", f"{TYPED}&patient.1=-2&patient.2=6&patient.pretest=20")
    course = outcome.result.patient
    assert (course.verdict, course.probability, "caution.contradicted" in codes(outcome)) == ("no_disease", None, True)


def test_typed_figures_of_a_skewed_marker_ask_about_a_thousandth_of_it():
    figures = "mean_diseased=30;60&sd_diseased=25;50&mean_non_diseased=8;9&sd_non_diseased=6;7"
    assert list(compute("sequential", f"{TYPED}&{figures}&patient.1=0.05").problems) == ["patient.1"]


def test_the_probability_is_bayes_rule_on_the_verdicts_counted_rates():
    result = compute("sequential", f"{GLUCOSE}&patient.1=150&patient.pretest=2").result
    counts = result.leave_one_out
    with_it = 0.02 * counts.tp / (counts.tp + counts.fn + counts.outside_diseased)
    without = 0.98 * counts.fp / (counts.fp + counts.tn + counts.outside_non_diseased)
    assert result.patient.probability.value == pytest.approx(with_it / (with_it + without))
    assert compute("sequential", f"{GLUCOSE}&patient.1=150").result.patient.probability is None


def test_tuning_and_the_headline_count_the_same_errors():
    outcome = of_cohort("ogtt_synthetic", (0, 30, 60), "bounds=tuned")
    simulated = outcome.result.simulated
    assert outcome.result.targets_reachable
    assert max(simulated.miss_rate.value - 0.04, simulated.false_alarm_rate.value - 0.02) < 0.005


@pytest.mark.parametrize(
    ("query", "rows", "field", "code"),
    [
        ("outcome=y&readings=a,b", [(n, 2 * n + 1, n % 2) for n in range(20)], "readings", "error.singular"),
        ("outcome=y&readings=a,b", [(n, 7, n % 2) for n in range(20)], "readings", "error.singular"),
        (
            "outcome=y&readings=a,b",
            [(n, int(n < 2), n % 2) for n in range(20)],
            "readings",
            "error.singular_without_one",
        ),
        ("outcome=y&readings=a,b", [(n, n * n, int(n < 4)) for n in range(20)], "outcome", "error.group_too_small"),
        (f"{GLUCOSE}&glucose=mmol_l", [], "glucose", "error.wrong_unit"),
        (TYPED.replace("sd_diseased=1;1", "sd_diseased=1"), [], "sd_diseased", "error.list_length"),
        (
            TYPED.replace("correlation_diseased=0", "correlation_diseased=1"),
            [],
            "correlation_diseased",
            "error.impossible_correlations",
        ),
    ],
)
def test_a_design_that_cannot_work_is_explained(query, rows, field, code):
    content = "a,b,y\n" + "\n".join(",".join(map(str, row)) for row in rows) if rows else None
    assert {key: problem.code for key, problem in compute("sequential", query, content).problems.items()} == {
        field: code
    }


def test_nddg_goes_by_the_fasting_reading_and_by_the_same_prevalence():
    five = "0 min,30 min,60 min,90 min,120 min"
    late = compute(
        "sequential",
        f"{GLUCOSE.replace('0 min,30 min,', '')},120 min&glucose=mg_dl&glucose_readings={five}&prevalence=80",
    ).result
    usual = 0.8 * late.nddg.samples_diseased + 0.2 * 5
    assert late.nddg.fasting == "0 min"
    assert late.savings["nddg"].samples == pytest.approx(usual - late.leave_one_out.mean_samples)


def test_a_typed_rule_counts_those_who_end_with_no_verdict():
    counts = compute("sequential", TYPED.replace("sd_diseased=1;1", "sd_diseased=9;9")).result.simulated
    assert counts.no_verdict_diseased.value > 0.1
    assert counts.undetected_rate.value == pytest.approx(counts.miss_rate.value + counts.no_verdict_diseased.value)


def test_typed_figures_have_unknown_ranges_and_still_ask():
    figures = "mean_diseased=130;206&sd_diseased=20;32&mean_non_diseased=86;136&sd_non_diseased=12;24"
    outcome = compute("sequential", f"{TYPED}&{figures}&patient.1=110&patient.2=13.9")
    assert (list(outcome.problems), codes(outcome)[-1]) == (["patient.2"], "note.ranges_unknown")


def test_a_faulty_reading_holds_back_only_the_patients_verdict():
    outcome = compute("sequential", f"{TYPED}&patient.1=x&patient.2=3")
    assert (list(outcome.problems), outcome.result.patient.log_ratios) == (["patient.1"], [])
