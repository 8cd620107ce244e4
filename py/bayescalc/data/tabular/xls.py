"""An xls file's cells, checked first: one damaged column number makes the reader run out of memory, and abort."""

import struct
from collections.abc import Iterator, Sequence

import numpy as np

from bayescalc.core.notes import BadValue
from bayescalc.stats.job import Job

_COLUMNS = 256
# FORMULA, MULRK, RSTRING, LABELSST, NUMBER, LABEL, BOOLERR and RK: each starts with a row and a column.
_CELL_RECORDS = {0x6, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}
_FILEPASS = 0x2F
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64
_RECORDS_A_STEP = 30_000


def require_possible_cells(content: bytes) -> Job[None]:
    for stream in _workbook_streams(content):
        position = records = 0
        while position + 8 <= len(stream):
            kind, size, _, column = struct.unpack_from("<4H", stream, position)
            if kind == _FILEPASS:
                raise BadValue("file.password")
            if kind in _CELL_RECORDS and column >= _COLUMNS:
                raise BadValue("file.damaged")
            position, records = position + 4 + size, records + 1
            if not records % _RECORDS_A_STEP:
                yield min(position / len(stream), 1)


def _workbook_streams(content: bytes) -> Iterator[bytes]:
    """From the compound file ([MS-CFB]) that wraps them: a file system of chained sectors."""
    size = {9: 512, 12: 4096}[content[30]]
    directory_start, small_table_start, _, more_start = struct.unpack_from("<I8x3I", content, 48)
    sectors = memoryview(content)[size:]
    table_sectors = _numbers(content[76:512])
    for _ in range(len(content) // size):
        if not (more := _numbers(sectors[more_start * size : (more_start + 1) * size])):
            break
        more_start = more.pop()
        table_sectors += more
    needed = table_sectors[: len(content) // (size * size // 4) + 1]
    table = _numbers(b"".join(sectors[sector * size : (sector + 1) * size] for sector in needed))
    entries = list(struct.iter_unpack("<64s52xII4x", _chain(sectors, size, table, directory_start)))
    for name, start, length in entries:
        if name.decode("utf-16-le", "replace").partition("\0")[0].lower() not in ("workbook", "book"):
            continue
        if length >= _SMALL_STREAM:
            yield _chain(sectors, size, table, start)[:length]
        else:
            small_sectors = memoryview(_chain(sectors, size, table, entries[0][1]))
            small_table = _numbers(_chain(sectors, size, table, small_table_start))
            yield _chain(small_sectors, _SMALL_SECTOR, small_table, start)[:length]


def _numbers(content: bytes | memoryview) -> list[int]:
    numbers: list[int] = np.frombuffer(content, "<u4").tolist()
    return numbers


def _chain(sectors: memoryview, size: int, table: Sequence[int], sector: int) -> bytes:
    parts = {}
    while sector < len(table):
        if sector in parts:
            raise BadValue("file.damaged")
        parts[sector] = sectors[sector * size : (sector + 1) * size]
        sector = table[sector]
    return b"".join(parts.values())
