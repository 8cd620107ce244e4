"""Reading the settings of the comparison, in whichever of four ways the tests are given."""

from collections.abc import Callable
from dataclasses import dataclass

from bayescalc import cohort, columns
from bayescalc.case import Case
from bayescalc.cohort import Selection, Split
from bayescalc.fields import Form
from bayescalc.notes import note
from bayescalc.stats.counts import CELLS, Counts
from bayescalc.stats.paired import PAIRS, PairedCounts, Pairs
from bayescalc.tabular import Sheet

GROUPS = ("diseased", "healthy")
SIDES = ("first", "second")
LABEL_KEYS = {"first": ("first_positive", "first_negative"), "second": ("second_positive", "second_negative")}
NAMES = ("first_name", "second_name")
MOST_MARKERS = 6
# The keys that belong to one way alone.
WAYS = {
    "counts": [f"{group}_{pair}" for group in GROUPS for pair in PAIRS],
    "margins": [f"{cell}{number}" for number in (1, 2) for cell in CELLS],
    "tests": [*SIDES, *LABEL_KEYS["first"], *LABEL_KEYS["second"]],
    "markers": ["markers", "low"],
}
_SHARED = (*NAMES, "outcome", "diseased", "non_diseased", "patient", "repeats", "decimal_mark")


@dataclass(frozen=True)
class Margins:
    first: Counts
    second: Counts


@dataclass(frozen=True)
class TestColumns:
    first: Split
    second: Split
    selection: Selection


@dataclass(frozen=True)
class MarkerColumns:
    """In those named in `low`, low values point to disease."""

    names: tuple[str, ...]
    low: frozenset[str]
    selection: Selection


Given = PairedCounts | Margins | TestColumns | MarkerColumns


@dataclass(frozen=True, kw_only=True)
class Inputs:
    """`names` are those of two yes-or-no tests, empty where none was typed."""

    source: Given
    names: tuple[str, ...]
    level: int
    file: Sheet | None
    ignores_file: bool

    @property
    def sheet(self) -> Sheet:
        if self.file is None:
            raise LookupError(self.source)
        return self.file


def ways_in(case: Case) -> list[str]:
    return [way for way, keys in WAYS.items() if any(case.get(key).strip() for key in keys)]


def implied_way(case: Case, *, has_file: bool) -> str:
    return next(iter(ways_in(case)), "markers" if has_file else "counts")


def read(form: Form) -> Inputs:
    # What was typed for one way is kept while another is on show.
    form.allow([*_SHARED, *(key for keys in WAYS.values() for key in keys)])
    way = form.choice("given", list(WAYS), implied_way(form.case, has_file=form.sheet is not None))
    if not form.has("given") and len(found := ways_in(form.case)) > 1:
        form.reject("given", note("error.several_ways", options=", ".join(found)))
    level = form.level()
    source = _READERS[way](form)
    is_typed = isinstance(source, PairedCounts | Margins)
    names = tuple(form.text(key) for key in NAMES) if is_typed else ()
    return Inputs(
        source=source,
        names=(source.first.column, source.second.column) if isinstance(source, TestColumns) else names,
        level=level,
        file=form.sheet,
        ignores_file=is_typed and form.sheet is not None and not form.has("data"),
    )


def _counts(form: Form) -> PairedCounts:
    diseased, healthy = (Pairs(**{pair: form.count(f"{group}_{pair}") for pair in PAIRS}) for group in GROUPS)
    if not form.problems:
        for key, group in (("diseased_pp", diseased), ("healthy_pp", healthy)):
            if not group.total:
                form.reject(key, note("error.empty_group"))
    return PairedCounts(diseased=diseased, healthy=healthy)


def _margins(form: Form) -> Margins:
    first, second = (Counts(**{cell: form.count(f"{cell}{number}") for cell in CELLS}) for number in (1, 2))
    if not form.problems:
        totals = {"fn2": (first.diseased, second.diseased), "tn2": (first.non_diseased, second.non_diseased)}
        for key, (one, other) in totals.items():
            if one != other:
                form.reject(key, note("error.unequal_margins", first=one, second=other))
            elif not one:
                form.reject(key, note("error.empty_column"))
    return Margins(first, second)


def _tests(form: Form) -> TestColumns:
    selection = cohort.read_selection(form)
    first, second = (cohort.read_split(form, columns.column(form, side), side, *LABEL_KEYS[side]) for side in SIDES)
    for side, split in zip(SIDES, (first, second), strict=True):
        if split.column and split.column == selection.outcome.column:
            form.reject(side, note("error.same_as_outcome"))
    if first.column and first.column == second.column:
        form.reject("second", note("error.given_twice"))
    return TestColumns(first, second, selection)


def _markers(form: Form) -> MarkerColumns:
    selection = cohort.read_selection(form)
    names = columns.several(form, "markers", fewest=2, most=MOST_MARKERS)
    if selection.outcome.column in names:
        form.reject("markers", note("error.same_as_outcome"))
    low = columns.several(form, "low", fewest=0, most=len(columns.sheet_in(form).names))
    return MarkerColumns(names, frozenset(low) & frozenset(names), selection)


_READERS: dict[str, Callable[[Form], Given]] = {
    "counts": _counts,
    "margins": _margins,
    "tests": _tests,
    "markers": _markers,
}
