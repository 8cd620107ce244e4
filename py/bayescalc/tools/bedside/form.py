"""The bedside page's form: the patient, each test, the thresholds and the saved tests."""

import re
from collections.abc import Mapping

import htpy as h

from bayescalc.fields import LEVELS
from bayescalc.stats.bayes import INTERVAL_KINDS, Coverage
from bayescalc.stats.counts import CELLS
from bayescalc.tools.bedside import keys, my_tests
from bayescalc.tools.bedside.inputs import USES
from bayescalc.tools.bedside.keys import key_of
from bayescalc.ui.controls import button, file_button, fold, fold_of_fields, radios, select_field, text_field
from bayescalc.ui.grid import two_by_two
from bayescalc.ui.screen import AnyScreen
from bayescalc.ui.words import Words

_PERCENTAGES = (
    "pretest",
    "pretest_low",
    "pretest_high",
    "test_threshold",
    "treatment_threshold",
    "sensitivity",
    "specificity",
)
_WHOLE = ("n_diseased", "n_non_diseased", *CELLS)


def label(key: str, words: Words) -> str:
    """A field's full name, for a message away from it."""
    name, number = keys.split_key(key)
    own = _short_label(name, words)
    if band := re.match(r"band(\d)_", name):
        own = words("bedside.field_of", field=own, owner=words("bedside.band", number=band[1]))
    return words("bedside.field_of", field=own, owner=words("bedside.test", number=number)) if number > 1 else own


def _short_label(name: str, words: Words) -> str:
    # Elsewhere the level is that of a confidence interval; here it may be of another kind.
    return words("bedside.level") if name == "level" else words(f"field.{re.sub(r'[0-9]', '', name)}")


def _field(screen: AnyScreen, name: str, test: int = 1) -> h.Element:
    words, key = screen.words, key_of(name, test)
    if name == "level":
        levels = {str(level): words("number.percent", number=level) for level in LEVELS}
        return select_field(screen, key, _short_label(name, words), levels, str(Coverage.level))
    if name == "interval":
        kinds = {kind: words(f"bedside.interval.kind.{kind}") for kind in INTERVAL_KINDS}
        return select_field(screen, key, _short_label(name, words), kinds, Coverage.kind)
    is_text = name.endswith(("name", "source", "condition"))
    return text_field(
        screen,
        key,
        _short_label(name, words),
        keypad=None if is_text else "numeric" if name in _WHOLE else "decimal",
        unit="%" if name in _PERCENTAGES else "",
    )


def _row(screen: AnyScreen, *names: str, test: int = 1) -> h.Element:
    return h.div(".pair")[[_field(screen, name, test) for name in names]]


def patient(screen: AnyScreen, reading: h.Node) -> h.Node:
    words = screen.words
    return [
        h.div(".pretest")[
            _field(screen, "pretest"),
            button(f"{words('input.one_in')}…", "start_pretest", "frequency"),
            button(words("bedside.odds"), "start_pretest", "odds"),
        ],
        reading,
    ]


def tests(screen: AnyScreen) -> h.Node:
    words, typed = screen.words, keys.tests_in(screen.case)
    uses = {use: words(f"bedside.use.{use}") for use in USES}
    return [
        len(typed) > 1 and select_field(screen, "use", words("field.use"), uses, "sequence", reshapes=True),
        [_test(screen, number, test, len(typed)) for number, test in enumerate(typed, 1)],
    ]


def extras(screen: AnyScreen) -> h.Node:
    words = screen.words
    return [
        len(keys.tests_in(screen.case)) < keys.MOST_TESTS
        and h.div(".actions")[button(words("bedside.add_test"), "add_test")],
        fold_of_fields(
            screen,
            ("test_threshold", "treatment_threshold", "harm", "benefit", "test_harm"),
            words("bedside.thresholds"),
            [
                _row(screen, "test_threshold", "treatment_threshold"),
                h.p(".hint")[words("bedside.thresholds_hint")],
                _row(screen, "benefit", "harm"),
                _row(screen, "test_harm"),
            ],
        ),
        fold_of_fields(
            screen,
            ("pretest_low", "pretest_high", "condition"),
            words("bedside.patient_details"),
            [_row(screen, "pretest_low", "pretest_high"), _field(screen, "condition")],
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
    optional += [keys.COVERAGE_KEYS[way], ("test_name", "source")]
    return h.fieldset(".panel.stack")[
        h.legend[words("bedside.test", number=number) if how_many > 1 else words("bedside.the_test")],
        bool(chips) and h.div(".chips", role="group", aria_label=words("bedside.saved.title"))[chips],
        select_field(screen, key_of("given", number), words("field.given"), ways, way, reshapes=True),
        main,
        not keys.are_alternatives(screen.case)
        and radios(screen, key_of("result", number), words("field.result"), {"": words("bedside.pending"), **results}),
        fold_of_fields(
            screen,
            [key_of(name, number) for row in reversed(optional) for name in row],
            words(f"bedside.more.{way}"),
            [[_row(screen, *row, test=number) for row in optional], _saving(screen, number, typed.get("saved_as", ""))],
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
) -> tuple[h.Node, list[tuple[str, ...]]]:
    """The fields that are always shown, and the rows of optional ones."""
    if way == "accuracy":
        return _row(screen, "sensitivity", "specificity", test=number), [("n_diseased", "n_non_diseased")]
    if way == "ratios":
        limits = [(f"lr_{result}_low", f"lr_{result}_high") for result in ("positive", "negative")]
        return _row(screen, "lr_positive", "lr_negative", test=number), list(limits)
    if way == "counts":
        return two_by_two(screen.words, {cell: _field(screen, cell, number) for cell in CELLS}), []
    rows = keys.band_count(typed)
    bands = [
        h.fieldset(".band")[
            h.legend[screen.words("bedside.band", number=row)],
            [_field(screen, f"band{row}_{part}", number) for part in keys.BAND_PARTS],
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
