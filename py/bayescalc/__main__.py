"""The command line: bayescalc TOOL [FILE] key=value ... [--json] [--lang it]."""

import argparse
import io
import json
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from bayescalc import __version__, i18n, saved_case, tools
from bayescalc.case import Case
from bayescalc.notes import BadInput, BadValue, Note, Question, note
from bayescalc.outcome import reasons, to_plain
from bayescalc.ui.screen import AnyScreen, Screen
from bayescalc.ui.text import report_text
from bayescalc.ui.words import Words
from bayescalc.upload import Upload


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _options(arguments)
    words = Words(options.lang)
    try:
        case, uploads = _case(options.tool, options.settings)
        tool = tools.load(case.tool)
        screen = Screen(case, tool.compute(case, uploads), words)
        unknown = dict.fromkeys(screen.outcome.unknown_keys, note("error.unknown_key"))
        if problems := {**unknown, **screen.outcome.problems}:
            raise BadInput(problems)
    except BadInput as error:
        for key, problem in error.problems.items():
            print(f"{key}: {_problem_text(problem, words)}", file=sys.stderr)
        return 2
    print(_json(screen) if options.json else report_text(tool.view.report(screen), screen))
    return 0


def _problem_text(problem: Note, words: Words) -> str:
    answers = (
        f"  {shlex.join(f'{key}={text}' for key, text in answer.settings.items())}  # {words.note(answer.label)}"
        for answer in (problem.answers if isinstance(problem, Question) else ())
        if any(answer.settings.values())
    )
    return "\n".join([words.note(problem), *answers])


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    language = argparse.ArgumentParser(prog="bayescalc", add_help=False)
    language.add_argument("--lang", choices=i18n.languages(), default=i18n.DEFAULT_LANGUAGE)
    words = Words(language.parse_known_args(arguments)[0].lang)
    examples = (
        f"{words(f'tool.{name}.question')}\n  bayescalc {name} {words(f'tool.{name}.command')}"
        for name in tools.names()
    )
    parser = argparse.ArgumentParser(
        prog="bayescalc",
        parents=[language],
        description=words("app.description"),
        epilog="\n".join(examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("tool", help=words("command.tool", options=", ".join(tools.names())))
    parser.add_argument("settings", nargs="*", metavar="[FILE] key=value")
    parser.add_argument("--json", action="store_true", help=words("command.json"))
    parser.add_argument("--version", action="version", version=__version__)
    return parser.parse_intermixed_args(arguments)


def _case(first: str, rest: Sequence[str]) -> tuple[Case, dict[str, Upload]]:
    """`first` is a tool's name or a saved case, whose settings the rest may change."""
    case, uploads = Case(first), dict[str, Upload]()
    if first not in tools.names():
        if not Path(first).is_file():
            raise BadInput({first: note("error.not_a_tool", options=", ".join(tools.names()))})
        try:
            case, uploads = saved_case.load(_content(first, saved_case.LARGEST), tools.names())
        except BadValue as error:
            raise BadInput({first: error.note}) from None
    if not tools.example_data(case.tool):
        return case.updated(_settings(rest)), {}
    from bayescalc.tabular import LARGEST_FILE

    has_file = bool(rest) and ("=" not in rest[0] or os.path.isfile(rest[0]))  # noqa: PTH113 (it allows any text)
    settings = _settings(rest[has_file:])
    paths = {"data": rest[0] if has_file else "", "second": settings.pop("apply_to", "")}
    uploads |= {role: Upload(Path(path).name, _content(path, LARGEST_FILE)) for role, path in paths.items() if path}
    return case.updated({"data": ""} if has_file else {}).updated(settings), uploads


def _content(path: str, largest: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            return file.read(largest + 1)
    except OSError:
        raise BadInput({"file": note("error.unreadable_file", name=path)}) from None


def _settings(arguments: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for argument in arguments:
        key, equals, text = argument.partition("=")
        if not equals:
            raise BadInput({argument: note("error.not_a_setting")})
        if key in values:
            raise BadInput({key: note("error.given_twice")})
        values[key] = text
    return values


def _json(screen: AnyScreen) -> str:
    outcome = screen.outcome
    notes = [
        {"code": item.code, "parameters": item.parameters, "text": screen.words.note(item)}
        for item in (*outcome.notes, *reasons(outcome.result))
    ]
    document = {"tool": screen.case.tool, "inputs": outcome.parsed, "result": outcome.result, "notes": notes}
    return json.dumps(to_plain(document), indent=2, ensure_ascii=False, allow_nan=False)


if __name__ == "__main__":
    sys.exit(main())
