"""Turn diagnostic-test evidence into a probability, with honest intervals."""

__version__ = "0.2.0"
