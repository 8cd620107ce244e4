"""Where the table starts, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Sequence

from bayescalc.core.notes import BadValue
from bayescalc.data.tabular import cell
from bayescalc.data.tabular.block import END, shown
from bayescalc.data.tabular.spelling import fold

OPENING_ROWS = 120
_COLUMNS_JUDGED = 40


def find(rows: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row names the columns."""
    filled = [{place: text for place, text in enumerate(map(str.strip, row)) if text} for row in rows]
    records = {index: row for index, row in enumerate(filled) if len(row) > 1 and not _is_decoration(rows, index)}
    if not records:
        raise BadValue("file.no_table")
    usual_width = max(Counter(map(len, records.values())).items(), key=lambda seen: seen[0] * seen[1])[0]
    wide = {
        index: dict(list(row.items())[:_COLUMNS_JUDGED]) for index, row in records.items() if 2 * len(row) > usual_width
    }
    numbers = {index: {place for place, text in row.items() if cell.result(text)} for index, row in wide.items()}
    number_counts = Counter(place for places in numbers.values() for place in places)
    numeric = {place for place, count in number_counts.items() if 3 * count >= len(wide)}
    spellings = {index: fold(END.join(row.values())) for index, row in wide.items()}

    def may_name_columns(index: int) -> bool:
        row = wide[index]
        words = {place for place, text in row.items() if place not in numbers[index] and not cell.is_blank(text)}
        others = [other for at, other in wide.items() if spellings[at] != spellings[index]]
        if index == min(wide):
            columns = {place: [other[place] for other in others if place in other] for place in words - numeric}
            heading = len(words & numeric) + sum(_heads_labels(row[place], below) for place, below in columns.items())
            # A first patient taken for the header would be lost, and their name would enter the address.
            if sum(_is_one_of(row[place], below) for place, below in columns.items()) > heading:
                return False
            return bool(heading) or not numbers[index]
        if words & numeric and len(words) >= min(2, len(numbers[index]) + 1):
            return True
        return not numbers[index] and not all(any(other.get(at) == row[at] for other in others) for at in words)

    def follows_gap(index: int) -> bool:
        return index > 0 and not filled[index - 1]

    def is_unique(index: int) -> bool:
        return all(sum(row.get(place) == text for row in wide.values()) == 1 for place, text in wide[index].items())

    header = None
    for index in wide:
        if not may_name_columns(index):
            # Two cells may yet be a title such as "Year; 2026".
            if len(records[index]) > 2 or (header is not None and numbers[index] & numeric) or index > min(wide) + 5:
                break
        elif header is None:
            if index == min(wide) or follows_gap(index) or numeric <= wide[index].keys() - numbers[index]:
                header = index
        elif (
            not numbers[index]
            and is_unique(index)
            and (follows_gap(index) or numbers[header] or len(records[index]) > len(records[header]))
        ):
            header = index
    return (min(wide), False) if header is None else (header, True)


def _heads_labels(text: str, below: Sequence[str]) -> bool:
    labels = Counter(map(fold, below))
    return fold(text) not in labels and labels.total() >= 2 * len(labels) > 2


def _is_one_of(text: str, below: Sequence[str]) -> bool:
    """The same label, or a date or code of the same shape as most."""
    shape, *shapes = (re.sub("[0-9]+", "0", fold(each)) for each in (text, *below))
    return fold(text) in map(fold, below) or ("0" in shape and 2 * shapes.count(shape) > len(below))


def _is_decoration(rows: Sequence[Sequence[str]], index: int) -> bool:
    is_comment = rows[index][0].startswith("# ") and all(len(row) != len(rows[index]) for row in rows[-2:])
    return is_comment or is_blank(rows[index])


def is_blank(cells: Sequence[str]) -> bool:
    """Empty, or a drawn line such as -----."""
    text = "".join(cells).strip()
    return not text or (not text.strip("-=_`:+ ") and any(len(part.strip()) > 2 for part in cells))


def names(cells: Sequence[str]) -> list[str]:
    """A column without a name takes its spreadsheet letter; one whose name is taken adds it."""
    given = [" ".join(shown(text).replace("\ufeff", "").split()) for text in cells]
    reserved = set(given)
    unique: dict[str, None] = {}
    for place, name in enumerate(given):
        if not name or name in unique:
            while not name or name in reserved or name in unique:
                name = f"{name} ({_letter(place)})".strip()
        unique[name] = None
    return list(unique)


def _letter(place: int) -> str:
    return (_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
