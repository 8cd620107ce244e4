"""Two tests, or several markers, on the same patients."""

from bayescalc import synthetic

DATA = {"synthetic": synthetic.two_markers}
