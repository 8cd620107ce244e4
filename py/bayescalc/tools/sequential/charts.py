"""The numbers behind the rule's figures and its look-up chart."""

from collections.abc import Sequence

import numpy as np

from bayescalc.stats.arrays import Flags, Floats, Indices
from bayescalc.stats.sequential import sprt
from bayescalc.stats.sequential.sprt import CONTINUE, DISEASE, Bounds
from bayescalc.tools.sequential.course import to_model
from bayescalc.tools.sequential.design import Design


def usual_span(design: Design, reading: int) -> tuple[float, float]:
    """No wider than the values that raise no question."""
    span = np.clip(design.groups.span(reading, 2.5), *to_model(design, design.readings[reading].seen.plausible))
    low, high = (np.exp(span) if design.logarithmic else span).tolist()
    return low, high


def still_open(design: Design, bounds: Bounds, known: Sequence[float], values: Sequence[float]) -> list[float]:
    """The values of the next reading that decide nothing."""
    rows = np.array([[*known, value] for value in values]).reshape(len(values), len(known) + 1)
    return [value for value, is_open in zip(values, _are_open(design, bounds, rows), strict=True) if is_open]


def _are_open(design: Design, bounds: Bounds, rows: Floats) -> Flags:
    are_open: Flags = design.groups.paths(to_model(design, rows)).decide(bounds, design.groups.readings)[0] == CONTINUE
    return are_open


def after_two(design: Design, bounds: Bounds, firsts: Floats, seconds: Floats) -> Indices:
    """The verdict for each first reading, in rows, and each second."""
    groups, known = design.groups, to_model(design, firsts)[:, None]
    alone = groups.paths(known).verdicts(bounds, groups.readings)
    return np.where(alone == CONTINUE, sprt.next_verdicts(groups, bounds, known, to_model(design, seconds)), alone)


def third_thresholds(design: Design, bounds: Bounds, first: float, seconds: Floats) -> list[list[tuple[float, float]]]:
    """Where the third reading starts to mean disease, against the second, in unbroken stretches."""
    groups, thirds = design.groups, np.linspace(*usual_span(design, 2), 300)
    if groups.diseased.mean[2] < groups.healthy.mean[2]:
        thirds = thirds[::-1]
    known = np.column_stack([np.full(len(seconds), first), seconds])
    disease = sprt.next_verdicts(groups, bounds, to_model(design, known), to_model(design, thirds)) == DISEASE
    # The last change, going towards the diseased group, after which every value means disease.
    start = len(thirds) - np.logical_and.accumulate(disease[:, ::-1], axis=1).sum(axis=1)
    shown = np.flatnonzero(_are_open(design, bounds, known) & (start > 0) & (start < len(thirds)))
    runs = np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1)
    return [list(zip(seconds[run].tolist(), thirds[start[run]].tolist(), strict=True)) for run in runs if len(run)]
