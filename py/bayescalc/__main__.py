"""The command line: bayescalc TOOL [FILE] key=value ... [--json] [--lang it]."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from bayescalc import __version__, i18n, tools
from bayescalc.case import Case
from bayescalc.notes import BadInput, note
from bayescalc.outcome import reasons, to_plain
from bayescalc.ui.screen import AnyScreen, Screen
from bayescalc.ui.text import report_text
from bayescalc.ui.words import Words
from bayescalc.upload import Upload


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    options = _options(arguments)
    words = Words(options.lang)
    tool = tools.load(options.tool)
    try:
        settings, upload = options.settings, None
        if tool.takes_data and settings and ("=" not in settings[0] or Path(settings[0]).is_file()):
            settings, upload = settings[1:], _upload(Path(settings[0]))
        case = Case(tool.name, _settings(settings))
        screen = Screen(case, tool.compute(case, upload), words)
        unknown = dict.fromkeys(screen.outcome.unknown_keys, note("error.unknown_key"))
        if problems := {**unknown, **screen.outcome.problems}:
            raise BadInput(problems)
    except BadInput as error:
        for key, problem in error.problems.items():
            print(f"{key}: {words.note(problem)}", file=sys.stderr)
        return 2
    print(_json(screen) if options.json else report_text(tool.view.report(screen), screen))
    return 0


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
    parser.add_argument("tool", choices=tools.names())
    parser.add_argument("settings", nargs="*", metavar="[FILE] key=value")
    parser.add_argument("--json", action="store_true", help=words("command.json"))
    parser.add_argument("--version", action="version", version=__version__)
    return parser.parse_intermixed_args(arguments)


def _upload(path: Path) -> Upload:
    from bayescalc.tabular import LARGEST_FILE

    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            return Upload(path.name, file.read(LARGEST_FILE + 1))
    except OSError:
        raise BadInput({"file": note("error.unreadable_file", name=str(path))}) from None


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
