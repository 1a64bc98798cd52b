"""Index tricks that the readers share."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats, Ints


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
