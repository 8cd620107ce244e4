"""Buttons that every tool with a file has."""

from bayescalc import saved_case
from bayescalc.case import Case
from bayescalc.ui.data_panel import left_out_table
from bayescalc.ui.screen import Action, AnyScreen, Download, Effect
from bayescalc.ui.spreadsheet import csv_file, table_rows
from bayescalc.upload import Uploads


def _save_left_out(screen: AnyScreen, _: str) -> Effect:
    inputs, result = screen.solved
    table = left_out_table(result.left_out, inputs.sheet, screen.words, most=None)
    return Effect(download=csv_file("bayescalc-left-out", table_rows(table, screen.words), screen.words))


def saving_case(case: Case, name: str, uploads: Uploads | None = None) -> Effect:
    content = saved_case.dump(case, uploads).encode()
    return Effect(download=Download(f"bayescalc-{name}.json", "application/json", content))


DATA_ACTIONS: dict[str, Action] = {"save_left_out": _save_left_out}
