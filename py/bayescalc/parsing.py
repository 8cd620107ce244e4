"""Typed text to numbers. The reading never depends on the interface language, so a link means one thing."""

import re

from bayescalc.notes import BadValue

LARGEST_COUNT = 10**12
LONGEST_TEXT = 200

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ’\u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*")


def count(text: str) -> int:
    """Whole digits, with or without thousands marks."""
    if _GROUPED.fullmatch(text):
        digits = re.sub("[^0-9]", "", text)
        if re.fullmatch("[0-9]+[.,]000", text):
            raise BadValue("error.ambiguous_number", small=digits[:-3], large=digits)
        text = digits
    if not re.fullmatch("[0-9]+", text):
        raise BadValue("error.not_a_count")
    if int(text) > LARGEST_COUNT:
        raise BadValue("error.too_large", limit=LARGEST_COUNT)
    return int(text)
