"""The case keys of a test. The first test's are plain; the second's end in "_2", and so on."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bayescalc.case import Case
from bayescalc.stats.counts import CELLS

MOST_TESTS = 6
MOST_BANDS = 8
BAND_PARTS = ("name", "lr", "low", "high")
WAYS = {
    "accuracy": ("sensitivity", "specificity", "n_diseased", "n_non_diseased"),
    "ratios": tuple(f"lr_{result}{end}" for result in ("positive", "negative") for end in ("", "_low", "_high")),
    "counts": CELLS,
    "bands": ("bands", *(f"band{row}_{part}" for row in range(1, MOST_BANDS + 1) for part in BAND_PARTS)),
}
# Published limits may be of any kind; an interval from counts is a confidence interval.
COVERAGE_KEYS = {
    "accuracy": ("level",),
    "ratios": ("level", "interval"),
    "counts": ("level",),
    "bands": ("level", "interval"),
}
# "saved_as" is the entry of "My tests" that the test came from.
_OF_ANY_WAY = ("given", "test_name", "source", "result", "level", "interval", "saved_as")
TEST_KEYS = (*_OF_ANY_WAY, *(key for keys in WAYS.values() for key in keys))
_TEST_KEYS = frozenset(TEST_KEYS)


def key_of(name: str, test: int) -> str:
    return f"{name}_{test}" if test > 1 else name


def split_key(key: str) -> tuple[str, int]:
    """The plain name and the test's number; 0 for a key that belongs to no test."""
    parts = re.fullmatch(f"(.*)_([2-{MOST_TESTS}])", key)
    name, test = (parts[1], int(parts[2])) if parts else (key, 1)
    return (name, test) if name in _TEST_KEYS else (key, 0)


def tests_in(case: Case) -> list[dict[str, str]]:
    """Each test's settings under their plain names."""
    split = [(*split_key(key), text) for key, text in case.values.items()]
    count = max([1, *(test for _, test, _ in split)])
    return [{name: text for name, test, text in split if test == number} for number in range(1, count + 1)]


def with_tests(case: Case, tests: list[dict[str, str]]) -> Case:
    values = {key: text for key, text in case.values.items() if not split_key(key)[1]}
    for number, test in enumerate(tests, 1):
        values |= {key_of(name, number): text for name, text in test.items()}
    return replace(case, values=values)


def are_alternatives(case: Case) -> bool:
    """`use` is on the form only beside several tests."""
    return case.get("use").strip().lower() == "alternatives" and len(tests_in(case)) > 1


def keeping_shape(case: Case, changes: Mapping[str, str]) -> dict[str, str]:
    """The form's shape follows from the keys present. Emptying a field must not take away its test, its way of
    description or its band, which are all still on show."""
    if all(changes.values()):
        return dict(changes)
    before, after = _shape(case), _shape(case.updated(changes))
    kept: dict[str, str] = {}
    for number, shape in before.items():
        if after.get(number) != shape:
            way, rows = shape
            kept |= {key_of("given", number): way} | ({key_of("bands", number): str(rows)} if way == "bands" else {})
    return {**kept, **changes}


def _shape(case: Case) -> dict[int, tuple[str, int]]:
    return {number: (way_of(test), band_count(test)) for number, test in enumerate(tests_in(case), 1)}


def ways_filled(test: Mapping[str, str]) -> list[str]:
    return [way for way, names in WAYS.items() if any(map(test.get, names))]


def way_of(test: Mapping[str, str]) -> str:
    """How a test is described: as `given` says, or else by the keys that it has."""
    given = test.get("given", "").strip().lower()
    return given if given in WAYS else next(iter(ways_filled(test)), "accuracy")


def band_count(test: Mapping[str, str]) -> int:
    """Rows on the form: `bands` keeps one that is still empty."""
    rows = range(2, MOST_BANDS + 1)
    used = (row for row in rows if test.get("bands") == str(row) or any(f"band{row}_{p}" in test for p in BAND_PARTS))
    return max(used, default=2)
