"""Every patient of every reference cohort, typed as measured and then in another unit."""

from functools import partial

import numpy as np
import pytest

from bayescalc.core.case import Case
from bayescalc.core.form import Form
from bayescalc.data.one_patient import read_patient
from bayescalc.tools.sequential.course import drops_sharply
from tests import reference
from tests.tools.running import compute

# From mg/dL to mmol/L.
GLUCOSE, PHOSPHATE = 1 / 18.016, 0.3229
COHORTS = dict.fromkeys(("ogtt_synthetic", "ogtt_stanford", "ogtt_vanderbilt", "ogtt_vanderbilt_diabetes"), GLUCOSE)
COHORTS["phosphate"] = PHOSPHATE
READINGS = [f"min_{minute}" for minute in range(0, 121, 30)]


@pytest.mark.parametrize(("name", "factor"), COHORTS.items())
def test_a_converted_patient_is_asked_about_and_a_real_one_never(name, factor):
    file = f"sequential/{name}.csv"
    inputs = compute(
        "sequential", f"outcome=disease&readings={','.join(READINGS)}", reference.path(file).read_text()
    ).inputs
    rows = np.column_stack([reference.columns(file)[column] for column in READINGS])

    def asked(readings):
        form = Form(Case("sequential", {f"patient.{n}": f"{value:.2f}" for n, value in enumerate(readings, 1)}))
        read_patient(form, inputs.measures, partial(drops_sharply, inputs.design))
        return list(form.problems)

    assert not any(map(asked, rows))
    for slip in (factor, 1 / factor, 10, -1):
        assert all(asked(row[:1] * slip) == ["patient.1"] for row in rows), slip
    passed = [row for row in rows for place in range(1, 5) if not asked([*row[:place], row[place] * factor])]
    # Phosphate's highest results at two hours, in mmol/L, land by its lowest in mg/dL.
    assert len(passed) <= (4 if factor == PHOSPHATE else 0)
