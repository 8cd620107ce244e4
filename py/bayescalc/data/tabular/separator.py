"""Which character divides a text file's cells."""

import re
from collections import Counter

_QUOTED = re.compile(r'(?<![^\t;|, \n])"(?:[^"]|"")*+"')
_DECLARED = re.compile(r'"?sep=([\t;|,])"?\s', re.IGNORECASE)
_LINES_JUDGED = 200


def find(opening: str) -> str:
    """A comma comes last, since it is also a decimal mark and common in names: "Glucose, mg/dL"."""
    if declared := _DECLARED.match(opening):
        return declared[1]
    lines = [line for line in _QUOTED.sub("x", opening).split("\n") if line.strip()][:_LINES_JUDGED]
    holding = {mark: [line for line in lines if mark in line] for mark in "\t;|"}
    best = max(holding, key=lambda mark: len(holding[mark]))
    comma_counts = Counter(line.count(",") for line in lines if "," in line)
    regular_with_comma = max(comma_counts.values(), default=0)
    if len(holding[best]) >= regular_with_comma:
        return best
    # Commas in a title can tip the balance. The other mark is then in a line of names, and in every line below.
    if len(holding[best]) > 1 and not re.search("[0-9]", holding[best][0]):
        below = lines[lines.index(holding[best][0]) :]
        if len(holding[best]) >= max(len(below) - 2, len(lines) / 2):
            return best
    return ","
