"""A logistic model: fit it, validate it, and classify records with it (Richardson et al. 2010)."""
