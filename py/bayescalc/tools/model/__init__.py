"""A logistic model: fit it, validate it, and classify records with it (Richardson et al. 2010)."""

from bayescalc import synthetic

DATA = {"synthetic_records": synthetic.surveillance_records, "synthetic": synthetic.two_markers}
