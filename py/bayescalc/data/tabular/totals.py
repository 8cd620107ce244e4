"""Rows that add up other rows, in a short table of counts. Read as data, they would count those patients twice."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bayescalc.data.tabular.spelling import fold, folded_words


def stem(label: str) -> str:
    """Of "Subtotal (95% CI)" or "Total: 40", the words before the detail."""
    return fold(re.split("[:(]", label)[0])


def is_named_total(label: str) -> bool:
    return stem(label) in folded_words("input.summary_words")


def total_rows(labels: Sequence[str], counts: NDArray[np.float64]) -> list[int]:
    """A sum alone proves nothing, since counts can agree by design: the label must be empty or speak of a total."""
    totals: list[int] = []
    others: list[int] = []
    for row, label in enumerate(labels):
        hints = any(map(is_named_total, label.split())) if label else any(labels)
        is_sum = hints and (counts[others[::-1]].cumsum(axis=0) == counts[row]).all(axis=1).any()
        # With a year, the word may be an author: Tot (2005).
        is_named = is_named_total(label) and not re.search("[0-9]{4}", label)
        (totals if is_sum or is_named else others).append(row)
    return totals
