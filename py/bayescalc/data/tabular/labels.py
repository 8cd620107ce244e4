"""A column as categories."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from bayescalc.data.tabular.block import END, shown, split
from bayescalc.data.tabular.spelling import fold, missing_markers


@dataclass(frozen=True, eq=False)
class Labels:
    """`codes` index `names` and `counts`, and are -1 where the cell is empty or marked as missing."""

    codes: NDArray[np.int32]
    names: tuple[str, ...]
    counts: NDArray[np.intp]

    def find(self, text: str) -> int | None:
        key = fold(text)
        return self._keys.index(key) if key in self._keys else None

    def shared(self, among: NDArray[np.bool_]) -> NDArray[np.int32]:
        """The codes, with -1 also for a label that only one of these rows has. That is a cell, perhaps a name, and
        no category."""
        counts = np.bincount(self.codes[among] + 1, minlength=len(self.names) + 1)
        return np.where(counts[self.codes + 1] > 1, self.codes, -1).astype(np.int32)

    @cached_property
    def _keys(self) -> list[str]:
        return fold(END.join(self.names)).split(END) if self.names else []


def parse(parts: Iterable[str]) -> Labels:
    """`parts` are stretches of the column, each cell closed by END."""
    first_row_of = dict.fromkeys(missing_markers(), -1)
    names: list[str] = []
    first_rows = []
    start = 0
    for part in parts:
        keys = split(fold(part))
        rows: NDArray[np.int32] = np.fromiter(map(first_row_of.setdefault, keys, count(start)), np.int32, len(keys))
        new = np.flatnonzero(rows == np.arange(start, start + len(keys))).tolist()
        if new:
            names += map(str.strip, map(split(shown(part)).__getitem__, new))
        first_rows.append(rows)
        start += len(keys)
    first_row = np.concatenate(first_rows)
    code_of_row = np.cumsum(first_row == np.arange(start)) - 1
    codes = np.where(first_row < 0, -1, code_of_row[first_row]).astype(np.int32)
    return Labels(codes, tuple(names), np.bincount(codes[codes >= 0], minlength=len(names)))
