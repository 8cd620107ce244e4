import math

import pytest

from bayescalc.case import Address
from bayescalc.tools.sequential.analysis import saving
from bayescalc.tools.sequential.wording import Wording
from bayescalc.ui.screen import Screen
from bayescalc.ui.words import Words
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
    assert [zone.high for zone in first.first_reading[1:3]] == pytest.approx(
        [1 + math.log(4 / 98) / 2, 1 + math.log(48) / 2]
    )
    assert (first.patient.verdict, first.patient.log_ratios) == ("continue", [pytest.approx(1)])
    assert [zone.low for zone in first.patient.next_reading if zone.verdict == "disease"] == [pytest.approx(0.5)]
    assert compute("sequential", f"{TYPED}&patient.1=4&patient.2=-9").result.patient.verdict == "disease"
    assert list(compute("sequential", f"{TYPED}&patient.2=1").problems) == ["patient.1"]


def test_unreachable_targets_are_said_to_be():
    assert "note.targets_unreachable" in codes(compute("sequential", f"{TYPED}&bounds=tuned"))


@pytest.mark.parametrize("options", ["", "model=independent_baseline", "scale=log&bounds=tuned"])
def test_a_shared_rule_is_the_same_rule_and_holds_no_patient(options):
    patient = "patient.1=100&patient.2=170"
    outcome = compute("sequential", f"{GLUCOSE}&glucose=mg_dl&{options}&{patient}")
    counts = outcome.result.leave_one_out
    assert counts.tp + counts.fp + counts.fn + counts.tn + counts.outside_diseased + counts.outside_non_diseased == 900
    link = str(Address("sequential", Wording(Screen(None, outcome, Words("en"))).rule_alone().values))
    again = compute("sequential", f"{link.partition('?')[2]}&{patient}").result
    assert (again.bounds, again.patient.log_ratios) == (
        outcome.result.bounds,
        pytest.approx(outcome.result.patient.log_ratios),
    )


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


def test_a_typed_rule_says_how_many_end_with_no_verdict():
    assert "note.ended_outside" in codes(compute("sequential", TYPED.replace("sd_diseased=1;1", "sd_diseased=9;9")))


def test_readings_in_another_unit_give_a_warning_and_no_reassurance():
    outcome = compute("sequential", f"{GLUCOSE}&patient.1=8&patient.2=14&patient.3=16")
    assert (outcome.result.patient.verdict, codes(outcome)[0]) == ("outside", "note.far_outside")


def test_a_faulty_reading_holds_back_only_the_patients_verdict():
    outcome = compute("sequential", f"{TYPED}&patient.1=x&patient.2=9")
    assert (list(outcome.problems), outcome.result.patient.log_ratios) == (["patient.1"], [])
