"""The parts of `bedside`, put together and checked against each other."""

from bayescalc.tools.bedside import analysis, inputs, keys, view
from bayescalc.tools.contract import Tool, at_once, examples_beside

TOOL = Tool(
    name="bedside",
    own_keys=keys.ALL,
    read=inputs.read,
    run=at_once(analysis.run),
    view=view.VIEW,
    examples=examples_beside(__name__),
)
