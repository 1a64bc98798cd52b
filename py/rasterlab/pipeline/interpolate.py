"""Turn values at triangles' corners into values at pixels.

Under perspective a value is not linear across the canvas, but value / w is, and so is 1 / w. Each
is a plane, a + b i + c j at pixel (i, j). Dividing the one by the other gives the value back.
"""

from collections.abc import Sequence

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .indexing import counting, rows
from .regions import Pixels, Spans

Plane = Floats
"""(3, K, T): the a, b and c of K values on each of T triangles."""
Coordinates = tuple[Floats, Floats]
"""(F,) columns and (F,) rows."""
_CACHED = 1 << 20  # Bytes of rows that stay in the processor's cache while each column is read.
_TINY_SPAN = 2


def tabulate(planes: Sequence[Plane]) -> Floats:
    """Lay K planes out with one float32 row for each triangle: -, -, a, b, a, b, ..., c, c, ..."""
    singles = planes[0] if len(planes) == 1 else np.concatenate(planes, axis=1)
    _, count, triangles = singles.shape
    table = np.empty((triangles, 2 + 3 * count + count % 2), np.float32)
    pairs, rest = table.T[2 : 2 + 2 * count], table.T[2 + 2 * count :]
    for k in range(count):
        pairs[2 * k], pairs[2 * k + 1], rest[k] = singles[0, k], singles[1, k], singles[2, k]
    return table


def evaluate(table: Floats, count: int, spans: Spans) -> tuple[Coordinates, Floats]:
    """Each fragment's coordinates, and the (K, F) values of the K planes there.

    Both ways work out (a + c j) + b i, so they agree to the bit.
    """
    values = np.empty((count, spans.fragments), np.float32)
    if spans.average(_TINY_SPAN):
        return _by_span(table, spans, values), values
    return _by_pixel(table, spans.singly(), values), values


def _by_span(table: Floats, spans: Spans, values: Floats) -> Coordinates:
    lines, count = rows(table, spans.triangle), len(values)
    columns, j = lines.T, spans.y.astype(np.float32)
    columns[0], columns[1] = spans.x - spans.bounds[:-1], j
    for k in range(count):
        a = columns[2 + 2 * k]
        a += columns[2 + 2 * count + k] * j

    # Two floats' bits make one integer, which is quick to repeat.
    pairs = (spans.repeat(pair).view(np.float32) for pair in lines.view(np.int64).T)
    shift_and_j = next(pairs)
    i = shift_and_j[::2] + counting(spans.fragments, np.float32)
    for value, a_and_b in zip(values, pairs):
        np.multiply(a_and_b[1::2], i, out=value)
        value += a_and_b[::2]
    return i, shift_and_j[1::2]


def _by_pixel(table: Floats, pixels: Pixels, values: Floats) -> Coordinates:
    i, j = pixels.x.astype(np.float32), pixels.y.astype(np.float32)
    end_of_pairs, step = 2 * len(values), _CACHED // table.strides[0]
    for start in range(0, len(pixels), step):
        some = slice(start, start + step)
        columns = rows(table, pixels.triangle[some]).T[2:]
        value = np.multiply(columns[end_of_pairs:][: len(values)], j[some], out=values[:, some])
        value += columns[:end_of_pairs:2]
        value += np.multiply(columns[1:end_of_pairs:2], i[some], order="C")
    return i, j


def along(planes: Ints, spans: Spans) -> tuple[Array, Array]:
    """For (T, 3) int64 planes, (S,) the value at each span's first pixel, and its step."""
    a, b, c = rows(planes, spans.triangle).T[:3]
    first = b * spans.x.astype(np.int64)
    first += c * spans.y.astype(np.int64)
    first += a
    return first, b


def constant(table: Floats, spans: Spans) -> Floats:
    """(T, K) float32 values, each the same all over its triangle, as (K, F)."""
    columns = rows(table, spans.triangle).T
    return np.array([spans.repeat(column) for column in columns])
