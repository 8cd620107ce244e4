"""Form controls. Each ties its label, hint and error together; its `name` is its case key."""

from collections.abc import Mapping

import htpy as h

from bayescalc.notes import Note
from bayescalc.ui.screen import AnyScreen


def is_mistake(problem: Note) -> bool:
    """A field that is merely still empty is asked for, not marked as wrong."""
    return not problem.code.startswith("error.missing")


def text_field(
    screen: AnyScreen, key: str, label: h.Node, *, keypad: str | None = None, hint: str = "", unit: str = ""
) -> h.Element:
    # Never type="number": it drops what it cannot read, and takes the decimal mark from the device.
    control = h.input(
        _wiring(screen, key, hint),
        type="text",
        value=screen.case.get(key),
        inputmode=keypad,
        autocomplete="off",
        spellcheck="false" if keypad else None,
    )
    if not unit:
        return _field(screen, key, label, hint, control)
    with_unit = h.div(".with-unit")[control, h.span(aria_hidden="true")[unit]]
    return _field(screen, key, [label, h.span(".visually-hidden")[f" ({unit})"]], hint, with_unit)


def select_field(
    screen: AnyScreen, key: str, label: str, options: Mapping[str, str], default: str = "", *, hint: str = ""
) -> h.Element:
    typed = screen.case.get(key).strip() or default
    chosen = typed if typed in options or typed.lower() not in options else typed.lower()
    # A link may hold a value that is not on offer: show it, beside its error, rather than another one.
    shown = options if chosen in options else {chosen: chosen, **options}
    control = h.select(_wiring(screen, key, hint), autocomplete="off")[
        [h.option(value=value, selected=value == chosen)[text] for value, text in shown.items()]
    ]
    return _field(screen, key, label, hint, control)


def button(label: h.Node, action: str, argument: str = "", **attributes: h.Attribute) -> h.Element:
    return h.button(
        attributes, type="button", id=f"do-{action}-{argument}", data_action=action, data_argument=argument
    )[label]


def fold(name: str, title: h.Node, content: h.Node, *, is_open: bool = False) -> h.Element:
    return h.details(".fold", id=f"fold-{name}", open=is_open)[
        h.summary(id=f"toggle-{name}")[title], h.div(".fold-body")[content]
    ]


def _wiring(screen: AnyScreen, key: str, hint: str) -> dict[str, h.Attribute]:
    problem = screen.outcome.problems.get(key)
    return {
        "id": f"field-{key}",
        "name": key,
        "aria-describedby": f"hint-{key} error-{key}" if hint else f"error-{key}",
        "aria-invalid": "true" if problem and is_mistake(problem) else None,
    }


def _field(screen: AnyScreen, key: str, label: h.Node, hint: str, control: h.Node) -> h.Element:
    problem = screen.outcome.problems.get(key)
    return h.div(".field")[
        h.label(for_=f"field-{key}")[label],
        control,
        hint and h.p(".hint", id=f"hint-{key}")[hint],
        h.p(".error", id=f"error-{key}")[screen.words.note(problem) if problem else None],
    ]
