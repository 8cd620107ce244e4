"""Bytes or pasted text to typed columns, with an account of what was left out."""

from bayescalc.data.tabular.labels import Labels
from bayescalc.data.tabular.limits import LARGEST_FILE, MOST_ROWS
from bayescalc.data.tabular.numbers import DecimalMark, Numbers
from bayescalc.data.tabular.reading import read
from bayescalc.data.tabular.sheet import Sheet
from bayescalc.data.tabular.spelling import fold

__all__ = ["LARGEST_FILE", "MOST_ROWS", "DecimalMark", "Labels", "Numbers", "Sheet", "fold", "read"]
