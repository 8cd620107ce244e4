import pytest

from bayescalc import parsing
from bayescalc.notes import BadValue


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
