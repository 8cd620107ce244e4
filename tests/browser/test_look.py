import pytest

from bayescalc.core.case import Address
from bayescalc.tools import menu

OPEN_FOLDS = "document.querySelectorAll('details:not(.menu)').forEach((fold) => (fold.open = true))"


@pytest.mark.parametrize(("width", "language", "scheme"), [(320, "it", "light"), (1280, "en", "dark")])
def test_every_tool_is_accessible_and_fits_the_screen(visitor, width, language, scheme):
    user = visitor(width=width, color_scheme=scheme).open()
    for name in menu.NAMES:
        last_example = menu.load(name).example(language, list(menu.load(name).examples)[-1]).values
        mistaken = {key: text if key == "data" else "x" for key, text in last_example.items()}
        for values in (None, last_example, mistaken, {}):
            user.page.goto(user.address + str(Address(name, values, language)))
            user.page.wait_for_selector(f"main[data-tool={name}]")
            user.settle().page.evaluate(OPEN_FOLDS)
            assert user.sideways_overflow() == 0, (name, values)
            assert user.accessibility_faults() == [], (name, values)


def test_huge_counts_fit_a_small_screen(visitor):
    user = visitor(width=360).open("#/table?tp=999999999&fp=1&fn=1&tn=1000000000&lang=it")
    assert user.sideways_overflow() == 0
