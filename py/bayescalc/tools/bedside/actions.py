"""What the bedside page's buttons do."""

from functools import lru_cache

from bayescalc.case import Case
from bayescalc.notes import BadInput, BadValue, note
from bayescalc.tools.bedside import saved
from bayescalc.tools.bedside.keys import MOST_BANDS, MOST_TESTS, band_count, key_of, tests_in, with_tests
from bayescalc.tools.bedside.saved import STORAGE_KEY, SavedTest
from bayescalc.ui.screen import Action, AnyScreen, Download, Effect


def _start_pretest(screen: AnyScreen, form: str) -> Effect:
    """A phone's number pad has no letters, so a button types them."""
    start = screen.words("input.one_in") if form == "frequency" else "odds"
    return Effect(case=screen.case.updated({"pretest": f"{start} "}), focus="pretest")


def _add_test(screen: AnyScreen, _: str) -> Effect:
    tests = [*tests_in(screen.case), {"given": "accuracy"}][:MOST_TESTS]
    return Effect(case=with_tests(screen.case, tests), focus=key_of("given", len(tests)))


def _remove_test(screen: AnyScreen, number: str) -> Effect:
    tests = tests_in(screen.case)
    del tests[int(number) - 1]
    return Effect(case=with_tests(screen.case, tests), focus="given")


def _add_band(screen: AnyScreen, number: str) -> Effect:
    rows = min(MOST_BANDS, band_count(tests_in(screen.case)[int(number) - 1]) + 1)
    case = screen.case.updated({key_of("bands", int(number)): str(rows)})
    return Effect(case=case, focus=key_of(f"band{rows}_name", int(number)))


@lru_cache(maxsize=1)
def saved_tests(stored: str | None) -> list[SavedTest] | None:
    """None if what is stored cannot be read."""
    try:
        return saved.load(stored)
    except BadValue:
        return None


def _use_saved(screen: AnyScreen, argument: str) -> Effect:
    number, _, name = argument.partition(":")
    chosen = [test for test in saved_tests(screen.stored(STORAGE_KEY)) or [] if test["test_name"] == name]
    # An example's pre-test probability is not this patient's.
    case = Case(screen.case.tool) if screen.example else screen.case
    tests = tests_in(case)
    tests[int(number) - 1 : int(number)] = chosen[:1] or [{}]
    return Effect(
        case=with_tests(case, tests), focus=key_of("given", int(number)) if case.get("pretest") else "pretest"
    )


def _adding(screen: AnyScreen, new: list[SavedTest]) -> Effect:
    stored = screen.stored(STORAGE_KEY)
    writes = {}
    try:
        existing = saved.load(stored)
    except BadValue as error:
        if error.note.code == "error.newer_file":
            raise
        existing, writes = [], {f"{STORAGE_KEY}.unreadable": stored or ""}
    tests = saved.merged(existing, new)
    message = note("bedside.saved.added", added=len(tests) - len(existing), total=len(tests))
    return Effect(store={**writes, STORAGE_KEY: saved.dump(tests)}, message=message)


def _save_test(screen: AnyScreen, number: str) -> Effect:
    try:
        return _adding(screen, [saved.to_save(tests_in(screen.case)[int(number) - 1])])
    except BadInput as error:
        return Effect(message=note("bedside.saved.incomplete"), focus=key_of(next(iter(error.problems)), int(number)))


def _forget_test(screen: AnyScreen, name: str) -> Effect:
    tests = [test for test in saved.load(screen.stored(STORAGE_KEY)) if test["test_name"] != name]
    return Effect(confirm=note("bedside.saved.confirm", name=name), store={STORAGE_KEY: saved.dump(tests)})


def _export_tests(screen: AnyScreen, _: str) -> Effect:
    text = screen.stored(STORAGE_KEY) or saved.dump([])
    return Effect(download=Download("bayescalc-tests.json", "application/json", text.encode()))


def import_tests(screen: AnyScreen, content: bytes) -> Effect:
    return _adding(screen, saved.load(content))


ACTIONS: dict[str, Action] = {
    "start_pretest": _start_pretest,
    "add_test": _add_test,
    "remove_test": _remove_test,
    "add_band": _add_band,
    "use_saved": _use_saved,
    "save_test": _save_test,
    "forget_test": _forget_test,
    "export_tests": _export_tests,
}
