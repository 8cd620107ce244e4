"""The invented data beside these tests, and what R and JAGS made of them."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).parent


def expected(subject):
    return json.loads((FOLDER / subject / "expected.json").read_text(encoding="utf-8"))


def text(subject, name):
    return (FOLDER / subject / f"synthetic_{name}.csv").read_text(encoding="utf-8")


def columns(subject, name):
    """Read without our own importer."""
    table = np.genfromtxt(text(subject, name).splitlines(), delimiter=",", names=True)
    return {column: table[column].copy() for column in table.dtype.names}


def within_monte_carlo_error(theirs, draws):
    """Four standard errors of the difference, when our own value rests on that many independent draws."""
    return pytest.approx(theirs["value"], abs=4 * math.hypot(theirs["error"], theirs["spread"] / math.sqrt(draws)))


def assert_quantiles(estimates, theirs, draws):
    """The median and both limits of every estimate that JAGS has."""
    for name, quantiles in theirs.items():
        ours = estimates[name].value, *estimates[name].interval
        assert ours == tuple(within_monte_carlo_error(each, draws) for each in quantiles), name
