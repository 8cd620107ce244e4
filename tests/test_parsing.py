import pytest

from bayescalc.core import parsing
from bayescalc.core.notes import BadValue


@pytest.mark.parametrize(
    ("text", "number"),
    [("0", 0), ("007", 7), ("1,250", 1250), ("1.250", 1250), ("1 000", 1000), ("1.000.000.000", 10**9)],
)
def test_counts(text, number):
    assert parsing.count(text) == number


@pytest.mark.parametrize(
    "text", ["nan", "inf", "1_0", "12.5", "12,50", "-3", "1e3", "²", "1.000,000", "0.125", "1 2", "1.", "9" * 13]
)
def test_what_is_no_count(text):
    with pytest.raises(BadValue):
        parsing.count(text)


def test_a_count_with_two_whole_readings_is_asked_about():
    with pytest.raises(BadValue) as raised:
        parsing.count("12.000")
    assert raised.value.note.parameters == {"small": "12", "large": "12000"}


@pytest.mark.parametrize(
    ("text", "probability"),
    [
        ("15", 0.15),
        ("0,5", 0.005),
        ("15 %", 0.15),
        ("1 in 5000", 1 / 5000),
        ("1 su 5.000", 1 / 5000),
        ("1 IN 1,000,000", 1e-6),
        ("1 su 1 000 000", 1e-6),
        ("3/200", 0.015),
        ("1 in 2,5", 0.4),
        ("1:4", 0.2),
        ("3 to 1", 0.75),
        ("odds 0.25", 0.2),
        ("odds 1:4", 0.2),
    ],
)
def test_probabilities(text, probability):
    assert parsing.probability(text) == pytest.approx(probability, rel=1e-15)


@pytest.mark.parametrize(
    "text", ["101", "-1", "nan", "1 in", "5 in 2", "1 in 0", "0:0", "1 x 4", "1 5", "odds", "1 in 5%"]
)
def test_what_is_no_probability(text):
    with pytest.raises(BadValue):
        parsing.probability(text)


def test_a_ratio_takes_either_decimal_mark_and_asks_when_it_could_be_thousands():
    assert parsing.ratio("2,333") == parsing.ratio("2.333") == 2.333
    for text in ("1,000", "1.250"):
        with pytest.raises(BadValue, match="ambiguous"):
            parsing.ratio(text)
