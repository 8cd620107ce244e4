"""The published counts of the example."""

from bayescalc.data.synthetic import as_text


def telomerase() -> str:
    """The published counts of Glas et al., J Urol 2003;169:1975-82: urinary telomerase for bladder cancer."""
    diseased = {"Ito": (25, 8), "Rahat": (17, 4), "Kavaler": (88, 16), "Yoshida": (16, 10), "Ramakumar": (40, 17)}
    diseased |= {"Landman": (38, 9), "Kinoshita": (23, 19), "Gelmini": (27, 6), "Cheng": (14, 3), "Cassel": (37, 7)}
    others = ((1, 25), (3, 11), (16, 31), (3, 80), (1, 137), (6, 24), (0, 12), (2, 18), (3, 29), (22, 7))
    rows = ((name, *first, *second) for (name, first), second in zip(diseased.items(), others, strict=True))
    return as_text(("study", "tp", "fn", "fp", "tn"), rows)
