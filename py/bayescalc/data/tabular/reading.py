"""Recognise a file by its content."""

from collections.abc import Mapping, Sequence

from bayescalc.core.notes import BadValue
from bayescalc.data.tabular import delimited, frame, workbook
from bayescalc.data.tabular.limits import LARGEST_FILE
from bayescalc.data.tabular.sheet import Sheet
from bayescalc.stats.job import Job


def read(content: bytes | str | Mapping[str, Sequence[object]], sheet: str | None = None) -> Job[Sheet]:
    """Text has no sheets, so `sheet` matters only to a workbook."""
    if not isinstance(content, bytes | str):
        return (yield from frame.read(content))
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
