"""Recognise a file by its content."""

from bayescalc.notes import BadValue
from bayescalc.stats.job import Job
from bayescalc.tabular import delimited, workbook
from bayescalc.tabular.limits import LARGEST_FILE
from bayescalc.tabular.sheet import Sheet


def read(content: bytes | str, sheet: str | None = None) -> Job[Sheet]:
    """Text has no sheets, so `sheet` matters only to a workbook."""
    if len(content) > LARGEST_FILE:
        raise BadValue("file.too_large", limit=LARGEST_FILE // 10**6)
    yield 0.0
    if isinstance(content, bytes) and workbook.is_workbook(content):
        return (yield from workbook.read(content, sheet))
    return (yield from delimited.read(_as_utf8(content)))


def _as_utf8(content: bytes | str) -> bytes:
    if isinstance(content, bytes):
        from bs4.dammit import UnicodeDammit

        content = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return content.removeprefix("\ufeff").encode(errors="replace")
