"""Values computed independently with R, kept beside the checkout in ../shared/reference."""

import json
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[1]
FOLDER = ROOT.parent / "shared" / "reference"


def load(name):
    return json.loads(path(name).read_text(encoding="utf-8"))


def close_to(expected):
    """The references' own tolerance. None is undefined and "inf" is infinite."""
    if expected is None:
        return None
    numbers = tuple(map(float, expected)) if isinstance(expected, list | tuple) else float(expected)
    return pytest.approx(numbers, rel=1e-7, abs=1e-10)


def path(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"the R reference values are not beside this checkout (../shared/reference/{name})")
    return FOLDER / name


def columns(name):
    """A CSV file's numeric columns, read without our own importer."""
    table = np.genfromtxt(path(name), delimiter=",", names=True, deletechars="")
    return {column: table[column] for column in table.dtype.names}
