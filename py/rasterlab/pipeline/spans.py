"""Turn triangles into spans: on each row, the pixels whose centres are inside.

The *top-left rule* gives a centre that lies exactly on an edge to the triangle on the right of
that edge or, if the edge is level, below it. So neighbours never overlap and never leave a gap.
Here it is one rounding: an interval from a to b has the pixels from ceil(a - 1/2) up to, but
without, ceil(b - 1/2).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rasterlab.arrays import Array, Bools, Floats, Ints

from .indexing import counting, mask_between, offsets, portions, ranges, rounded

SUBPIXELS = 256
SPAN_LOAD = 8
"""A span takes about as much memory as this many fragments."""
_MASK_GAIN = 16  # A mask passes over this many pixels in the time that an index takes for one.


class Tile(NamedTuple):
    """A rectangle of pixels, without its right and bottom edges."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(tiles: Sequence["Tile"]) -> "Tile":
        if len(tiles) == 1:
            return tiles[0]
        left, top, right, bottom = zip(*tiles)
        return Tile(min(left), min(top), max(right), max(bottom))

    def within(self, other: "Tile") -> "Tile | None":
        """The part that is also in `other`, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Tile(left, top, right, bottom) if left < right and top < bottom else None


@dataclass(frozen=True)
class Spans:
    """Level runs of pixels, as parallel (S,) arrays."""

    triangle: Ints
    y: Ints
    x: Ints
    length: Ints

    def __len__(self) -> int:
        return len(self.length)

    def __getitem__(self, index: Any) -> "Spans":
        return Spans(self.triangle[index], self.y[index], self.x[index], self.length[index])

    @staticmethod
    def join(parts: Sequence["Spans"]) -> "Spans":
        if len(parts) == 1:
            return parts[0]
        columns = [(part.triangle, part.y, part.x, part.length) for part in parts]
        return Spans(*map(np.concatenate, zip(*columns)))

    @cached_property
    def bounds(self) -> Ints:
        """(S + 1,) where each span's fragments start, when all are laid end to end."""
        return offsets(self.length)

    @property
    def fragments(self) -> int:
        return int(self.bounds[-1])

    @cached_property
    def box(self) -> Tile:
        right = (self.x + self.length).max()
        return Tile(int(self.x.min()), int(self.y.min()), int(right), int(self.y.max()) + 1)

    def pixels(self, width: int) -> Ints:
        """(F,) each fragment's index in a flattened canvas."""
        return ranges(self.y * width + self.x, self.bounds)

    def select(self, image: Array) -> tuple[Array, Ints | Bools]:
        """A flat view of an (H, W) image, and what picks these spans' pixels out of it.

        The spans must be in reading order, and must not overlap.
        """
        pixel = self.y * image.shape[1]
        pixel += self.x
        first, end = int(pixel[0]), int(pixel[-1] + self.length[-1])
        if self.fragments * _MASK_GAIN < end - first:
            return image.ravel(), ranges(pixel, self.bounds)
        # Neighbouring spans make one unbroken stretch of the mask.
        pixel -= first
        skipped = pixel - self.bounds[:-1]
        breaks = (skipped[1:] != skipped[:-1]).nonzero()[0]
        starts = np.concatenate((pixel[:1], pixel[1:][breaks]))
        stops = np.concatenate((pixel[breaks] + self.length[breaks], (end - first,)))
        return image.ravel()[first:end], mask_between(starts, stops, end - first)

    def chunks(self, fragments: int) -> Iterator["Spans"]:
        if 0 < self.fragments <= fragments:
            yield self
        elif self.fragments:
            yield from (self[portion] for portion in portions(self.bounds, fragments))

    def where(self, keep: Bools) -> "Spans":
        """The parts of these spans, none of them empty, for which (F,) `keep` is true."""
        begins = np.ones(len(keep) + 1, bool)
        begins[1:-1] = keep[1:] != keep[:-1]
        begins[self.bounds] = True
        cuts = begins.nonzero()[0]
        kept = keep[cuts[:-1]].nonzero()[0]
        start, stop = cuts[kept], cuts[kept + 1]
        span = self.bounds.searchsorted(start, "right") - 1
        x = self.x[span] + start - self.bounds[span]
        return Spans(self.triangle[span], self.y[span], x, stop - start)


NO_SPANS = Spans(*np.empty((4, 0), np.intp))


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
    row_count = (first_row[1:] - first_row[:-1]).ravel()
    bounds = offsets(row_count)
    halves = np.empty((2, len(ids), 5))
    for half, short in zip(halves, ((x0, y0, x1, y1), (x1, y1, x2, y2))):
        half[:, 0], half[:, 1] = edge(*short)
    halves[:, :, 2], halves[:, :, 3] = edge(x0, y0, x2, y2)
    labels = halves.view(np.int32)[:, :, 8:]  # Two integers ride along in the fifth column.
    labels[:, :, 0], labels[:, :, 1] = ids, first_row[:2] - bounds[:-1].reshape(2, -1)

    table = halves.reshape(-1, 5).repeat(row_count, axis=0)
    triangle, row = table.view(np.int32).T[8:]
    row = row + counting(len(table))
    j = row.astype(float)
    one, other = _pixel(table[:, 0], table[:, 1], j), _pixel(table[:, 2], table[:, 3], j)
    left, right = np.minimum(one, other, dtype=np.intp), np.maximum(one, other, dtype=np.intp)
    if overhang:
        left, right = left.clip(tile.left, tile.right), right.clip(tile.left, tile.right)
    return Spans(triangle.astype(np.intp), row, left, right - left)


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
