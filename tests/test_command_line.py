import json
import os
import shutil
import subprocess
import sys

import pytest

from bayescalc.__main__ import main
from tooling.paths import ROOT

BNP = ["table", "tp=26", "fp=11", "fn=14", "tn=75"]


def test_json_is_unrounded_with_inf_and_null(capsys):
    assert main(["table", "tp=18", "fp=0", "--json", "fn=2", "tn=30", "method=exact"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert list(document) == ["tool", "inputs", "result", "notes"]
    assert document["inputs"] == {"tp": 18, "fp": 0, "fn": 2, "tn": 30, "level": 95, "method": "exact"}
    assert document["result"]["npv"]["value"] == 30 / 32
    assert document["result"]["lr_positive"] == {"value": "inf", "low": None, "high": None, "method": "log"}
    assert {"quantity": "lr_positive"} in [note["parameters"] for note in document["notes"]]


def test_the_report_in_italian(capsys):
    assert main([*BNP, "--lang", "it"]) == 0
    assert "65,0% (49,5–77,9%)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        (BNP[:-1], "tn"),
        ([*BNP[:-1], "tn=-3"], "tn"),
        ([*BNP, "level=80"], "level"),
        ([*BNP, "metod=exact"], "metod"),
        ([*BNP, "tp=1"], "tp"),
        ([*BNP, "exact"], "exact"),
    ],
)
def test_bad_input_names_its_field(capsys, arguments, field):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.split(":")[0]) == ("", field)


def test_an_argument_that_the_terminal_could_not_decode_is_named(capsys):
    assert main([*BNP, "S\udcec=1"]) == 2
    assert capsys.readouterr().err.startswith("S\\udcec: ")


def test_the_table_runs_with_numpy_blocked():
    script = "import sys; sys.modules['numpy'] = None; from bayescalc.__main__ import main; sys.exit(main())"
    assert subprocess.run([sys.executable, "-c", script, *BNP], cwd=ROOT / "py", capture_output=True).returncode == 0


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(tmp_path, origin):
    def run(*command, **options):
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", **options).stdout

    def pip(*arguments):
        run(sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation", "--no-index")

    if origin == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        source = next(tmp_path.glob("*.whl"))
    elif shutil.which("git") and (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    pip("install", source, "--target", tmp_path / "site")
    command = shutil.which("bayescalc", path=tmp_path / "site" / "bin")
    variables = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    assert "Sensibilità" in run(command, *BNP, "--lang", "it", cwd=tmp_path, env=variables)
