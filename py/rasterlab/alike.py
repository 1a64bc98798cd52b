"""Finding equal rows, such as the copies of a vertex, by their hashes."""

import numpy as np
from numpy.typing import NDArray

from .arrays import Array, Ints

Hashes = NDArray[np.uint64]


def scramble(values: Array) -> Hashes:
    """A 64-bit hash of each integer."""
    return _stir(_stir(values.astype(np.uint64) + np.uint64(1)))


def row_hashes(rows: Array) -> Hashes:
    """A 64-bit hash of each row of an (N, k) array."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes ^= _bits(column)
        _stir(hashes)
    return hashes


def first_equal(rows: Array) -> Ints:
    """For each row of an (N, k) array, the index of the first row with the same values.

    >>> first_equal(np.array([[7], [4], [7], [5], [4]])).tolist()
    [0, 1, 0, 3, 1]
    """
    itself = np.arange(len(rows), dtype=np.int32)
    hashes = row_hashes(rows)
    order = np.argsort(hashes)
    hashes = hashes[order]
    is_new = np.concatenate([[True], hashes[1:] != hashes[:-1]])
    if is_new.all():
        return itself
    first = np.empty_like(itself)
    first[order] = np.minimum.reduceat(order, np.flatnonzero(is_new))[np.cumsum(is_new) - 1]
    for column in map(_bits, rows.T):  # equal hashes are not proof
        np.copyto(first, itself, where=column[first] != column)
    return first


def _stir(bits: Hashes) -> Hashes:
    bits ^= bits >> np.uint64(32)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    return bits


def _bits(column: Array) -> Array:
    """As bits, NaN equals itself. Adding zero first turns -0.0 into 0.0."""
    return np.asarray(np.add(column, 0, dtype=np.float64)).view(np.uint64)
