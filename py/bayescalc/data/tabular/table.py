"""Rows from any source, sorted into data and what surrounds it."""

from collections.abc import Iterable, Sequence

from bayescalc.core.notes import BadValue
from bayescalc.data.tabular import footer, header
from bayescalc.data.tabular.block import Block, Row
from bayescalc.data.tabular.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from bayescalc.data.tabular.pattern import Pattern
from bayescalc.data.tabular.sheet import Sheet

_ENDING_ROWS = 200
_LONGEST_FOOTER = 30


class Table:
    """Starts from the file's opening rows, each with its line number, and takes the rest as they come."""

    def __init__(self, opening: Sequence[Row]) -> None:
        if any(len(cells) > MOST_COLUMNS for _, cells in opening):
            raise BadValue("file.too_many_cells")
        start, self._has_header = header.find([cells for _, cells in opening])
        self.width = len(opening[start][1])
        self.heading = opening[start][1] if self._has_header else [""] * self.width
        self._skipped = [(line, "blank" if header.is_blank(cells) else "title") for line, cells in opening[:start]]
        self._blocks: list[Block] = []
        self._size = 0
        self._overlong_lines: list[int] = []
        self._second_header_line = 0
        self._after_gap = False
        body = opening[start + self._has_header :]
        self._pattern = Pattern(self.heading, [cells for _, cells in body])
        self._units_row: Sequence[str] = ()
        if self._has_header and body and self._pattern.states_units(body[0][1]):
            self._skipped.append((body[0][0], "units"))
            self._units_row, body = body[0][1], body[1:]
        self.add_rows(body)

    def add_rows(self, rows: Iterable[Row]) -> None:
        kept, lines = [], []
        pattern = self._pattern
        for line, cells in rows:
            if header.is_blank(cells):
                self._skipped.append((line, "blank"))
                self._after_gap = True
                continue
            if pattern.repeats_header(cells):
                self._skipped.append((line, "repeated_header"))
                continue
            if not self._second_header_line and pattern.starts_another_table(cells, self._after_gap):
                self._second_header_line = line
            # A title may stand between the gap and another table.
            self._after_gap = self._after_gap and sum(map(bool, cells)) == 1
            if len(cells) < self.width and not self._second_header_line and pattern.is_shifted(cells):
                self._skipped.append((line, "misaligned"))
                continue
            if "".join(cells[self.width :]).strip():
                self._overlong_lines.append(line)
            kept.append(cells[: self.width])
            lines.append(line)
        self._require_room(len(kept))
        if kept:
            self._add(Block.of(kept, self.width, lines))
        if len(self._overlong_lines) > _LONGEST_FOOTER:
            self._require_one_shape()

    def add_if_all_data(self, block: Block) -> bool:
        """`block` has no blank row. It is not taken if its rows must be judged one by one."""
        if self._after_gap or self._pattern.may_hold_header(block):
            return False
        self._add(block)
        return True

    def _add(self, block: Block) -> None:
        self._require_room(len(block.lines))
        self._blocks.append(block)
        self._size += len(block.lines)

    def _require_room(self, rows: int) -> None:
        if self._size + rows > MOST_ROWS + _LONGEST_FOOTER or len(self._skipped) > 2 * MOST_ROWS:
            raise BadValue("file.too_many_rows", limit=MOST_ROWS)
        if (self._size + rows) * self.width > MOST_CELLS:
            raise BadValue("file.too_many_cells")

    def _require_one_shape(self) -> None:
        if 0 < self._second_header_line < self._blocks[-1].lines[-1]:
            raise BadValue("file.second_table", line=self._second_header_line)
        if self._overlong_lines:
            raise BadValue("file.row_too_long", line=self._overlong_lines[0])

    def sheet(self, *, comma_separated: bool = False) -> Sheet:
        if not self._size:
            raise BadValue("file.no_table")
        self._drop_footer()
        self._require_one_shape()
        if self._size > MOST_ROWS:
            raise BadValue("file.too_many_rows", limit=MOST_ROWS)
        unused = {place for place, text in enumerate(self.heading) if not text.strip()}
        for block in self._blocks:
            if unused:
                unused -= block.filled_columns()
        columns = {name: place for place, name in enumerate(header.names(self.heading)) if place not in unused}
        return Sheet(
            columns,
            self._blocks,
            sorted(self._skipped),
            has_header=self._has_header,
            comma_separated=comma_separated,
            units_row=self._units_row,
        )

    def _drop_footer(self) -> None:
        ending = [(block, index) for block in self._blocks[-2:] for index in range(len(block.lines))][-_ENDING_ROWS:]
        rows = [(int(block.lines[index]), block.row(index)) for block, index in ending]
        size = min(footer.size(rows, self._overlong_lines), _LONGEST_FOOTER)
        for (block, index), (line, _) in zip(ending[::-1][:size], reversed(rows), strict=False):
            if line in self._overlong_lines:
                self._overlong_lines.pop()
            self._skipped.append((line, "footer"))
            self._blocks[-1:] = [block.head(index)] if index else []
            self._size -= 1
