"""Reports, exports and saved cases. The numbers are fractions of the BNP table (26, 11, 14, 75)."""

import csv
import json
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from bayescalc.__main__ import main
from bayescalc.tools import menu

CLIPBOARD = """async (kind) => (await (await navigator.clipboard.read())[0].getType(kind)).text()"""


@pytest.mark.parametrize(
    ("language", "button", "separator", "row"),
    [
        ("en", "Save the tables for Excel", ",", ["Sensitivity", "65", "49.5"]),
        ("it", "Salva le tabelle per Excel", ";", ["Sensibilità", "65", "49,5"]),
    ],
)
def test_the_csv_follows_the_languages_excel(user, language, button, separator, row):
    user.open(f"#/table?lang={language}").page.locator("#toggle-take-away").click()
    rows = list(csv.reader(user.download(button).splitlines(), delimiter=separator))
    assert row in [[*line[:2], line[2][:4]] for line in rows if len(line) > 2]


def test_the_paragraph_names_the_methods_really_used_and_tables_copy_as_tables(visitor):
    user = visitor(permissions=["clipboard-read", "clipboard-write"]).open()
    user.press("Save")
    expect(user.page.locator(".paragraph")).to_contain_text("Koopman 1984")
    user.fill(method="exact")
    user.press("Copy this text")
    expect(user.page.locator("#message")).to_have_text("Copied.")
    text = user.page.evaluate(CLIPBOARD, "text/plain")
    assert ("Clopper" in text, "Koopman" in text, "70.3%" in text) == (True, False, True)
    user.press("Copy the tables for Word")
    expect(user.page.locator("#message")).to_have_text("Copied.")
    assert "<td>Sensitivity</td><td>65.0% (" in user.page.evaluate(CLIPBOARD, "text/html")


def test_every_tool_prints_and_saves_its_figures_and_a_case_that_the_command_line_replays(visitor, tmp_path, capsys):
    user = visitor(color_scheme="dark").open()
    for name in menu.NAMES:
        user.go_to_tool(name).press("Save")
        for button in user.page.get_by_role("button", name="SVG").all():
            with user.page.expect_download() as download:
                button.click()
            picture = ElementTree.parse(download.value.path()).getroot()
            assert not [value for shape in picture.iter() for value in shape.attrib.values() if value.endswith("%")]
            assert "rgb(27, 39, 53)" in download.value.path().read_text(encoding="utf-8")
            user.page.wait_for_timeout(110)  # Chromium allows ten downloads a second.
        with user.page.expect_download() as download:
            user.page.get_by_role("button", name="PNG").first.click()
        assert struct.unpack(">I", download.value.path().read_bytes()[16:20]) == (1992,)

        user.page.evaluate("dispatchEvent(new Event('beforeprint'))")
        for part in ("Inputs", "Methods and sources", "Version", "Not a medical device"):
            expect(user.page.locator("#printed")).to_contain_text(part)
        user.page.evaluate("dispatchEvent(new Event('afterprint'))")

        (tmp_path / "case.json").write_text(user.download("Save this case"), encoding="utf-8")
        assert main([str(tmp_path / "case.json")]) == 0
        lead = user.answer.locator(".lead").first.text_content()
        assert " ".join(lead.split()) in " ".join(capsys.readouterr().out.split()), name


def test_rows_are_saved_only_on_request_and_then_reopen(user):
    user.open("#/roc").choose_file("cohort.csv", b"id,x,d\nSECRET,3,1\nb,1,1\nc,2,0\nd,0,0\n")
    expect(user.quantity("auc")).to_contain_text("0.750")
    user.settle().press("Save")
    assert "files" not in json.loads(user.download("Save this case"))
    saved = user.download("Save it with the patients’ data")
    user.page.goto("about:blank")
    user.open().choose_file("case.json", saved.encode(), "case")
    expect(user.quantity("auc")).to_contain_text("0.750")
    user.choose_file("case.json", saved[:-20].encode(), "case")
    expect(user.page.locator("#message")).to_contain_text("damaged")
    expect(user.quantity("auc")).to_contain_text("0.750")
