"""Names for the kinds of array that the code passes around, and two helpers for any of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Packed = NDArray[np.uint32]
"""Colours, each with its four bytes R, G, B, A in one integer."""
_WARMEST = 3 << 20


def warmed(table: Array, reads: int) -> Array:
    """A contiguous table, fetched into the processor's cache if that will pay for so many reads.

    Reads in order overlap. Indexed ones wait in turn, which doubles their cost.
    """
    if table.nbytes < min(reads * 64, _WARMEST):
        table.ravel().view(np.uint8)[::64].max()
    return table


def frozen(array: Array) -> Array:
    """Make an array read-only, so that what is cached from it cannot go stale."""
    array.flags.writeable = False
    return array
