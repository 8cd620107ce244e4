"""Two tests, or several markers, on the same patients."""
