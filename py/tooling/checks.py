"""What `python build.py test` runs."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from tooling import browser
from tooling.paths import ROOT

_LINTERS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "."],
    ["mypy"],
    ["mypy", "--platform=win32", "--cache-dir=.cache/mypy-win32"],
    ["lint-imports"],
)


def run_all(pytest_arguments: Sequence[str]) -> int:
    variables = {**os.environ, "PYTHONPATH": str(ROOT / "py"), "BAYESCALC_CHROMIUM": browser.chromium()}
    commands = [*([] if pytest_arguments else _LINTERS), ["pytest", *pytest_arguments]]
    failed = []
    for name, *arguments in commands:
        command = [str(Path(sys.executable).with_name(name)), *arguments]
        if subprocess.run(command, cwd=ROOT, env=variables).returncode:
            failed.append(" ".join([name, *arguments]))
    if failed:
        print(f"Failed: {'; '.join(failed)}")
    return 1 if failed else 0
