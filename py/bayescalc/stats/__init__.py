"""Mathematics only: no input or output, no words. Probabilities run from 0 to 1."""
