"""The National Diabetes Data Group's criteria of 1979 (Diabetes 28:1039-57): historical, not for diagnosis today."""

import numpy as np

from bayescalc.stats.arrays import Flags, Floats

READINGS = 5
# Normal fasting; diabetic fasting, which is also the normal limit at two hours; diabetic after the load.
LIMITS = {"mg_dl": (115, 140, 200), "mmol_l": (6.4, 7.8, 11.1)}


def samples(fasting: Floats, unit: str) -> Floats:
    return np.where(fasting >= LIMITS[unit][1], 1.0, READINGS)


def classify(rows: Floats, unit: str) -> tuple[Flags, Flags]:
    """Who is diabetic, and who is normal, from readings at 0, 30, 60, 90 and 120 minutes."""
    normal_fasting, raised, high = LIMITS[unit]
    fasting, peak, last = rows[:, 0], rows[:, 1:-1].max(axis=1), rows[:, -1]
    return (fasting >= raised) | ((last >= high) & (peak >= high)), (fasting < normal_fasting) & (last < raised) & (
        peak < high
    )
