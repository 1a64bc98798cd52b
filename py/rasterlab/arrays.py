"""Names for the kinds of array that the code passes around."""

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


def frozen(array: Array) -> Array:
    """Make an array read-only, so that what is cached from it cannot go stale."""
    array.flags.writeable = False
    return array
