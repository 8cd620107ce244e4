""" "My tests": the list kept on the device, which is also the exported file."""

import itertools
from collections.abc import Iterable, Mapping

from bayescalc import documents
from bayescalc.case import Case
from bayescalc.fields import Form
from bayescalc.notes import BadInput, BadValue, note
from bayescalc.parsing import LONGEST_TEXT
from bayescalc.tools.bedside.inputs import read_test
from bayescalc.tools.bedside.keys import WAYS, way_of

STORAGE_KEY = "tests"
MOST_SAVED = 500
LARGEST_FILE = 2_000_000
_VERSION = 1

SavedTest = dict[str, str]


def to_save(typed: Mapping[str, str]) -> SavedTest:
    """A test's description, checked, without the patient's result."""
    way = way_of(typed)
    test = {name: typed[name].strip() for name in ("test_name", "source", *WAYS[way]) if name in typed}
    form = Form(Case("bedside", test | {"given": way}))
    if not form.has("test_name"):
        form.reject("test_name", note("error.missing"))
    read_test(form, 1, form.case.values)
    form.check()
    return dict(form.case.values)


def dump(tests: Iterable[SavedTest]) -> str:
    return documents.dump("tests", _VERSION, {"tests": list(tests)})


def load(source: str | bytes | None) -> list[SavedTest]:
    """All of it or none of it."""
    if source is None:
        return []
    entries = documents.load(source, "tests", _VERSION).get("tests")
    if not isinstance(entries, list):
        raise BadValue("error.damaged_file")
    _check_size(entries)
    return [_checked(entry, position) for position, entry in enumerate(entries, 1)]


def merged(saved: list[SavedTest], new: Iterable[SavedTest]) -> list[SavedTest]:
    """Nothing is overwritten: a different test under a name in use is numbered, and a repeat is skipped."""
    by_name = {test["test_name"]: test for test in saved}
    result = list(saved)
    for test in new:
        stem = test["test_name"]
        names = itertools.chain([stem], (f"{stem[: LONGEST_TEXT - 6]} ({copy})" for copy in itertools.count(2)))
        name = next(name for name in names if name not in by_name or by_name[name] == test | {"test_name": name})
        if name not in by_name:
            by_name[name] = test | {"test_name": name}
            result.append(by_name[name])
    _check_size(result)
    return result


def _checked(entry: object, position: int) -> SavedTest:
    try:
        return to_save(documents.settings(entry))
    except (BadInput, BadValue):
        raise BadValue("error.damaged_entry", position=position) from None


def _check_size(tests: list[SavedTest]) -> None:
    if len(tests) > MOST_SAVED:
        raise BadValue("error.too_many_tests", limit=MOST_SAVED)
