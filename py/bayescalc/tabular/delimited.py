"""CSV, TSV and pasted text. Regular stretches are split by NumPy, the rest by the csv module."""

import csv
from collections.abc import Iterator
from itertools import islice

import numpy as np

from bayescalc.notes import BadValue
from bayescalc.stats.job import Job
from bayescalc.tabular import separator
from bayescalc.tabular.block import END, Block
from bayescalc.tabular.header import OPENING_ROWS
from bayescalc.tabular.sheet import Sheet
from bayescalc.tabular.table import Row, Table

_STRETCH = 2**17
_NEWLINE, _QUOTE, _SPACE = b'\n" '


def read(text: bytes) -> Job[Sheet]:
    """`text` is UTF-8."""
    text = text.rstrip(b"\0\x1a")
    if b"\0" in text or b"\1" in text or text[:200].lstrip().startswith((b"%PDF", b"<?xml", b"<!", b"<html", b"{")):
        raise BadValue("file.unknown_format")
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    mark = separator.find(text[:_STRETCH].decode(errors="ignore"))
    cursor = _Cursor(text, mark)
    table = Table(list(islice(cursor.rows(len(text)), OPENING_ROWS)))
    while cursor.position < len(text):
        yield cursor.position / len(text)
        end = text.find(b"\n", cursor.position + _STRETCH) + 1 or len(text)
        if block := _regular_block(text[cursor.position : end], mark, table, cursor.line):
            table.add_block(block)
            cursor.position, cursor.line = end, cursor.line + len(block.lines)
        else:
            table.add_rows(cursor.rows(end))
    return table.sheet(comma_separated=mark == ",")


class _Cursor:
    def __init__(self, text: bytes, mark: str) -> None:
        self._text, self._mark = text, mark
        self.position, self.line = 0, 1
        self._exhausted = False

    def _lines(self) -> Iterator[str]:
        while (start := self.position) < len(self._text):
            self.position = self._text.find(b"\n", start) + 1 or len(self._text)
            self.line += 1
            yield self._text[start : self.position].decode()
        self._exhausted = True

    def rows(self, end: int) -> Iterator[Row]:
        """The rows that start before `end`."""
        reader = csv.reader(self._lines(), delimiter=self._mark, skipinitialspace=True)
        while self.position < end:
            line, start = self.line, self.position
            try:
                cells = next(reader)
                if self._exhausted or (self.line > line + 1 and self._swallowed_rows(start, cells)):
                    raise BadValue("file.open_quote", line=line)
            except csv.Error:
                if self.line > line + 1:
                    raise BadValue("file.open_quote", line=line) from None
                raise BadValue("file.cell_too_long", line=line) from None
            yield line, cells

    def _swallowed_rows(self, start: int, cells: list[str]) -> bool:
        """Two stray quotes make one cell of all the rows between them."""
        lines = self._text[start : self.position].decode().removesuffix("\n").split("\n")
        return len(cells) > 1 and all(line.count(self._mark) >= len(cells) - 1 for line in lines)


def _regular_block(text: bytes, mark: str, table: Table, first_line: int) -> Block | None:
    """None unless each line is one row of data, of the table's width."""
    if not text.endswith(b"\n"):
        text += b"\n"
    characters = np.frombuffer(text, np.uint8)
    is_newline = characters == _NEWLINE
    is_end = is_newline | (characters == ord(mark))
    if b'"' in text:
        is_quote = characters == _QUOTE
        quotes = np.flatnonzero(is_quote)
        is_end &= ~np.logical_xor.accumulate(is_quote)
        if len(quotes) % 2 or not (is_end[quotes[::2] - 1].all() and is_end[quotes[1::2] + 1].all()):
            return None
    ends, newlines = np.flatnonzero(is_end), np.flatnonzero(is_newline)
    if not np.array_equal(ends[table.width - 1 :: table.width], newlines):
        return None
    is_content = ~is_end & (characters > _SPACE) & (characters < 128) & (characters != _QUOTE)
    if not np.logical_or.reduceat(is_content, np.concatenate(([0], newlines[:-1] + 1))).all():
        return None
    cells = (characters * ~is_end).tobytes().replace(b'"', b"")
    names = END.join(table.heading).strip(END).encode().lower().replace(b" ", b"")
    if names and names in cells.lower().replace(b" ", b""):
        return None
    return Block(cells, table.width, np.arange(first_line, first_line + len(newlines), dtype=np.int32))
