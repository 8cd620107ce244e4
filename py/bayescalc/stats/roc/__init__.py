"""Numeric markers: the ROC curve, its area and its cut-offs."""
