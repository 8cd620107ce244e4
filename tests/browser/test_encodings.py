"""Files in each encoding, opened in the built page. The expected areas are pairs that can be counted."""

import pytest
from playwright.sync_api import expect

LIMITS = "N°;marker;disease\r\n1;≥900;SÌ\r\n2;40;SÌ\r\n3;≤5;NO\r\n4;50;NO\r\n"
DIPSTICK = "N°;marker;disease\r\n1;3;+\r\n2;1;+\r\n3;0;-\r\n4;2;-\r\n"


@pytest.mark.parametrize(("text", "encoding"), [(LIMITS, "utf-8"), (LIMITS, "utf-16"), (DIPSTICK, "cp1252")])
def test_every_row_counts(user, text, encoding):
    user.open("#/roc").choose_file("export.csv", text.encode(encoding))
    expect(user.field("marker")).to_contain_text("N°")
    user.fill(marker="marker", outcome="disease")
    expect(user.quantity("auc")).to_contain_text("0.750")
