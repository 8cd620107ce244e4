"""What every tool is made of: cases, keys, notes, outcomes and saved files. None of it needs NumPy."""
