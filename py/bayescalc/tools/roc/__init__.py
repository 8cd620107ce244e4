"""From a laboratory's own results to a cut-off."""
