"""The mathematics tests again, on the WebAssembly interpreter and the packages that users get."""

import re
import subprocess
from pathlib import Path

import pytest

from tests import reference
from tooling import runtime
from tooling.paths import ROOT

SCRIPT = """
import glob, sys
sys.path += [*glob.glob("/stage/*.whl"), "/stage/built-in", "/native"]
import pytest
options = ["-q", "--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler", "--ignore-glob=/*scipy.py"]
options.append("--ignore-glob=/*posterior.py")
paths = ["stats", "against_r", "tabular", "tools/test_roc.py", "tools/test_model.py"]
assert pytest.main([*options, *(f"/checkout/tests/{path}" for path in paths)]) == 0
"""


def test_the_mathematics_inside_pyodide(tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)
    mounts = {"/checkout": ROOT, "/stage": runtime.STAGE, "/native": Path(pytest.__file__).parents[1]}
    if reference.FOLDER.exists():
        mounts["/shared"] = reference.FOLDER.parent
    run = subprocess.run(runtime.in_pyodide(tmp_path / "run.py", mounts), capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) >= 15
    assert "skipped" not in run.stdout or not reference.FOLDER.exists()
