"""Index tricks that stand in for inner loops.

Most expand one value for each group into one for each member. Where they can, they write only the
*changes* between members and let a running sum do the rest: in WebAssembly a running sum of
integers costs a tenth of what `np.repeat` does.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from rasterlab.arrays import Array, Bools, Ints

_SIGNS = np.array([1, -1], np.int64) * 0x0101_0101_0101_0101
_FEW_GROUPS = 8  # Up to here, a pass for each is quicker than sorting.


def offsets(counts: Ints) -> Ints:
    """Where each group starts when they are laid end to end, and then where the last one ends.

    >>> offsets(np.array([2, 0, 1, 3, 1])).tolist()
    [0, 2, 2, 3, 6, 7]
    """
    result = np.zeros(len(counts) + 1, np.intp)
    np.add.accumulate(counts, out=result[1:])
    return result


def _changes(values: Array) -> Array:
    changes = np.empty(len(values), values.dtype)
    changes[:1] = values[:1]
    np.subtract(values[1:], values[:-1], out=changes[1:])
    return changes


def _set_starts(result: Array, bounds: Ints, changes: Array, has_empty: bool) -> None:
    """An empty group starts where the next does, so their changes must add up. That is slower."""
    if has_empty:
        np.add.at(result, bounds[:-1], changes)
    else:
        result[bounds[:-1]] = changes


def repeat(values: Ints, bounds: Ints, has_empty: bool = True) -> Array:
    """Each value, once for each member of its group. `bounds` comes from `offsets`.

    >>> repeat(np.array([7, 8, 9]), offsets(np.array([2, 0, 3]))).tolist()
    [7, 7, 9, 9, 9]
    """
    result = np.zeros(bounds[-1] + 1, values.dtype)
    _set_starts(result, bounds, _changes(values), has_empty)
    return np.add.accumulate(result, out=result, dtype=values.dtype)[:-1]


def group_of_member(bounds: Ints) -> Ints:
    """Which group each member is in.

    >>> group_of_member(offsets(np.array([2, 0, 3]))).tolist()
    [0, 0, 2, 2, 2]
    """
    ends = np.bincount(bounds[1:])
    return np.add.accumulate(ends, out=ends)[:-1]


def ranges(first: Ints, bounds: Ints, has_empty: bool = True) -> Array:
    """For each group, its first value, the next whole number, and so on.

    >>> ranges(np.array([10, 20, 30]), offsets(np.array([2, 0, 3]))).tolist()
    [10, 11, 30, 31, 32]
    """
    result = repeat(first - bounds[:-1], bounds, has_empty)
    result += counting(len(result))
    return result


def ramps(first: Ints, step: Ints, bounds: Ints, has_empty: bool = True) -> Array:
    """Like `ranges`, but each group has its own step. Sums may wrap around on the way.

    >>> ramps(np.array([10, 20, 30]), np.array([5, 1, -2]), offsets(np.array([2, 0, 3]))).tolist()
    [10, 15, 30, 28, 26]
    """
    result = repeat(step, bounds, has_empty).base
    assert result is not None
    jumps = first - step if has_empty else first.copy()
    jumps[1:] -= first[:-1] + step[:-1] * (bounds[1:-1] - bounds[:-2] - 1)
    _set_starts(result, bounds, jumps, has_empty)
    return np.add.accumulate(result, out=result)[:-1]


def mask_between(starts: Ints, stops: Ints, size: int) -> Bools:
    """True from each start up to its stop. The stretches must not overlap.

    >>> mask_between(np.array([1, 3]), np.array([2, 5]), 5).tolist()
    [False, True, False, True, True]
    """
    # A running sum again, over words of eight flags. A change reaches the rest of its own word at
    # once, and the earlier flags' places from the next word on.
    places = np.concatenate((starts, stops))
    word, signs = places >> 3, _SIGNS.repeat(len(starts))
    rest_of_word = signs << ((places & 7) << 3)
    changes = np.zeros(size // 8 + 2, np.int64)
    np.add.at(changes, word, rest_of_word)
    np.add.at(changes[1:], word, signs - rest_of_word)
    return np.add.accumulate(changes, out=changes).view(bool)[:size]


def portions(bounds: Ints, most: int) -> Iterator[slice]:
    """Split the groups into consecutive portions with about `most` members or fewer in each.

    >>> [(s.start, s.stop) for s in portions(offsets(np.array([2, 2, 2, 2, 2])), 4)]
    [(0, 2), (2, 3), (3, 5)]
    """
    total, groups = int(bounds[-1]), len(bounds) - 1
    count = -(-total // most)
    cuts = bounds.searchsorted([total * k // count for k in range(1, count)]) if count > 1 else ()
    for start, stop in pairwise((0, *cuts, groups)):
        if start < stop:
            yield slice(int(start), int(stop))


def sorted_order(keys: Ints, limit: int) -> Ints:
    """Indices that sort keys below `limit`, keeping equal ones in order.

    >>> sorted_order(np.array([2, 0, 1, 0, 2]), 3).tolist()
    [1, 3, 2, 0, 4]
    """
    # NumPy sorts 16-bit keys without comparing them, so wider keys go 16 bits at a time.
    order = keys.astype(np.uint8 if limit <= 1 << 8 else np.uint16).argsort(kind="stable")
    if limit > 1 << 16:
        order = order[sorted_order((keys >> 16)[order], (limit >> 16) + 1)]
    return order


def groups_between(values: Ints, ends: Sequence[int]) -> Iterator[tuple[int, Array | slice]]:
    """For each k, what picks out the values from `ends[k]` up to `ends[k + 1]`, if there are any.

    >>> values = np.array([7, 0, 8, 1, 9])
    >>> [(k, values[some].tolist()) for k, some in groups_between(values, [0, 2, 5, 10])]
    [(0, [0, 1]), (2, [7, 8, 9])]
    """
    if len(ends) > _FEW_GROUPS:
        group = np.searchsorted(ends[1:], values, "right")
        order, bounds = sorted_order(group, len(ends)), offsets(np.bincount(group)).tolist()
        yield from ((k, order[a:b]) for k, (a, b) in enumerate(pairwise(bounds)) if a < b)
        return
    for k, (low, high) in enumerate(pairwise(ends)):
        some = values < high if k == 0 else values >= low
        if 0 < k < len(ends) - 2:
            some &= values < high
        if count := np.count_nonzero(some):
            yield k, some if count < len(values) else slice(None)


def rounded(values: Array, fraction_bits: int = 0) -> Array:
    """Round float64s below 2**51 into the low 51 bits of int64s, reusing their memory.

    At 1.5 x 2**52 a float64 has no bits left for a fraction, so adding that much does the rounding.

    >>> rounded(np.array([-2.6, -0.4, 0.4, 0.6, 7])).astype(np.int32).tolist()
    [-3, 0, 0, 1, 7]
    """
    values += 1.5 * 2 ** (52 - fraction_bits)
    return values.view(np.int64)


def interleave(columns: Sequence[Array] | Array, kind: type) -> Array:
    """K arrays of N as an (N, K) table. Column by column is five times as quick as `.T.copy()`.

    >>> interleave([np.array([1, 2]), np.array([3, 4])], int).tolist()
    [[1, 3], [2, 4]]
    """
    table: Array = np.empty((len(columns[0]), len(columns)), kind)
    for k, column in enumerate(columns):
        table[:, k] = column
    return table


def rows(table: Array, index: Ints) -> Array:
    """`table[index]`. A whole row costs little more to fetch than a single number."""
    return table.take(index, axis=0, mode="clip")


_MOST_KEPT = 1 << 17
_counted: dict[type, Array] = {}


def counting(count: int, kind: type = np.intp) -> Array:
    """0, 1, 2 and so on, as `np.arange` gives them, but shared: not to be written to."""
    if count > _MOST_KEPT:
        return np.arange(count, dtype=kind)
    if kind not in _counted or len(_counted[kind]) < count:
        _counted[kind] = np.arange(1 << int(count).bit_length(), dtype=kind)
    return _counted[kind][:count]
