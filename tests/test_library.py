"""The library against the command line, whose numbers are checked elsewhere."""

import csv
import io
import json
import math
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import bayescalc
from bayescalc.__main__ import main
from bayescalc.tools import menu
from tooling.paths import ROOT

COUNTS = {"tp": 26, "fp": 11, "fn": 14, "tn": 75}
# 12 of the 16 pairs are in order. A cell such as 1.250 would be asked about in a file.
COLUMNS = {"Na, serum": [1.25, 2.125, 3.5, 6.0, 2.5, 4.0, 5.0, 7.125, None], "HF": [0, 0, 0, 0, 1, 1, 1, 1, 1]}


def test_every_tool_has_its_function():
    assert {name.replace("-", "_") for name in menu.NAMES} | {"replay"} == set(bayescalc.__all__)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("table tp=26 fp=11 fn=0 tn=75 level=90", {**COUNTS, "fn": np.int64(0), "level": 0.9}),
        (
            "bedside pretest=0.7 sensitivity=96 specificity=40",
            {"pretest": 0.007, "sensitivity": 0.96, "specificity": 0.4},
        ),
        (
            "roc data=synthetic marker=marker_A prevalence=2 bands=20;50",
            {"data": "synthetic", "marker": "marker A", "prevalence": 0.02, "bands": [20, 50]},
        ),
        (
            "compare data=synthetic markers=marker_A,marker_B",
            {"data": "synthetic", "markers": ["marker A", "marker B"]},
        ),
    ],
)
def test_it_gives_the_commands_json(capsys, command, arguments):
    words = [word.replace("marker_", "marker ") for word in command.split()]
    outcome = {"outcome": "status"} if "data" in arguments else {}
    assert main([*words, *(f"{key}={name}" for key, name in outcome.items()), "--json"]) == 0
    assert getattr(bayescalc, words[0])(**arguments, **outcome).to_dict() == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame, lambda c: pd.DataFrame(c).convert_dtypes(), "path"])
def test_data_of_every_kind_gives_the_same_area(tmp_path, kind):
    text = io.StringIO()
    csv.writer(text).writerows([list(COLUMNS), *zip(*COLUMNS.values(), strict=True)])
    (tmp_path / "rows.csv").write_text(text.getvalue())
    data = tmp_path / "rows.csv" if kind == "path" else kind(COLUMNS)
    result = bayescalc.roc(data, marker="Na, serum", outcome="HF", diseased=1)
    assert (result.auc.value, result.n_diseased, result.left_out[0].count) == (12 / 16, 4, 1)


def test_values_are_pythons_own():
    result = bayescalc.table(**{**COUNTS, "fp": 0})
    assert (type(result.sensitivity.low), result.sensitivity.value, result.lr_positive.value) == (float, 0.65, math.inf)
    assert result.to_dict()["result"]["lr_positive"]["value"] == "inf"


@pytest.mark.parametrize(
    ("tool", "arguments", "error", "message"),
    [
        ("table", {**COUNTS, "levle": 90}, TypeError, "levle: .* Is it level"),
        ("table", {**COUNTS, "tp": -1}, ValueError, "^tp: "),
        ("table", {**COUNTS, "tp": [1, 2]}, TypeError, "^tp: "),
        ("table", {"tp": 1, "fp": 1, "fn": 1}, ValueError, "^tn: "),
        ("bedside", {"pretest": 15, "lr_positive": 2}, ValueError, "^pretest: .*0 to 1"),
        ("bedside", {"pretest": math.nan, "lr_positive": 2}, ValueError, "^pretest: "),
        ("roc", {"data": COLUMNS, "marker": "K"}, ValueError, "^marker: "),
        ("roc", {"data": [1, 2]}, TypeError, "^data: "),
        ("roc", {"data": {"x": [1, 2], "y": [1]}}, ValueError, "^data: "),
        ("roc", {"data": {"x": pd.Series([1, 2], [1, 0]), "y": pd.Series([0, 1])}}, ValueError, "^data: .*indexes"),
        ("roc", {"data": pl.LazyFrame(COLUMNS)}, TypeError, "^data: "),
        ("bedside", {"pretest": 0.2, "lr_positive": 4, "given": "ratios", "tp": 3}, ValueError, "^tp: .*no effect"),
        ("compare", {"data": COLUMNS, **{f"{cell}{n}": 9 for cell in COUNTS for n in "12"}}, ValueError, "^data: "),
        ("model", {"data": COLUMNS, "predictors": "Na, serum", "training": 1}, ValueError, "^training: "),
        ("roc", {}, ValueError, "^data: "),
    ],
)
def test_a_wrong_argument_is_named(tool, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(bayescalc, tool)(**arguments)


def test_a_result_prints_short_shows_itself_and_pickles():
    result = bayescalc.roc({"<img>": COLUMNS["Na, serum"], "HF": COLUMNS["HF"]}, lang="it")
    shown, copy = result._repr_html_(), pickle.loads(pickle.dumps(result))
    assert (len(repr(result)) < 320, type(shown)) == (True, str)
    assert ("<svg" in shown, "<table" in shown, "Sensibilità" in shown, "<img" in shown) == (True, True, True, False)
    assert (copy.to_dict(), copy._repr_html_(), repr(copy)) == (result.to_dict(), shown, repr(result))


def test_a_table_needs_neither_numpy_nor_a_data_frame():
    code = "import sys; sys.modules.update(numpy=None, pandas=None, polars=None); import bayescalc"
    code += "; print(bayescalc.table(tp=26, fp=11, fn=14, tn=75).sensitivity.value)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True) == "0.65\n"


@pytest.mark.parametrize(
    "column",
    [
        lambda v: np.array(v, "float32"),
        lambda v: pd.Series(v, dtype="Float32"),
        lambda v: pl.Series(v, dtype=pl.Float32),
    ],
)
def test_32_bit_values_fall_on_the_side_of_a_cut_off_that_they_are_written_on(column):
    rows = {"x": column([0.1, 0.3, 0.5, 0.6, 0.7, 0.7, 0.7, 0.9]), "y": [0] * 4 + [1] * 4}
    assert bayescalc.roc(rows, marker="x", cutoff=0.7).at_chosen.sensitivity.value == 1


@pytest.mark.parametrize("convert", [pd.to_timedelta, pd.to_datetime, lambda days, unit: np.array(days, "m8[ns]")])
def test_times_are_never_read_as_nanoseconds(convert):
    rows = {"stay": convert([1, 2, 3, 4, 5, 6, None, None], unit="D"), "y": [0] * 3 + [1] * 5}
    try:
        result = bayescalc.roc(rows, marker="stay")
    except ValueError as error:
        found = str(error).partition(":")[0]
    else:
        found = result.auc.value, result.n_diseased
    assert found in ("marker", (1, 3))


def test_a_categorical_of_numbers_is_a_category_and_a_lone_value_is_explained():
    rows = pd.DataFrame({"k": pd.Categorical([1, 2, 3] * 20), "x": range(60), "y": [0, 1, 1, 0, 1] * 12})
    result = bayescalc.model(
        rows, outcome="y", predictors=["k", "x"], reference={"k": 2}, patient={"k": 1}, replicates=50
    )
    assert list(result.odds_ratios) == ["k=1", "k=3", "x"]
    assert (result.probability, any(each.endswith(": x.") for each in result.warnings)) == (None, True)
