"""Two or more numeric markers, compared by their areas on the rows that have them all."""

from dataclasses import dataclass, field
from itertools import combinations

from bayescalc.cohort import LeftOut, Ranked, Sieve
from bayescalc.memory import remembered_job
from bayescalc.notes import Note, note
from bayescalc.stats import paired_auc
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import Job
from bayescalc.stats.paired_auc import Placed
from bayescalc.stats.roc import Curve
from bayescalc.tabular import Sheet
from bayescalc.tools.compare.inputs import MarkerColumns
from bayescalc.tools.compare.verdict import verdict

_FEW = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class Marker:
    name: str
    direction: str
    auc: Estimate
    curve: Curve = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    first: str
    second: str
    auc_difference: Estimate
    standard_error: float
    auc_p: float | None
    adjusted_p: float | None
    delong_p: float | None
    verdict: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """`auc_difference` and `auc_p` are those of the first two markers; `comparisons` has every pair."""

    auc_difference: Estimate
    auc_p: float | None
    markers: list[Marker]
    comparisons: list[Comparison]
    n_diseased: int
    n_non_diseased: int
    left_out: list[LeftOut]
    notes: tuple[Note, ...]


@remembered_job
def _place(sheet: Sheet, source: MarkerColumns) -> Job[tuple[dict[str, Placed], list[LeftOut], list[Note]]]:
    sieve, steps = Sieve(sheet, source.selection.decimal_mark), 2 * len(source.names)
    numbers = {}
    for name in source.names:
        numbers[name] = sieve.numbers(name, "markers")
        yield len(numbers) / steps
    diseased = sieve.patients(source.selection, fewest=2)
    placed, notes = {}, list(sieve.notes)
    for name in source.names:
        ranked = Ranked.of(numbers[name], sieve.kept, -1 if name in source.low else 1)
        placed[name] = Placed.of(ranked.scores, diseased)
        notes += ranked.notes(name)
        yield 0.5 + len(placed) / steps
    return placed, sieve.left_out, notes


@remembered_job
def run(sheet: Sheet, source: MarkerColumns, level: float) -> Job[Result]:
    placed, left_out, notes = yield from _place(sheet, source)
    markers = [
        Marker(
            name=name,
            direction="low" if name in source.low else "high",
            auc=each.area.estimate(level),
            curve=each.curve,
        )
        for name, each in placed.items()
    ]
    found = {(a, b): paired_auc.difference(placed[a], placed[b], level) for a, b in combinations(placed, 2)}
    adjusted = paired_auc.holm([difference.p for difference in found.values()])
    comparisons = [
        Comparison(
            first=first,
            second=second,
            auc_difference=difference.estimate,
            standard_error=difference.standard_error,
            auc_p=difference.p,
            adjusted_p=p,
            delong_p=difference.delong_p,
            verdict=verdict(difference.estimate, p, level),
        )
        for ((first, second), difference), p in zip(found.items(), adjusted, strict=True)
    ]
    curve = markers[0].curve
    warnings = [note("note.marker_reversed", column=each.name) for each in markers if (each.auc.value or 0) < 0.5]
    if min(curve.n_diseased, curve.n_non_diseased) < _FEW:
        warnings.append(note("note.rough_areas"))
    return Result(
        auc_difference=comparisons[0].auc_difference,
        auc_p=comparisons[0].auc_p,
        markers=markers,
        comparisons=comparisons,
        n_diseased=curve.n_diseased,
        n_non_diseased=curve.n_non_diseased,
        left_out=left_out,
        notes=(*warnings, *notes),
    )
