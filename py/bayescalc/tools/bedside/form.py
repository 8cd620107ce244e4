"""The bedside page's form: the patient, each test, the thresholds and the saved tests."""

import re
from collections.abc import Mapping

import htpy as h

from bayescalc.core.keys import AnyKey
from bayescalc.tools.bedside import keys, my_tests
from bayescalc.tools.bedside.keys import of_test
from bayescalc.tools.shared_keys import CONDITION, COUNTS, GIVEN, INTERVAL, LR_NEGATIVE, LR_POSITIVE, SOURCE, TEST_NAME
from bayescalc.ui.controls import button, field, file_button, fold, fold_of_fields, radios, select_field
from bayescalc.ui.grid import two_by_two
from bayescalc.ui.screen import AnyScreen
from bayescalc.ui.words import Words


def label(key: str, words: Words) -> str:
    """A field's full name, for a message away from it."""
    name, number = keys.split_key(key)
    own = words(keys.TEST_KEYS[name].label if number else f"field.{name}")
    if band := re.match(r"band(\d)_", name):
        own = words("bedside.field_of", field=own, owner=words("bedside.band", number=band[1]))
    return words("bedside.field_of", field=own, owner=words("bedside.test", number=number)) if number > 1 else own


def _field(screen: AnyScreen, key: AnyKey, test: int = 1) -> h.Element:
    if key == INTERVAL:
        kinds = {kind: screen.words(f"bedside.interval.kind.{kind}") for kind in key.syntax.options}
        return select_field(screen, of_test(key, test), kinds)
    return field(screen, of_test(key, test))


def _row(screen: AnyScreen, *row: AnyKey, test: int = 1) -> h.Element:
    return h.div(".pair")[[_field(screen, key, test) for key in row]]


def patient(screen: AnyScreen, reading: h.Node) -> h.Node:
    words = screen.words
    return [
        h.div(".pretest")[
            _field(screen, keys.PRETEST),
            button(f"{words('input.one_in')}…", "start_pretest", "frequency"),
            button(words("bedside.odds"), "start_pretest", "odds"),
        ],
        reading,
    ]


def tests(screen: AnyScreen) -> h.Node:
    words, typed = screen.words, keys.tests_in(screen.case)
    uses = {use: words(f"bedside.use.{use}") for use in keys.USE.syntax.options}
    return [
        len(typed) > 1 and select_field(screen, keys.USE, uses, reshapes=True),
        [_test(screen, number, test, len(typed)) for number, test in enumerate(typed, 1)],
    ]


def extras(screen: AnyScreen) -> h.Node:
    words = screen.words
    return [
        len(keys.tests_in(screen.case)) < keys.MOST_TESTS
        and h.div(".actions")[button(words("bedside.add_test"), "add_test")],
        fold_of_fields(
            screen,
            keys.THRESHOLDS,
            words("bedside.thresholds"),
            [
                _row(screen, keys.TEST_THRESHOLD, keys.TREATMENT_THRESHOLD),
                h.p(".hint")[words("bedside.thresholds_hint")],
                _row(screen, keys.BENEFIT, keys.HARM),
                _row(screen, keys.TEST_HARM),
            ],
        ),
        fold_of_fields(
            screen,
            (keys.PRETEST_LOW, keys.PRETEST_HIGH, CONDITION),
            words("bedside.patient_details"),
            [_row(screen, keys.PRETEST_LOW, keys.PRETEST_HIGH), _field(screen, CONDITION)],
        ),
        _my_tests(screen),
    ]


def _test(screen: AnyScreen, number: int, typed: Mapping[str, str], how_many: int) -> h.Node:
    words, way = screen.words, keys.way_of(typed)
    ways = {name: words(f"bedside.way.{name}") for name in keys.WAYS}
    results = {"positive": words("result.positive"), "negative": words("result.negative")}
    if way == "bands":
        results = {str(row): words("bedside.band", number=row) for row in range(1, keys.band_count(typed) + 1)}
    chips = [button(name, "use_saved", f"{number}:{name}") for name in my_tests.on_device(screen) or {}]
    main, optional = _description(screen, number, way, typed)
    optional += [keys.COVERAGE_KEYS[way], (TEST_NAME, SOURCE)]
    return h.fieldset(".panel.stack")[
        h.legend[words("bedside.test", number=number) if how_many > 1 else words("bedside.the_test")],
        bool(chips) and h.div(".chips", role="group", aria_label=words("bedside.saved.title"))[chips],
        select_field(screen, of_test(GIVEN, number), ways, way, reshapes=True),
        main,
        not keys.are_alternatives(screen.case)
        and radios(screen, of_test(keys.RESULT, number), {"": words("bedside.pending"), **results}),
        fold_of_fields(
            screen,
            [of_test(key, number) for row in reversed(optional) for key in row],
            words(f"bedside.more.{way}"),
            [
                [_row(screen, *row, test=number) for row in optional],
                _saving(screen, number, typed.get(keys.SAVED_AS, "")),
            ],
        ),
        how_many > 1 and button(words("bedside.remove_test", number=number), "remove_test", str(number)),
    ]


def _saving(screen: AnyScreen, number: int, saved_as: str) -> h.Node:
    words = screen.words
    if saved_as not in (my_tests.on_device(screen) or {}):
        return h.div(".actions")[button(words("bedside.saved.save"), "save_test", str(number))]
    return h.div(".actions")[
        button(words("bedside.saved.save_changes", name=saved_as), "save_changes", str(number)),
        button(words("bedside.saved.save_new"), "save_test", str(number)),
    ]


def _description(
    screen: AnyScreen, number: int, way: str, typed: Mapping[str, str]
) -> tuple[h.Node, list[tuple[AnyKey, ...]]]:
    """The fields that are always shown, and the rows of optional ones."""
    if way == "accuracy":
        return _row(screen, *keys.RATES, test=number), [keys.SIZES]
    if way == "ratios":
        return _row(screen, LR_POSITIVE[0], LR_NEGATIVE[0], test=number), [(*LR_POSITIVE[1:],), (*LR_NEGATIVE[1:],)]
    if way == "counts":
        return two_by_two(screen.words, {cell: _field(screen, key, number) for cell, key in COUNTS.items()}), []
    rows = keys.band_count(typed)
    bands = [
        h.fieldset(".band")[
            h.legend[screen.words("bedside.band", number=row)],
            [_field(screen, key, number) for key in keys.BAND_ROWS[row]],
        ]
        for row in range(1, rows + 1)
    ]
    return [bands, rows < keys.MOST_BANDS and button(screen.words("bedside.add_band"), "add_band", str(number))], []


def _my_tests(screen: AnyScreen) -> h.Node:
    words, tests = screen.words, my_tests.on_device(screen)
    entries = [
        h.li[
            h.span[h.strong[name], " ", " · ".join(filter(None, map(test.get, ("condition", "source"))))],
            h.span(".entry-actions")[
                button([words("bedside.saved.edit"), h.span(".visually-hidden")[" ", name]], "edit_saved", name),
                button([words("bedside.saved.forget"), h.span(".visually-hidden")[" ", name]], "forget_test", name),
            ],
        ]
        for name, test in (tests or {}).items()
    ]
    return fold(
        "saved",
        words("bedside.saved.title"),
        [
            h.p(".note")[words("bedside.saved.unreadable")]
            if tests is None
            else h.p(".hint")[words("bedside.saved.about")],
            bool(entries) and h.ul(".saved")[entries],
            h.div(".actions")[
                tests != {} and button(words("bedside.saved.export"), "export_tests"),
                file_button(words("bedside.saved.import"), "tests", ".json"),
            ],
        ],
        is_open=tests is None,
    )
