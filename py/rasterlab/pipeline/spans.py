"""Turn triangles into spans: on each row, the pixels whose centres are inside.

The *top-left rule* gives a centre that lies exactly on an edge to the triangle on the right of
that edge or, if the edge is level, below it. So neighbours never overlap and never leave a gap.
Here it is one rounding: an interval from a to b has the pixels from ceil(a - 1/2) up to, but
without, ceil(b - 1/2).
"""

from typing import Any

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .indexing import counting, group_of_member, offsets, rounded, rows
from .regions import Spans, Tile

SUBPIXELS = 256
SPAN_LOAD = 8
"""A span takes about as much memory as this many fragments."""


def snap(coordinate: Any) -> Any:
    """To the nearest 1/256 of a pixel, as a GPU does. From here on, coverage is exact."""
    scaled = coordinate * SUBPIXELS + 0.5
    return (np.floor(scaled) if isinstance(scaled, np.ndarray) else scaled // 1) / SUBPIXELS


def edge(x0: Any, y0: Any, x1: Any, y1: Any) -> tuple[Any, Any]:
    """For an edge going down, the (a, b) for which round(a + b j) is its pixel on row j.

    The pixel is ceil(x - 1/2), where x is the edge's position at the row's centre. That is
    round(x), except that an exact half must go down. On the grid, x is a half exactly or else at
    least 1 / (SUBPIXELS^2 dy) from it, so moving x left by half of that settles every tie and
    nothing else. float64's rounding errors are far smaller still.
    """
    height = y1 - y0
    slope = (x1 - x0) / height
    return x0 + slope * (0.5 - y0) - 0.5 / SUBPIXELS**2 / height, slope


def scan(x: Floats, y: Floats, ids: Ints, tile: Tile, overhang: bool = True) -> Spans:
    """The spans within a tile of triangles with (3, T) snapped corners. Some may be empty.

    Without `overhang`, the triangles are known to be inside the tile.
    """
    (x0, x1, x2), (y0, y1, y2) = x, y
    x0, y0, x1, y1 = _upper_first(x0, y0, x1, y1)
    x1, y1, x2, y2 = _upper_first(x1, y1, x2, y2)
    x0, y0, x1, y1 = _upper_first(x0, y0, x1, y1)

    # The middle corner splits a triangle into two halves, each between the long edge and a short.
    first_row = np.ceil(np.array((y0, y1, y2)) - 0.5).astype(np.intp)
    if overhang:
        first_row = first_row.clip(tile.top, tile.bottom)
    bounds = offsets((first_row[1:] - first_row[:-1]).ravel())
    halves = np.empty((2, len(ids), 5))
    halves[0, :, 0], halves[0, :, 1] = edge(x0, y0, x1, y1)
    halves[1, :, 0], halves[1, :, 1] = edge(x1, y1, x2, y2)
    halves[:, :, 2], halves[:, :, 3] = edge(x0, y0, x2, y2)
    labels = halves.view(np.int32)  # Two integers ride along in the fifth column.
    labels[:, :, 8], labels[:, :, 9] = ids, first_row[:2] - bounds[:-1].reshape(2, -1)

    table = rows(halves.reshape(-1, 5), group_of_member(bounds))
    labels = table.view(np.int32)
    row = labels[:, 9] + counting(len(table))
    j = row.astype(float)
    one, other = _pixel(table[:, 0], table[:, 1], j), _pixel(table[:, 2], table[:, 3], j)
    left, right = np.minimum(one, other, dtype=np.intp), np.maximum(one, other, dtype=np.intp)
    if overhang:
        left, right = left.clip(tile.left, tile.right), right.clip(tile.left, tile.right)
    return Spans(labels[:, 8].astype(np.intp), row, left, right - left)


def _upper_first(x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> tuple[Array, ...]:
    """Swap two corners wherever the second is higher up."""
    swap, where = y1 < y0, np.where
    return where(swap, x1, x0), where(swap, y1, y0), where(swap, x0, x1), where(swap, y0, y1)


def _pixel(a: Floats, b: Floats, row: Floats) -> Ints:
    x = b * row
    x += a
    return rounded(x).view(np.int32)[::2]


def loads(y: Floats, area: Floats) -> tuple[Floats, Floats, Floats]:
    """(T,) top, bottom and widest row of triangles, from (3, T) y and twice their areas."""
    top, bottom = np.minimum(np.minimum(y[0], y[1]), y[2]), np.maximum(np.maximum(y[0], y[1]), y[2])
    return top, bottom, np.abs(area) / (bottom - top)
