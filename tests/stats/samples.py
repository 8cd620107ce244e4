"""Seeded random tables for property tests: tiny to huge, with many zero cells."""

import random

from bayescalc.stats.counts.table import CELLS, Counts


def tables(how_many, *, seed, digits=(0, 1, 1, 2, 3, 6, 9, 12), smallest=0):
    rng = random.Random(seed)
    return [
        Counts(**{cell: rng.randint(smallest, 10 ** rng.choice(digits)) for cell in CELLS}) for _ in range(how_many)
    ]
