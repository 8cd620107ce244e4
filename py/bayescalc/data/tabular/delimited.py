"""CSV, TSV and pasted text. Regular stretches are split by NumPy, the rest by the csv module."""

import csv
from collections.abc import Iterator
from itertools import islice

import numpy as np

from bayescalc.core.notes import BadValue
from bayescalc.data.tabular import separator
from bayescalc.data.tabular.block import Block, Row
from bayescalc.data.tabular.header import OPENING_ROWS
from bayescalc.data.tabular.sheet import Sheet
from bayescalc.data.tabular.table import Table
from bayescalc.stats.job import Job

_STRETCH = 2**17
_LONGEST_LINE = 2**20
_NEWLINE, _QUOTE = b'\n"'
_IS_ALPHANUMERIC = bytes(bytes([code]).isalnum() for code in range(256))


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
        block = _regular_block(text[cursor.position : end], mark, table.width, cursor.line)
        if block and table.add_if_all_data(block):
            cursor.position, cursor.line = end, cursor.line + len(block.lines)
        else:
            table.add_rows(cursor.rows(end))
    sheet = table.sheet(comma_separated=mark == ",")
    # A name above lines like 95,5 is one column with decimal commas.
    if mark == "," and table.width == 2 and not sheet.has_header and (sheet.lines[0] - 1, "title") in sheet.skipped:
        raise BadValue("file.no_table")
    return sheet


class _Cursor:
    def __init__(self, text: bytes, mark: str) -> None:
        self._text, self._mark = text, mark
        self.position, self.line = 0, 1
        self._exhausted = False

    def _lines(self) -> Iterator[str]:
        while (start := self.position) < len(self._text):
            self.position = self._text.find(b"\n", start) + 1 or len(self._text)
            if self.position - start > _LONGEST_LINE:
                raise BadValue("file.line_too_long", line=self.line)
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
                raise BadValue("file.line_too_long", line=line) from None
            yield line, cells

    def _swallowed_rows(self, start: int, cells: list[str]) -> bool:
        """Two stray quotes make one cell of all the rows between them."""
        lines = self._text[start : self.position].decode().removesuffix("\n").split("\n")
        return len(cells) > 1 and all(line.count(self._mark) >= len(cells) - 1 for line in lines)


def _regular_block(text: bytes, mark: str, width: int, first_line: int) -> Block | None:
    """None unless each line is one row of `width` cells, with a letter or a digit in it."""
    if len(text) > _LONGEST_LINE:
        return None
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
    if not np.array_equal(ends[width - 1 :: width], newlines):
        return None
    is_content = np.frombuffer(text.translate(_IS_ALPHANUMERIC), np.bool_)
    if not np.logical_or.reduceat(is_content, np.concatenate(([0], newlines[:-1] + 1))).all():
        return None
    cells = (characters * ~is_end).tobytes().replace(b'"', b"")
    return Block(cells, width, np.arange(first_line, first_line + len(newlines), dtype=np.int32))
