"""The parts of `sequential`, put together and checked against each other."""

from bayescalc.data import synthetic
from bayescalc.tools.contract import Tool, examples_beside
from bayescalc.tools.sequential import analysis, inputs, keys, view

TOOL = Tool(
    name="sequential",
    own_keys=keys.ALL,
    read=inputs.read,
    run=analysis.run,
    view=view.VIEW,
    examples=examples_beside(__name__),
    reads_files=True,
    example_tables={"synthetic_glucose": synthetic.glucose_curves},
)
