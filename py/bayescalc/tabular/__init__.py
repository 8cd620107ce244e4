"""Bytes or pasted text to typed columns, with an account of what was left out."""

from bayescalc.tabular.labels import Labels
from bayescalc.tabular.limits import LARGEST_FILE, MOST_ROWS
from bayescalc.tabular.numbers import DecimalMark, Numbers
from bayescalc.tabular.reading import read
from bayescalc.tabular.sheet import Sheet
from bayescalc.tabular.spelling import fold

__all__ = ["LARGEST_FILE", "MOST_ROWS", "DecimalMark", "Labels", "Numbers", "Sheet", "fold", "read"]
