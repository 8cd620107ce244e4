"""From four counts to every measure of accuracy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from bayescalc.core.notes import Note, note
from bayescalc.core.stages import Stages
from bayescalc.stats.counts.accuracy import METHODS, Accuracy, accuracy
from bayescalc.tools.table.inputs import Inputs


@dataclass(frozen=True, kw_only=True)
class Result(Accuracy):
    notes: tuple[Note, ...]

    JSON_KEYS: ClassVar[str] = """
        sensitivity specificity ppv npv efficiency prevalence lr_positive lr_negative pre_test_odds
        post_test_odds_positive post_test_odds_negative post_test_probability_positive
        post_test_probability_negative nnd youden diagnostic_odds_ratio
    """


def run(inputs: Inputs, _: Stages) -> Result:
    measures = accuracy(inputs.counts, level=inputs.level / 100, methods=METHODS[inputs.method])
    return Result(**vars(measures), notes=tuple(_notes(inputs, measures)))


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
