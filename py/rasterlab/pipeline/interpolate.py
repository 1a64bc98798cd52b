"""Turn values at triangles' corners into values at pixels.

Under perspective a value is not linear across the canvas, but value / w is, and so is 1 / w. Each
is a plane, a + b i + c j at pixel (i, j). Dividing the one by the other gives the value back.
"""

from collections.abc import Sequence

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .indexing import counting, repeat_columns, rows
from .spans import Spans

Plane = tuple[Array, Array, Array]
"""(a, b, c), each (K, T): K values on each of T triangles."""


def tabulate(planes: Sequence[Plane], triangles: int) -> Floats:
    """Lay K planes out with one float32 row for each triangle: -, -, a, b, a, b, ..., c, c, ..."""
    count = sum(len(a) for a, _, _ in planes)
    columns = np.empty((2 + 3 * count + count % 2, triangles), np.float32)
    pairs, downs, first = columns[2 : 2 + 2 * count], columns[2 + 2 * count :], 0
    for a, b, c in planes:
        end = first + len(a)
        pairs[2 * first : 2 * end : 2], pairs[2 * first + 1 : 2 * end : 2] = a, b
        downs[first:end], first = c, end
    return columns.T.copy()


def evaluate(table: Floats, count: int, spans: Spans) -> tuple[Floats, Floats, Floats]:
    """Each fragment's column (F,) and row (F,), and the (K, F) values of the planes there."""
    by_span = rows(table, spans.triangle)
    columns = by_span.T
    row = spans.y.astype(np.float32)
    columns[0], columns[1] = spans.x - spans.bounds[:-1], row
    for k in range(count):
        a = columns[2 + 2 * k]
        a += columns[2 + 2 * count + k] * row

    shift, j, *lines = repeat_columns(by_span, 2 + 2 * count, spans.length, spans.bounds)
    i = shift + counting(len(shift), np.float32)
    values = np.empty((count, len(i)), np.float32)
    for value, a, b in zip(values, lines[::2], lines[1::2]):
        np.multiply(b, i, out=value)
        value += a
    return i, j, values


def along(planes: Ints, spans: Spans) -> tuple[Array, Array]:
    """For (T, 3) int64 planes, (S,) the value at each span's first pixel, and its step."""
    a, b, c = rows(planes, spans.triangle).T[:3]
    first = b * spans.x
    first += c * spans.y
    first += a
    return first, b


def constant(table: Array, spans: Spans) -> Floats:
    """(K, T) values, each the same all over its triangle, as (K, F)."""
    return np.ascontiguousarray(
        table[:, spans.triangle].T.repeat(spans.length, axis=0).T, np.float32
    )
