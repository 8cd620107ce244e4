"""Buttons that every tool with a file has."""

from bayescalc.ui.data_panel import left_out_table
from bayescalc.ui.screen import Action, AnyScreen, Effect
from bayescalc.ui.spreadsheet import csv_file, table_rows


def _save_left_out(screen: AnyScreen, _: str) -> Effect:
    inputs, result = screen.solved
    table = left_out_table(result.left_out, inputs.sheet, screen.words, most=None)
    return Effect(download=csv_file("bayescalc-left-out", table_rows(table, screen.words), screen.words))


DATA_ACTIONS: dict[str, Action] = {"save_left_out": _save_left_out}
