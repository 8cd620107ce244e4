"""Bayescalc without the page: the command line and the library, on the page's own path from case to result."""
