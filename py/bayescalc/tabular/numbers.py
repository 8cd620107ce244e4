"""A column as numbers. Its own cells say which mark is the decimal one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from bayescalc.tabular import cell
from bayescalc.tabular.block import END, TRUE_POINT, split

DecimalMark = Literal["point", "comma"]
Mask = NDArray[np.bool_]

_POINT, _COMMA, _MINUS, _ZERO, _NINE = b".,-09"
_ODD = np.ones(256, np.bool_)
_ODD[list(f"0123456789.,-{END}{TRUE_POINT}".encode())] = False
_LARGEST_EXACT_COUNT = 2**53


@dataclass(frozen=True, eq=False)
class Numbers:
    """`values` is NaN where there is no number, and the limit itself where `bounds` is not 0.

    `bounds` is -1 for <, -2 for <=, 1 for >, 2 for >=. `blank` tells an empty or missing cell from unreadable
    text. `flagged` counts the cells read after dropping a flag or a unit.
    """

    values: NDArray[np.float64]
    bounds: NDArray[np.int8]
    blank: Mask
    flagged: int


@dataclass(frozen=True, eq=False)
class Readings:
    """Each cell read with either decimal mark. `units` has the first row of each, and "" for a bare number."""

    with_point: NDArray[np.float64]
    with_comma: NDArray[np.float64]
    bounds: NDArray[np.int8]
    blank: Mask
    flagged: Mask
    units: dict[str, int]

    @property
    def ambiguous(self) -> Mask:
        return (self.with_point < self.with_comma) | (self.with_point > self.with_comma)

    @property
    def proven_marks(self) -> set[DecimalMark]:
        no_point, no_comma = np.isnan(self.with_point), np.isnan(self.with_comma)
        proofs: dict[DecimalMark, Mask] = {"point": no_comma & ~no_point, "comma": no_point & ~no_comma}
        return {mark for mark, rows in proofs.items() if rows.any()}

    def values(self, mark: DecimalMark) -> NDArray[np.float64]:
        """A cell with only one possible reading keeps it."""
        chosen, other = (self.with_point, self.with_comma) if mark == "point" else (self.with_comma, self.with_point)
        return np.where(np.isnan(chosen), other, chosen)

    def numbers(self, values: NDArray[np.float64]) -> Numbers:
        present = ~np.isnan(values)
        # Adding zero turns -0.0 into 0.0.
        return Numbers(values + 0.0, self.bounds * present, self.blank, int((self.flagged & present).sum()))


def parse(parts: Iterable[str], size: int) -> Readings:
    """`parts` are stretches of the column, each cell closed by END."""
    blank, flagged = np.zeros((2, size), np.bool_)
    column = Readings(np.empty(size), np.empty(size), np.zeros(size, np.int8), blank, flagged, {})
    start = 0
    for part in parts:
        plain, with_point, with_comma = _plain_numbers(part)
        column.with_point[start : start + len(plain)] = with_point
        column.with_comma[start : start + len(plain)] = with_comma
        if plain.any():
            column.units.setdefault("", start + int(plain.argmax()))
        if not plain.all():
            others = np.flatnonzero(~plain)
            _read_one_by_one(column, others + start, list(map(split(part).__getitem__, others.tolist())))
        start += len(plain)
    return column


def _plain_numbers(part: str) -> tuple[Mask, NDArray[np.float64], NDArray[np.float64]]:
    """Which cells are just digits with at most a sign and one mark, and those cells' two readings."""
    text = part.encode().replace(b"\0 ", b"\0").replace(b" \0", b"\0")
    characters = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(characters == 0)
    starts = np.concatenate(([0], ends[:-1] + 1))
    signed = characters[starts] == _MINUS
    first, last = characters[starts + signed], characters[ends - 1]
    plain = (first >= _ZERO) & (first <= _NINE) & (last >= _ZERO) & (last <= _NINE) & (ends - starts < 40)

    places = np.flatnonzero((characters != 0) & ((characters < _ZERO) | (characters > _NINE)))
    found, owners = characters[places], np.searchsorted(ends, places)
    is_minus = found == _MINUS
    plain[owners[_ODD[found] | (is_minus & (places != starts[owners]))]] = False
    places, found, owners = places[~is_minus], found[~is_minus], owners[~is_minus]
    plain[owners[1:][owners[1:] == owners[:-1]]] = False

    texts = text.replace(b",", b".").replace(TRUE_POINT.encode(), b".").split(b"\0")
    texts.pop()
    for index in np.flatnonzero(~plain).tolist():
        texts[index] = b"nan"
    values: NDArray[np.float64] = np.fromiter(map(float, texts), np.float64, len(texts))

    may_group = (ends[owners] - places == 4) & (places - (starts + signed)[owners] <= 3) & (first[owners] != _ZERO)
    as_thousands = np.where(may_group, np.rint(values[owners] * 1000), np.nan)
    with_point, with_comma = values, values.copy()
    with_point[owners[found == _COMMA]] = as_thousands[found == _COMMA]
    with_comma[owners[found == _POINT]] = as_thousands[found == _POINT]
    return plain, with_point, with_comma


def _read_one_by_one(column: Readings, rows: NDArray[np.intp], texts: list[str]) -> None:
    distinct: dict[str, int] = {}
    codes = [distinct.setdefault(text, len(distinct)) for text in texts]
    first_rows = rows[np.unique(codes, return_index=True)[1]].tolist()
    table = []
    for text, row in zip(distinct, first_rows, strict=True):
        if result := cell.result(text):
            column.units.setdefault(result.unit, row)
            table.append((*result[:4], False))
        else:
            table.append((np.nan, np.nan, 0, False, cell.is_blank(text)))
    fields = column.with_point, column.with_comma, column.bounds, column.flagged, column.blank
    for field, values in zip(fields, np.array(table, np.float64)[codes].T, strict=True):
        field[rows] = values


def decimal_mark(
    column: Readings, comma_separated: bool, elsewhere: Callable[[], set[DecimalMark]]
) -> DecimalMark | None:
    """The mark for a column whose only marks are in cells like 1.250; None if the user must say."""
    ambiguous = column.ambiguous
    point_is_smaller = np.abs(column.with_point[ambiguous]) < np.abs(column.with_comma[ambiguous])
    if point_is_smaller.any() != point_is_smaller.all():
        return None
    written: DecimalMark = "point" if point_is_smaller[0] else "comma"
    other: DecimalMark = "comma" if written == "point" else "point"
    small, large = column.values(written)[ambiguous], column.values(other)[ambiguous]
    certain = column.with_point[(column.with_point == column.with_comma) & (column.bounds == 0)]
    bounds = column.bounds[ambiguous]

    # A limit of the measuring range lies beyond the measured values.
    if len(certain) and (bounds > 0).all() and small.max() < np.median(certain) and certain.max() <= large.min():
        return other
    if len(certain) and (bounds < 0).all() and small.max() <= certain.min() and np.median(certain) < large.min():
        return written
    # A program that writes 980 without decimals would write 1.25, not 1.250.
    if comma_separated and written == "point" and not (len(certain) and (large % 10 == 0).any()):
        return written
    return written if not len(certain) and elsewhere() == {written} else None


def whole_counts(column: Readings) -> NDArray[np.float64] | None:
    """None if every cell is like 12.000, which may be a count shown with three decimals."""
    values = np.fmax(column.with_point, column.with_comma)
    smaller = np.fmin(column.with_point, column.with_comma)
    ambiguous = column.ambiguous
    if ambiguous.any() and (smaller[ambiguous] % 1 == 0).all():
        if column.proven_marks and (smaller[~np.isnan(smaller)] % 1 == 0).all():
            if len(column.proven_marks) > 1:
                return None
            values = column.values(column.proven_marks.pop())
        elif ambiguous.sum() == (~np.isnan(values)).sum() > 1:
            return None
    is_count = (values >= 0) & (values <= _LARGEST_EXACT_COUNT) & (values == np.floor(values)) & (column.bounds == 0)
    return np.where(is_count, values, np.nan)
