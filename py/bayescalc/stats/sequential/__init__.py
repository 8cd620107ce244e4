"""Stopping rules for repeated readings."""
