"""From one patient's pre-test probability to a decision (Polansky and Lamb 1989)."""
