"""Which of two tests, or of several markers, does better on the same patients."""

from bayescalc.stats.job import Job
from bayescalc.tools.compare import binary, markers
from bayescalc.tools.compare.inputs import Inputs, MarkerColumns, read

__all__ = ["read", "run"]

Result = binary.Result | markers.Result


def run(inputs: Inputs) -> binary.Result | Job[markers.Result]:
    if isinstance(inputs.source, MarkerColumns):
        return markers.run(inputs.sheet, inputs.source, inputs.level / 100)
    return binary.run(inputs, inputs.source)
