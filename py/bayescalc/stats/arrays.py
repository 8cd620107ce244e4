"""Array types and helpers. Default integers have 32 bits in the browser: keep products of counts in floats."""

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


def two_thirds(diseased: Flags, seed: int) -> Flags:
    """A random two thirds of each group."""
    rng, chosen = np.random.default_rng(seed), np.ones(len(diseased), dtype=bool)
    for group in (False, True):
        rows = rng.permutation(np.flatnonzero(diseased == group))
        chosen[rows[: round(len(rows) / 3)]] = False
    return chosen


def inner_products(first: Floats, second: Floats) -> Floats:
    """first @ second.T. The browser's NumPy has no BLAS, and this form runs several times faster than matmul."""
    products: Floats = np.einsum("ij,kj->ik", np.ascontiguousarray(first), np.ascontiguousarray(second))
    return products
