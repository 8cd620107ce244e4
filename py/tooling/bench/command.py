"""The command line, from launch to exit, beside a Python that does nothing."""

import os
import subprocess
import sys
import time
from statistics import median

from tooling.bench.harness import show
from tooling.paths import ROOT

_COMMANDS = (
    "table tp=113 fp=41 fn=19 tn=327",
    "table tp=912345678 fp=87654321 fn=123456789 tn=998877665 method=exact",
    "bedside pretest=15 sensitivity=91 specificity=73 n_diseased=120 n_non_diseased=340",
)


def seconds(*arguments: str, repeats: int = 7) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], env=variables, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    variables = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    return median(once() for _ in range(repeats))


def run() -> None:
    bare = seconds("-c", "pass")
    for command in _COMMANDS:
        show(command[:58], f"{seconds('-m', 'bayescalc', *command.split()):.3f} s; bare Python {bare:.3f} s")
