"""Rows from any source, sorted into data and what surrounds it."""

import re
from collections.abc import Iterable, Sequence

from bayescalc.notes import BadValue
from bayescalc.tabular import cell, header
from bayescalc.tabular.block import Block, split
from bayescalc.tabular.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from bayescalc.tabular.sheet import Sheet
from bayescalc.tabular.spelling import fold, folded_words

Row = tuple[int, list[str]]
_LONGEST_FOOTER = 30


class Table:
    """Starts from the file's opening rows, each with its line number, and takes the rest as they come."""

    def __init__(self, opening: Sequence[Row]) -> None:
        if any(len(cells) > MOST_COLUMNS for _, cells in opening):
            raise BadValue("file.too_many_cells")
        start, self._has_header = header.find([cells for _, cells in opening])
        self.width = len(opening[start][1])
        self.heading = opening[start][1] if self._has_header else [""] * self.width
        self._heading_key = header.key(self.heading)
        self._first_named = next((place for place, text in enumerate(self.heading) if text.strip()), 0)
        self._skipped = [(line, "title" if "".join(cells).strip() else "blank") for line, cells in opening[:start]]
        self._blocks: list[Block] = []
        self._size = 0
        self._overlong_lines: list[int] = []
        self.add_rows(opening[start + self._has_header :])

    def add_rows(self, rows: Iterable[Row]) -> None:
        kept, lines = [], []
        place, first_name = self._first_named, self.heading[self._first_named].strip().casefold()
        for line, cells in rows:
            if not "".join(cells).strip():
                self._skipped.append((line, "blank"))
            elif (
                len(cells) > place
                and cells[place].strip("\ufeff ").casefold() == first_name
                and header.key(cells) == self._heading_key
            ):
                self._skipped.append((line, "repeated_header"))
            else:
                if len(cells) > self.width:
                    if "".join(cells[self.width :]).strip():
                        self._overlong_lines.append(line)
                    cells = cells[: self.width]
                kept.append(cells)
                lines.append(line)
        if len(self._overlong_lines) > _LONGEST_FOOTER:
            raise BadValue("file.row_too_long", line=self._overlong_lines[0])
        self._require_room(len(kept))
        if kept:
            self.add_block(Block.of(kept, self.width, lines))

    def add_block(self, block: Block) -> None:
        """For rows known to be data."""
        self._require_room(len(block.lines))
        self._blocks.append(block)
        self._size += len(block.lines)

    def _require_room(self, rows: int) -> None:
        if self._size + rows > MOST_ROWS + _LONGEST_FOOTER or len(self._skipped) > 2 * MOST_ROWS:
            raise BadValue("file.too_many_rows", limit=MOST_ROWS)
        if (self._size + rows) * self.width > MOST_CELLS:
            raise BadValue("file.too_many_cells")

    def sheet(self, *, comma_separated: bool = False) -> Sheet:
        self._drop_footer()
        if self._overlong_lines:
            raise BadValue("file.row_too_long", line=self._overlong_lines[0])
        if self._size > MOST_ROWS:
            raise BadValue("file.too_many_rows", limit=MOST_ROWS)
        if not self._size:
            raise BadValue("file.no_table")
        unused = {place for place, text in enumerate(self.heading) if not text.strip()}
        for block in self._blocks:
            if unused:
                unused -= block.filled_columns()
        columns = {name: place for place, name in enumerate(header.names(self.heading)) if place not in unused}
        return Sheet(
            columns, self._blocks, sorted(self._skipped), has_header=self._has_header, comma_separated=comma_separated
        )

    def _drop_footer(self) -> None:
        for _ in range(_LONGEST_FOOTER):
            if self._size < 2:
                return
            block = self._blocks[-1]
            last, line = len(block.lines) - 1, int(block.lines[-1])
            overlong = line in self._overlong_lines
            if not self._is_footer(block.row(last), overlong):
                return
            if overlong:
                self._overlong_lines.pop()
            self._skipped.append((line, "footer"))
            self._blocks[-1:] = [block.head(last)] if last else []
            self._size -= 1

    def _is_footer(self, cells: list[str], overlong: bool) -> bool:
        (place, first), *rest = [(place, text.strip()) for place, text in enumerate(cells) if text.strip()] or [(0, "")]
        if cell.result(first):
            return False
        above = split(fold("".join(block.column(place) for block in self._blocks[-2:])))
        if above.count(fold(first)) > 1:
            return False
        if fold(first).rstrip(":") in folded_words("input.summary_words"):
            return True
        if any(cell.result(text) for _, text in rest):
            return not overlong and len(rest) == 1 and first.endswith(":")
        is_prose = bool(re.search(r"[ :]|^[-#*=_(]", first))
        return is_prose and (overlong or not rest or (first.endswith(":") and len(rest) == 1))
