import pytest

from bayescalc.data import tabular
from bayescalc.stats.job import finish

ROWS = [f"Name {chr(65 + n)};{'pos' if n % 2 else 'neg'};{'si' if n % 3 else 'no'}" for n in range(12)]


def read(*lines):
    return finish(tabular.read("\n".join(lines)))


@pytest.mark.parametrize(
    "lines",
    [
        ROWS,
        ROWS[:3],
        ["Name Z;POS;Sì", *ROWS],
        [f"{row};{n + 1}/03/1950" for n, row in enumerate(["Name Z;dubbio;si", *ROWS])],
        [f"{row};{n or 'emolizzato'}" for n, row in enumerate(ROWS)],
    ],
)
def test_a_first_patient_is_not_taken_for_the_header(lines):
    sheet = read(*lines)
    assert (sheet.names[:3], sheet.size) == (("(A)", "(B)", "(C)"), len(lines))


@pytest.mark.parametrize("heading", ["Paziente;Test;Malattia", "Paziente;Test;Si", "id1;T1;D1"])
def test_a_header_over_text_is_still_one(heading):
    assert read(heading, *ROWS).names == tuple(heading.split(";"))


@pytest.mark.parametrize(
    ("lines", "unit"),
    [
        (["id;glucose (mg/dL)", "a;90", "b;95"], "mg/dL"),
        (["id;glucose mg/dL", "a;90", "b;95"], "mg/dL"),
        (["id;glucose", ";[mmol/L]", "a;5", "b;6"], "mmol/L"),
        (["id;glucose", "a;90 mg/dL", "b;95 mg/dL"], "mg/dL"),
        (["id;glucose;unit", "a;90;mg/dL", "b;95;mg/dL"], "mg/dL"),
        (["id;glucose (fasting)", "a;90", "b;95"], ""),
        (["id;AST/ALT", "a;90", "b;95"], ""),
    ],
)
def test_a_columns_unit_is_found_where_the_file_states_it(lines, unit):
    sheet = read(*lines)
    sheet.numbers(sheet.names[1])
    assert sheet.unit(sheet.names[1]) == unit
