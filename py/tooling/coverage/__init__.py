"""`python build.py bench coverage [TOOL ...]`: how often each default interval and promise holds, by simulation.

A tool joins with a module of its own name here, which has a `STUDY`.
"""

import sys
from collections.abc import Sequence
from importlib import import_module

from bayescalc.tools import menu
from tooling.coverage.study import Study, tables


def study_of(tool: str) -> Study:
    study: Study = import_module(f"{__name__}.{tool.replace('-', '_')}").STUDY
    return study


def run(names: Sequence[str]) -> None:
    if unknown := set(names) - set(menu.NAMES):
        sys.exit(f"No such tool: {', '.join(unknown)}. Choose from: {', '.join(menu.NAMES)}.")
    for name in names or menu.NAMES:
        print(f"\n## `{name}`\n\n{tables(study_of(name))}", flush=True)
