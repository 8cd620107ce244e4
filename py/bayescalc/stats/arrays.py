"""Array types, and sorting. Default integers have 32 bits in the browser: keep products of counts in floats."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


def sorting_order(values: Floats) -> Indices:
    """np.argsort, six times faster in WebAssembly, where comparison sorts are slow.

    NumPy sorts 16-bit keys by radix. Two passes order the values to single precision, and a merge sort,
    which is linear on what is almost sorted, settles the rest.
    """
    with np.errstate(over="ignore"):
        bits = values.astype(np.float32).view(np.int32)
    keys = bits ^ ((bits >> 31) & 0x7FFFFFFF)
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    order = order[np.argsort((keys >> 16).astype(np.int16)[order], kind="stable")]
    return order[np.argsort(values[order], kind="stable")]
