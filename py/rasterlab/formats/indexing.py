"""Index tricks that the readers share."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..arrays import Array, Floats, Ints


def starts_of(counts: Ints) -> Ints:
    """Where each run begins when runs of these lengths are laid end to end.

    >>> starts_of(np.array([3, 1, 0, 2, 4])).tolist()
    [0, 3, 4, 4, 6]
    """
    return np.cumsum(counts, dtype=np.intp) - counts


def count_within(counts: Ints) -> Ints:
    """Count from zero along each run.

    >>> count_within(np.array([3, 2])).tolist()
    [0, 1, 2, 0, 1]
    """
    return np.arange(counts.sum()) - np.repeat(starts_of(counts), counts)


def scramble(values: Array) -> NDArray[np.uint64]:
    """A 64-bit hash of each integer."""
    return _stir(_stir(values.astype(np.uint64) + np.uint64(1)))


def _stir(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    bits ^= bits >> np.uint64(32)
    bits *= np.uint64(0x9E3779B97F4A7C15)
    return bits


def first_equal(rows: Array) -> Ints:
    """For each row of an (N, k) array, the index of the first row with the same values.

    >>> first_equal(np.array([[7], [4], [7], [5], [4]])).tolist()
    [0, 1, 0, 3, 1]
    """
    itself = np.arange(len(rows), dtype=np.int32)
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes ^= _bits(column)
        _stir(hashes)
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


def _bits(column: Array) -> Array:
    """As bits, NaN equals itself. Adding zero first turns -0.0 into 0.0."""
    return np.asarray(np.add(column, 0, dtype=np.float64)).view(np.uint64)


def connected(count: int, left: Ints, right: Ints) -> Ints:
    """Label each of `count` things with the lowest one that the links left-right join it to.

    >>> connected(5, np.array([4, 1]), np.array([2, 4])).tolist()
    [0, 1, 1, 3, 1]
    """
    label = np.arange(count)
    left, right = left.astype(np.intp, copy=False), right.astype(np.intp, copy=False)
    while len(left):
        np.minimum.at(label, np.maximum(left, right), np.minimum(left, right))
        while not np.array_equal(further := label[label], label):
            label = further
        left, right = label[left], label[right]
        apart = np.flatnonzero(left != right)
        left, right = left[apart], right[apart]
    return label


def pick(vectors: Floats, index: Ints) -> Floats:
    """Some of (3, N) vectors: several times quicker than `vectors[:, index]`."""
    return vectors.take(index, axis=1, mode="clip")


def sum_by(group: Ints, vectors: Floats, groups: int) -> Floats:
    """Add up (3, N) vectors into (3, groups)."""
    return np.array([np.bincount(group, row, groups) for row in vectors])
