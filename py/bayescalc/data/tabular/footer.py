"""Where the table ends."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise

from bayescalc.data.tabular import cell, totals
from bayescalc.data.tabular.block import Row
from bayescalc.data.tabular.spelling import fold, folded_words


def size(ending: Sequence[Row], overlong_lines: Container[int]) -> int:
    """How many of the last rows are totals or remarks."""
    first_cells = Counter(fold(_filled(cells)[0]) for _, cells in ending)
    found = 0
    for (line, cells), (line_above, above) in pairwise(reversed(ending)):
        first, *rest = _filled(cells)
        # What recurs is a label, as in Bassa, Media, Alta.
        if cell.result(first) or first_cells[fold(first)] > 1:
            break
        stands_apart = found > 0 or line > line_above + 1 or len(rest) + 1 < len(_filled(above))
        if not (
            _is_summary(first, stands_apart or _is_summary(_filled(above)[0], True))
            or _is_remark(first, rest, line in overlong_lines)
        ):
            break
        found += 1
    return found


def _filled(cells: Sequence[str]) -> list[str]:
    return [text for text in map(str.strip, cells) if text] or [""]


def _is_summary(first: str, stands_apart: bool) -> bool:
    """Max and DS may also be patients."""
    return totals.is_named_total(first) or (
        stands_apart and totals.stem(first) in folded_words("input.statistic_words")
    )


def _is_remark(first: str, rest: Sequence[str], overlong: bool) -> bool:
    if first.endswith(":") and len(rest) == 1 and not overlong:
        return True
    if any(map(cell.result, rest)):
        return False
    return bool(re.search(r"[ :]|^[-#*=_(]", first)) and (overlong or not rest or ": " in first)
