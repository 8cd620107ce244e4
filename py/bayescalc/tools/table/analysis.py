"""From four counts to every measure of accuracy."""

from collections.abc import Iterator
from dataclasses import dataclass

from bayescalc.case import Case
from bayescalc.fields import Form
from bayescalc.notes import Note, note
from bayescalc.stats.accuracy import METHODS, Accuracy, accuracy
from bayescalc.stats.counts import CELLS, Counts

MARGINS = {
    "positive": ("tp", "fp"),
    "negative": ("fn", "tn"),
    "diseased": ("tp", "fn"),
    "non_diseased": ("fp", "tn"),
    "all": CELLS,
}


@dataclass(frozen=True, kw_only=True)
class Inputs:
    counts: Counts
    level: int = 95
    method: str = "score"
    test_name: str = ""
    condition: str = ""


@dataclass(frozen=True, kw_only=True)
class Result(Accuracy):
    notes: tuple[Note, ...]


def read(form: Form) -> Inputs:
    return Inputs(
        counts=Counts(**{cell: form.count(cell) for cell in CELLS}),
        level=form.level(),
        method=form.choice("method", tuple(METHODS), Inputs.method),
        test_name=form.text("test_name"),
        condition=form.text("condition"),
    )


def run(inputs: Inputs) -> Result:
    measures = accuracy(inputs.counts, level=inputs.level / 100, methods=METHODS[inputs.method])
    return Result(**vars(measures), notes=tuple(_notes(inputs, measures)))


def margins(case: Case) -> dict[str, int | None]:
    """Each total as soon as its own cells are readable, whatever the others hold."""
    form = Form(case)
    counts = {cell: form.count(cell) for cell in CELLS}
    return {
        name: None if form.problems.keys() & cells else sum(counts[cell] for cell in cells)
        for name, cells in MARGINS.items()
    }


def _notes(inputs: Inputs, measures: Accuracy) -> Iterator[Note]:
    youden = measures.youden
    if youden.value is not None and youden.interval:
        if youden.value < 0:
            yield note("note.worse_than_chance")
        elif youden.value == 0:
            yield note("note.chance")
        elif youden.method == "newcombe" and youden.interval[0] <= 0:
            yield note("note.maybe_chance")
    if inputs.method == "simel2007":
        yield note("note.indirect_is_wide")
