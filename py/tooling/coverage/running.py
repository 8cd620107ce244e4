"""Giving simulated data to a tool as a user would: as a file and settings."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayescalc.core.case import Case
from bayescalc.core.upload import Upload
from bayescalc.data import synthetic
from bayescalc.tools import menu


def solved(
    tool: str, settings: Mapping[str, object], columns: Mapping[str, NDArray[Any]] | None = None
) -> tuple[Any, Any]:
    """Numbers keep six decimals, and NaN is an empty cell. Gives the inputs and the result, which is None if the tool
    refuses the data."""
    uploads = {}
    if columns:
        cells = ([_cell(value) for value in column.tolist()] for column in columns.values())
        uploads["data"] = Upload("simulated", synthetic.as_text(list(columns), zip(*cells, strict=True)))
    outcome = menu.load(tool).compute(Case(tool, {key: _cell(value) for key, value in settings.items()}), uploads)
    return outcome.inputs, outcome.result


def _cell(value: object) -> str:
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.6f}"
    return str(int(value) if isinstance(value, bool) else value)
