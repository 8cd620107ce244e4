"""From a laboratory's own results to a cut-off."""

from bayescalc import synthetic

DATA = {"synthetic": synthetic.two_markers}
