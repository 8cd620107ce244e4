import random

import pytest

from bayescalc.core.case import Address


def test_the_documented_address():
    address = Address.parse("#/table?tp=26&fp=11&fn=14&tn=75&lang=it")
    assert address == Address("table", {"tp": "26", "fp": "11", "fn": "14", "tn": "75"}, "it")


@pytest.mark.parametrize("values", [None, {}])
def test_the_example_and_an_emptied_form_stay_distinct(values):
    assert Address.parse(str(Address("table", values, "it"))).values == values


def test_any_text_survives_the_address():
    rng = random.Random(1)
    for _ in range(300):
        text = "".join(rng.choices("a1 &=#?%+/,;'\"<>è€\n😀", k=rng.randint(1, 12)))
        address = Address("table", {"condition": text})
        assert Address.parse(str(address)) == address
