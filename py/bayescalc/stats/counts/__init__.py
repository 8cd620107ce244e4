"""Yes-or-no tests: the 2x2 table, its intervals, and Bayes' rule. None of it needs NumPy."""
