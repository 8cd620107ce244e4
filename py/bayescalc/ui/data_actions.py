"""Buttons that every tool with a file has."""

from bayescalc.ui.screen import Action, AnyScreen, Effect
from bayescalc.ui.spreadsheet import csv_file


def _save_left_out(screen: AnyScreen, _: str) -> Effect:
    words = screen.words
    rows = sorted(
        (line, words(f"left_out.{group.reason}"), group.column)
        for group in screen.solved[1].left_out
        for line in group.lines.tolist()
    )
    heading = [words(f"data.column.{name}") for name in ("line", "why", "column")]
    return Effect(download=csv_file("bayescalc-left-out", [heading, *rows], words))


DATA_ACTIONS: dict[str, Action] = {"save_left_out": _save_left_out}
