"""Tables as CSV that Excel opens rightly in the user's language."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from bayescalc.ui.report import Cell, Table, cell_text
from bayescalc.ui.screen import Download
from bayescalc.ui.words import Words

Value = str | float | None


def csv_file(name: str, rows: Iterable[Sequence[Value]], words: Words) -> Download:
    """Excel splits at semicolons where the decimal mark is a comma, and needs the byte-order mark to read UTF-8."""
    mark = words("number.decimal_mark")

    def written(value: Value) -> str:
        if isinstance(value, str):
            return as_text(value)
        if value is None:
            return ""
        return f"{value:.15g}".replace(".", mark) if math.isfinite(value) else words.digits(value, "number")

    text = io.StringIO()
    csv.writer(text, delimiter=";" if mark == "," else ",").writerows(map(written, row) for row in rows)
    return Download(f"{name}.csv", "text/csv", text.getvalue().encode("utf-8-sig", errors="replace"))


def as_text(text: str) -> str:
    """A leading apostrophe keeps a would-be formula as text. A plain signed number is no formula."""
    is_formula = text.lstrip()[:1] in ("=", "+", "-", "@") or text[:1] in ("\t", "\r")
    return f"'{text}" if is_formula and not re.fullmatch(r"[-+][0-9.,]*", text) else text


def pasted_text(cell: str | Cell, words: Words) -> str:
    """On one line, and no formula."""
    return as_text(re.sub(r"[\t\r\n ]+", " ", cell_text(cell, words)).strip())


def table_rows(table: Table, words: Words) -> Iterator[list[Value]]:
    """Unrounded. A column with intervals becomes three; a last column marks rows that are in per cent."""
    with_limits = [
        any(isinstance(row[index], Cell) and _has_interval(row[index]) for row in table.rows)
        for index in range(len(table.columns))
    ]
    limits = [words("export.low"), words("export.high")]
    yield [table.title]
    yield [title for name, wide in zip(table.columns, with_limits, strict=True) for title in [name, *limits * wide]]
    for row in table.rows:
        values = [
            value for cell, wide in zip(row, with_limits, strict=True) for value in _values(cell)[: 3 if wide else 1]
        ]
        kinds = {cell.kind for cell in row if isinstance(cell, Cell)}
        yield [*values, "%"] if kinds == {"percent"} else values


def _has_interval(cell: str | Cell) -> bool:
    return isinstance(cell, Cell) and bool(cell.estimate.interval)


def _values(cell: str | Cell) -> list[Value]:
    if isinstance(cell, str):
        return [cell, None, None]
    if isinstance(cell.value, str):
        return [cell.value, None, None]
    estimate = (
        cell.estimate.transformed(lambda value: value * 100) if cell.kind in ("percent", "points") else cell.estimate
    )
    return [estimate.value, *(estimate.interval if estimate.interval and estimate.value is not None else (None, None))]
