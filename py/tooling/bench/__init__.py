"""`python build.py bench [GROUP ...]`: each figure beside its peer, measured in the same run."""

import sys
from collections.abc import Sequence
from importlib import import_module

GROUPS = ("startup", "keystroke", "tools", "roc", "model", "sequential", "meta", "paired-meta")


def run(groups: Sequence[str]) -> None:
    if groups and groups[0] == "coverage":
        import_module("tooling.coverage").run(groups[1:])
        return
    if unknown := set(groups) - set(GROUPS):
        sys.exit(f"No such group: {', '.join(unknown)}. Choose from: {', '.join(GROUPS)}; or coverage, alone.")
    for group in groups or GROUPS:
        print(f"\n{group}", flush=True)
        import_module(f"{__name__}.{group.replace('-', '_')}").run()
