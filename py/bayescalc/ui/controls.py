"""Form controls. Each ties its label, hint and error together; its `name` is its case key."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

import htpy as h

from bayescalc.case import Address, Case
from bayescalc.notes import Note
from bayescalc.ui.screen import AnyScreen, Grip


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
    screen: AnyScreen,
    key: str,
    label: str,
    options: Mapping[str, str],
    default: str = "",
    *,
    hint: str = "",
    reshapes: bool = False,
) -> h.Element:
    """`reshapes` marks a choice that changes which fields the form has."""
    chosen, shown = _choice(screen, key, options, default)
    control = h.select(_wiring(screen, key, hint), autocomplete="off", data_reshapes=reshapes)[
        [h.option(value=value, selected=value == chosen)[text] for value, text in shown.items()]
    ]
    return _field(screen, key, label, hint, control)


def radios(screen: AnyScreen, key: str, legend: str, options: Mapping[str, str], default: str = "") -> h.Element:
    chosen, shown = _choice(screen, key, options, default)
    group = {name: value for name, value in _wiring(screen, key, "").items() if name != "name"}
    return h.fieldset(".field", group, role="radiogroup")[
        h.legend[legend],
        h.div(".segments")[
            [
                h.label[
                    h.input(type="radio", id=_id("pick", key, value), name=key, value=value, checked=value == chosen),
                    text,
                ]
                for value, text in shown.items()
            ]
        ],
        _error(screen, key),
    ]


def button(label: h.Node, action: str, argument: str = "", **attributes: h.Attribute) -> h.Element:
    return h.button(
        attributes, type="button", id=_id("do", action, argument), data_action=action, data_argument=argument
    )[label]


def link_to(case: Case, label: str) -> h.Element:
    """Hands a case to another tool."""
    return h.a(".button", href=str(Address(case.tool, case.values)))[label]


def file_button(label: str, opener: str, endings: str) -> h.Element:
    return h.label(".button")[
        h.input(".visually-hidden", type="file", id=f"open-{opener}", accept=endings, data_opens=opener), label
    ]


def grip_state(screen: AnyScreen, grip: Grip) -> dict[str, str]:
    return {"aria-valuenow": f"{min(max(grip.position(screen), 0), 1) * 100:.1f}", "aria-valuetext": grip.text(screen)}


def draggable(screen: AnyScreen, name: str, grip: Grip, label: str, figure: h.Node) -> h.Element:
    """The grip lies over the figure and outside its region, so that redrawing never ends a drag."""
    slider = h.div(
        ".grip",
        grip_state(screen, grip),
        id=f"grip-{name}",
        data_grip=name,
        role="slider",
        tabindex=0,
        aria_label=label,
        aria_orientation="vertical" if grip.vertical else "horizontal",
    )
    return h.div(".draggable")[figure, slider]


def fold_of_fields(screen: AnyScreen, keys: Sequence[str], title: str, content: h.Node) -> h.Element:
    """Open whenever one of its fields is in use or at fault: no setting acts unseen."""
    in_use = any(screen.case.get(key) or key in screen.outcome.problems for key in keys)
    return fold(keys[0], title, content, is_open=in_use)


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


def _id(*parts: str) -> str:
    return quote("-".join(parts), errors="replace")


def _choice(screen: AnyScreen, key: str, options: Mapping[str, str], default: str) -> tuple[str, Mapping[str, str]]:
    typed = screen.case.get(key).strip() or default
    chosen = typed if typed in options or typed.lower() not in options else typed.lower()
    # A link may hold a value that is not on offer: show it, beside its error, rather than another one.
    return chosen, options if chosen in options else {chosen: chosen, **options}


def _error(screen: AnyScreen, key: str) -> h.Element:
    problem = screen.outcome.problems.get(key)
    return h.p(".error", id=f"error-{key}")[screen.words.note(problem) if problem else None]


def _field(screen: AnyScreen, key: str, label: h.Node, hint: str, control: h.Node) -> h.Element:
    return h.div(".field")[
        h.label(for_=f"field-{key}")[label],
        control,
        hint and h.p(".hint", id=f"hint-{key}")[hint],
        _error(screen, key),
    ]
