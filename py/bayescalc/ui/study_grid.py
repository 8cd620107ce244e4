"""The form that takes the studies of a meta-analysis: a file, or a grid to type in."""

from collections.abc import Sequence

import htpy as h

from bayescalc import studies
from bayescalc.case import Case
from bayescalc.fields import Form
from bayescalc.studies import MOST_STUDIES
from bayescalc.ui import data_panel
from bayescalc.ui.controls import button, checkboxes, fold_of_fields, select_field, text_field
from bayescalc.ui.screen import Action, AnyScreen, Effect
from bayescalc.ui.words import Words


def on_upload(_: Case) -> dict[str, str]:
    return {"input": "file", "exclude": "", "subgroup": ""}


def column_name(column: str, words: Words) -> str:
    stem = column.rstrip("12")
    return f"{words(f'short.{stem}')} {column[len(stem) :]}".strip()


def label(key: str, words: Words) -> str:
    column, row = studies.split_key(key)
    return words("studies.cell", column=column_name(column, words), row=row) if row else words(f"field.{key}")


def study_names(screen: AnyScreen) -> tuple[str, ...]:
    names = screen.outcome.parsed.get("studies")
    return names if isinstance(names, tuple) else ()


def study_form(screen: AnyScreen, counts: Sequence[str], *, subgroups: bool = False) -> h.Node:
    words, source = screen.words, studies.input_of(screen.case, screen.outcome.sheet)
    inputs = {name: words(f"studies.input.{name}") for name in studies.INPUTS}
    choice = select_field(screen, "input", words("field.input"), inputs, source, reshapes=True)
    if source == "grid":
        return [choice, _grid(screen, counts, subgroups=subgroups)]
    headings = ", ".join(column_name(column, words) for column in ("study", *counts))
    return [
        choice,
        data_panel.data_panel(screen),
        h.p(".hint")[words("studies.columns", headings=headings)],
        subgroups and screen.outcome.sheet is not None and data_panel.column_field(screen, "subgroup", optional=True),
        bool(study_names(screen)) and h.div(".actions")[button(words("studies.edit"), "edit_studies")],
    ]


def exclusion_fold(screen: AnyScreen) -> h.Node:
    names = {name: name for name in study_names(screen)}
    boxes = checkboxes(screen, "exclude", screen.words("field.exclude"), names)
    return bool(names) and fold_of_fields(screen, ("exclude",), screen.words("studies.leave_out"), boxes)


def _row_count(case: Case) -> int:
    asked = int(case.get("rows")) if case.get("rows") in map(str, range(MOST_STUDIES + 1)) else 0
    return max(4, asked, *studies.typed_rows(case))


def _grid(screen: AnyScreen, counts: Sequence[str], *, subgroups: bool) -> h.Node:
    words, rows = screen.words, _row_count(screen.case)
    texts = studies.TEXT_COLUMNS if subgroups else ("study",)

    def field(column: str, row: int) -> h.Node:
        keypad = "numeric" if column in counts else None
        return text_field(screen, f"{column}_{row}", column_name(column, words), keypad=keypad)

    return [
        [
            h.fieldset(".study")[
                h.legend(".visually-hidden")[words("studies.row", row=row)],
                h.div(".pair")[[field(column, row) for column in texts]],
                h.div(".counts")[[field(column, row) for column in counts]],
            ]
            for row in range(1, rows + 1)
        ],
        rows < MOST_STUDIES and h.div(".actions")[button(words("studies.add"), "add_study")],
    ]


def study_actions(counts: Sequence[str]) -> dict[str, Action]:
    def add_study(screen: AnyScreen, _: str) -> Effect:
        rows = min(MOST_STUDIES, _row_count(screen.case) + 1)
        return Effect(case=screen.case.updated({"rows": str(rows)}), focus=f"study_{rows}")

    def edit_studies(screen: AnyScreen, _: str) -> Effect:
        """Every study of the file, left out or faulty ones too: the grid is where they get corrected."""
        values = {key: "" for key in screen.case.values if studies.split_key(key)[1]}
        values |= studies.as_grid(Form(screen.case, screen.outcome.sheet), counts)
        return Effect(
            case=screen.case.updated({**values, "data": "", "subgroup": "", "input": "grid"}), focus="study_1"
        )

    return {"add_study": add_study, "edit_studies": edit_studies}
