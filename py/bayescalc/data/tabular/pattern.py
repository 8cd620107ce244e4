"""What the opening rows look like, to recognise later rows that are not more of the same."""

from collections.abc import Sequence

from bayescalc.data.tabular import cell
from bayescalc.data.tabular.block import END, Block
from bayescalc.data.tabular.spelling import fold

_ROWS_JUDGED = 40
_COLUMNS_JUDGED = 40


class Pattern:
    def __init__(self, heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._heading = _key(heading)
        self._names = {_simple(name) for name in heading} - {""}
        self._numeric: list[int] = []
        self._textual: list[int] = []
        self._recurring: set[tuple[int, str]] = set()
        records = [row for row in rows if sum(map(bool, row)) > 1][:_ROWS_JUDGED]
        # Short rows are what is to be judged, so they are no evidence, unless all are short.
        records = [row for row in records if len(row) >= len(heading)] or records
        for place in range(min(len(heading), _COLUMNS_JUDGED)):
            texts = [row[place] for row in records if place < len(row) and not cell.is_blank(row[place])]
            numbers = sum(cell.result(text) is not None for text in texts)
            if numbers and 3 * numbers >= len(texts):
                self._numeric.append(place)
            elif texts and not numbers:
                self._textual.append(place)
                self._recurring |= {(place, fold(text)) for text in texts if texts.count(text) > 1}
        named = [place for place, name in enumerate(heading) if name.strip()]
        # A name in a column of numbers is the cheapest sign of a header.
        self._telltale = [place for place in [*self._numeric, *named] if place in named][:1]
        self._telltale_cells = [(END + heading[place] + END).encode().lower() for place in self._telltale]

    def may_hold_header(self, block: Block) -> bool:
        cells = (END.encode() + block.cells).lower().replace(b" ", b"")
        return any(name.replace(b" ", b"") in cells for name in self._telltale_cells)

    def repeats_header(self, cells: Sequence[str]) -> bool:
        return self._has_telltale(cells) and _key(cells) == self._heading

    def _has_telltale(self, cells: Sequence[str]) -> bool:
        return any(_simple(cells[place]) in self._names for place in self._telltale if place < len(cells))

    def starts_another_table(self, cells: Sequence[str], after_gap: bool) -> bool:
        """Rows under other names, or the same names in another order, would land in the wrong columns."""
        if not self._numeric or not (after_gap or self._has_telltale(cells)):
            return False
        words = {place: text for place, text in enumerate(cells) if not cell.is_blank(text)}
        if len(words) < 2 or words.keys().isdisjoint(self._numeric) or any(map(cell.result, words.values())):
            return False
        if any((place, fold(text)) in self._recurring for place, text in words.items()):
            return False
        shares_a_name = not self._names.isdisjoint(map(_simple, words.values()))
        return shares_a_name or not any(character.isdigit() for character in "".join(cells))

    def states_units(self, cells: Sequence[str]) -> bool:
        texts = [cells[place].strip() for place in self._numeric if place < len(cells)]
        has_unit = any(
            cell.is_unit(text.strip("()[]")) or text.startswith(("(", "[")) for text in texts if not cell.is_blank(text)
        )
        is_data = any(cell.result(text) or (place, fold(text)) in self._recurring for place, text in enumerate(cells))
        return has_unit and not is_data

    def is_shifted(self, cells: Sequence[str]) -> bool:
        """A short row has usually lost only its empty last cells, but not if a number is now among the words."""
        if len(cells) < 2:
            return False
        if any(cell.result(cells[place]) for place in self._textual if place < len(cells)):
            return True
        texts = (cells[place] for place in self._numeric if place < len(cells))
        return any(text[:1].isalpha() and not cell.is_blank(text) for text in texts)


def _simple(name: str) -> str:
    return name.strip("\ufeff ").casefold()


def _key(cells: Sequence[str]) -> str:
    return fold(END.join(cells)).rstrip(END)
