"""What the buttons that change the bedside form do."""

from bayescalc.tools.bedside.keys import (
    BANDS,
    MOST_BANDS,
    MOST_TESTS,
    PRETEST,
    band_count,
    key_of,
    tests_in,
    with_tests,
)
from bayescalc.tools.shared_keys import BAND_NAME, GIVEN
from bayescalc.ui.screen import Action, AnyScreen, Effect


def _start_pretest(screen: AnyScreen, form: str) -> Effect:
    """A phone's number pad has no letters, so a button types them."""
    start = screen.words("input.one_in") if form == "frequency" else "odds"
    return Effect(case=screen.case.updated({PRETEST: f"{start} "}), focus=PRETEST)


def _add_test(screen: AnyScreen, _: str) -> Effect:
    tests: list[dict[str, str]] = [*tests_in(screen.case), {GIVEN: "accuracy"}]
    del tests[MOST_TESTS:]
    return Effect(case=with_tests(screen.case, tests), focus=key_of(GIVEN, len(tests)))


def _remove_test(screen: AnyScreen, number: str) -> Effect:
    tests = tests_in(screen.case)
    del tests[int(number) - 1]
    return Effect(case=with_tests(screen.case, tests), focus=GIVEN)


def _add_band(screen: AnyScreen, number: str) -> Effect:
    rows = min(MOST_BANDS, band_count(tests_in(screen.case)[int(number) - 1]) + 1)
    case = screen.case.updated({key_of(BANDS, int(number)): str(rows)})
    return Effect(case=case, focus=key_of(BAND_NAME.of(rows), int(number)))


ACTIONS: dict[str, Action] = {
    "start_pretest": _start_pretest,
    "add_test": _add_test,
    "remove_test": _remove_test,
    "add_band": _add_band,
}
