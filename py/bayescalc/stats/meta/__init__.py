"""Meta-analysis of one test, or of two."""
