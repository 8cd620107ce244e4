"""Stop taking samples as soon as the answer is known (Golhar and Pollock 1986)."""

from bayescalc import synthetic

DATA = {"synthetic_glucose": synthetic.glucose_curves}
