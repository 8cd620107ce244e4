"""Whether 1.250 is a little over one or over a thousand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bayescalc.data.tabular.numbers import DecimalMark, Readings

_LARGEST_EXACT_COUNT = 2**53
_OTHER: dict[DecimalMark, DecimalMark] = {"point": "comma", "comma": "point"}


def decimal_mark(
    column: Readings, comma_separated: bool, marks_in_file: Callable[[], set[DecimalMark]]
) -> DecimalMark | None:
    """For a column that has ambiguous cells and proves at most one mark; None if the user must say."""
    ambiguous, proven = column.ambiguous, column.proven_marks
    has_point = np.abs(column.with_point[ambiguous]) < np.abs(column.with_comma[ambiguous])
    if has_point.any() != has_point.all():
        return proven.pop() if proven else None
    written: DecimalMark = "point" if has_point[0] else "comma"
    small, large = column.values(written)[ambiguous], column.values(_OTHER[written])[ambiguous]
    unmarked = column.with_point[(column.with_point == column.with_comma) & (column.bounds == 0)]
    # A program that writes 980 without decimals would write 1.25, not 1.250.
    keeps_zeros = len(unmarked) > 0 and bool((large % 10 == 0).any())

    if proven:
        mark = proven.pop()
        proofs = column.values(mark)[np.isnan(column.with_point) != np.isnan(column.with_comma)]
        # A few cells typed by another hand must not rescale the many, against the look of the rest.
        if mark == written:
            doubtful = keeps_zeros and (unmarked >= 100).sum() > len(proofs)
        else:
            doubtful = not (unmarked >= 100).any() and not (proofs >= 100).any()
        return None if doubtful and 3 * len(proofs) <= len(small) else mark

    if len(unmarked):
        # A limit of the measuring range lies beyond the measured values.
        bounds, middle = column.bounds[ambiguous], np.median(unmarked)
        if (bounds > 0).all() and small.max() < middle and unmarked.max() <= large.min():
            return _OTHER[written]
        if (bounds < 0).all() and small.max() <= unmarked.min() and middle < large.min():
            return written
    if comma_separated and written == "point" and not keeps_zeros:
        return written
    return written if not len(unmarked) and marks_in_file() == {written} else None


def whole_counts(column: Readings) -> NDArray[np.float64] | None:
    """None if every cell is like 12.000, which may be a count shown with three decimals."""
    values = np.fmax(column.with_point, column.with_comma)
    smaller = np.fmin(column.with_point, column.with_comma)
    present, ambiguous, proven = ~np.isnan(values), column.ambiguous, column.proven_marks
    if ambiguous.any() and (smaller[present] % 1 == 0).all():
        if len(proven) == 1:
            values = column.values(proven.pop())
        elif proven or ambiguous.sum() == present.sum() > 1:
            return None
    is_count = (values >= 0) & (values <= _LARGEST_EXACT_COUNT) & (values == np.floor(values)) & (column.bounds == 0)
    if any(column.units):
        is_count &= ~column.flagged
    return np.where(is_count, values, np.nan)
