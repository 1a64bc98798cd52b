"""Turn values at triangles' corners into values at pixels.

Under perspective a value is not linear across the canvas, but value / w is, and so is 1 / w. Each
is a plane, a + b i + c j at pixel (i, j). Dividing the one by the other gives the value back.
"""

from collections.abc import Sequence

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .indexing import counting, repeat_pairs, rows
from .spans import Spans

Plane = tuple[Array, Array, Array]
"""(a, b, c), each (K, T): K values on each of T triangles."""


def tabulate(planes: Sequence[Plane], triangles: int) -> Floats:
    """Lay K planes out with one float32 row for each triangle: -, -, a, b, a, b, ..., c, c, ..."""
    singles = [single for plane in planes for single in zip(*plane)]
    count = len(singles)
    table = np.empty((triangles, 2 + 3 * count + count % 2), np.float32)
    for k, (a, b, c) in enumerate(singles):
        table[:, 2 + 2 * k], table[:, 3 + 2 * k], table[:, 2 + 2 * count + k] = a, b, c
    return table


def evaluate(table: Floats, count: int, spans: Spans) -> tuple[Floats, Floats, Floats]:
    """Each fragment's column (F,) and row (F,), and the (K, F) values of the planes there."""
    by_span = rows(table, spans.triangle)
    columns = by_span.T
    row = spans.y.astype(np.float32)
    columns[0], columns[1] = spans.x - spans.bounds[:-1], row
    for k in range(count):
        a = columns[2 + 2 * k]
        a += columns[2 + 2 * count + k] * row

    pairs = repeat_pairs(by_span, 1 + count, spans.length, spans.bounds)
    shift, j = next(pairs)
    i = shift + counting(len(shift), np.float32)
    values = np.empty((count, len(i)), np.float32)
    for value, (a, b) in zip(values, pairs):
        np.multiply(b, i, out=value)
        value += a
    return i, j, values


def along(planes: Ints, spans: Spans) -> tuple[Array, Array]:
    """For (T, 3) int64 planes, (S,) the value at each span's first pixel, and its step."""
    a, b, c = rows(planes, spans.triangle).T[:3]
    first = b * spans.x.astype(np.int64)
    first += c * spans.y.astype(np.int64)
    first += a
    return first, b


def constant(table: Array, spans: Spans) -> Floats:
    """(K, T) values, each the same all over its triangle, as (K, F)."""
    return np.ascontiguousarray(
        table[:, spans.triangle].T.repeat(spans.length, axis=0).T, np.float32
    )
