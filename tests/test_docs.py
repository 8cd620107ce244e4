"""The manual's commands are run as they are written. A block that opens "```csv NAME" is that file."""

import re
import shlex

import pytest

from bayescalc.__main__ import main
from tooling.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_says_and_links_lead_somewhere(page, tmp_path, monkeypatch, capsys):
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"```csv (\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, encoding="utf-8")
    for command, promised in re.findall(r"^ *bayescalc ([^#\n]*)(?:# (.*))?$", text.replace("\\\n", " "), re.MULTILINE):
        assert main(shlex.split(command)) == 0, command
        assert promised in capsys.readouterr().out, command
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
