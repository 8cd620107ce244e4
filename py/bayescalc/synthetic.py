"""Synthetic cohorts for the examples. They are drawn from seeded formulas, and describe no real patient or assay."""

import math
import random
from collections.abc import Iterable, Sequence


def as_text(names: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in (names, *rows)) + "\n"


def two_markers(size: int = 400, seed: int = 2007) -> str:
    """Two correlated log-normal markers, the first with a detection limit, and each as a yes-or-no test."""
    rng = random.Random(seed)

    def patient(number: int) -> tuple[object, ...]:
        diseased, shared = rng.random() < 0.3, rng.gauss(0, 0.7)
        new = math.exp(3.6 + 1.7 * diseased + shared + rng.gauss(0, 0.7))
        old = math.exp(5.0 + 1.25 * diseased + shared + rng.gauss(0, 0.75))
        tests = ["pos" if positive else "neg" for positive in (new >= 80, old >= 280)]
        return f"P{number:04}", "<5" if new < 5 else round(new), round(old), *tests, rng.choice("FM"), int(diseased)

    return as_text(
        ("id", "marker A", "marker B", "test A", "test B", "sex", "status"), map(patient, range(1, size + 1))
    )
