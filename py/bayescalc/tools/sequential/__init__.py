"""Stop taking samples as soon as the answer is known (Golhar and Pollock 1986)."""
