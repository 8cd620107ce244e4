"""Every tool, in the menu's order. Each is imported on first use, so that the page opens without the others."""

from collections.abc import Callable
from dataclasses import dataclass

from bayescalc.tools.contract import AnyTool


@dataclass(frozen=True)
class Entry:
    """`packages` are the wheels that the page must install before it loads the tool."""

    load: Callable[[], AnyTool]
    packages: tuple[str, ...] = ()


def _table() -> AnyTool:
    from bayescalc.tools.table.tool import TOOL

    return TOOL


def _bedside() -> AnyTool:
    from bayescalc.tools.bedside.tool import TOOL

    return TOOL


def _roc() -> AnyTool:
    from bayescalc.tools.roc.tool import TOOL

    return TOOL


def _compare() -> AnyTool:
    from bayescalc.tools.compare.tool import TOOL

    return TOOL


def _model() -> AnyTool:
    from bayescalc.tools.model.tool import TOOL

    return TOOL


def _sequential() -> AnyTool:
    from bayescalc.tools.sequential.tool import TOOL

    return TOOL


def _meta() -> AnyTool:
    from bayescalc.tools.meta.tool import TOOL

    return TOOL


def _paired_meta() -> AnyTool:
    from bayescalc.tools.paired_meta.tool import TOOL

    return TOOL


MENU = {
    "table": Entry(_table),
    "bedside": Entry(_bedside),
    "roc": Entry(_roc, ("numpy",)),
    "compare": Entry(_compare, ("numpy",)),
    "model": Entry(_model, ("numpy",)),
    "sequential": Entry(_sequential, ("numpy",)),
    "meta": Entry(_meta, ("numpy",)),
    "paired-meta": Entry(_paired_meta, ("numpy",)),
}
NAMES = tuple(MENU)
OPENING = NAMES[0]


def load(name: str) -> AnyTool:
    return MENU[name].load()
