"""Meta-analysis of studies that gave two tests to the same patients (Verde, BAYES 2013)."""
