"""Lines and points, for wireframes and for `Canvas.line`: Bresenham's pixels, all at once."""

from dataclasses import dataclass

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .assemble import corner_weights, project
from .batch import Batch
from .indexing import offsets, ramps, repeat, rows
from .regions import Pixels, Spans, Tile
from .spans import SPAN_LOAD
from .transform import View
from .triangles import Gradients, Triangles

_AS_TRIANGLE = [0, 1, 0]


@dataclass(frozen=True)
class Strokes(Triangles):
    """Lines, each dressed as a triangle so that the later stages can treat it as one.

    Corners 0 and 1 are the centres of its end pixels. Corner 2 is one pixel to the side of
    corner 0 and has the same values, so values change only along the line.
    """

    thickness: int
    dots: bool
    """Whether these are square points, which reach from corner 0 to a full `thickness` right."""

    def rough_load(self) -> float:
        return float((self.gradients.extent.sum() + len(self)) * self.thickness**2 * SPAN_LOAD)

    def loads(self) -> tuple[Floats, Floats, Floats]:
        top, bottom, width = line_loads(self.x[:2], self.y[:2])
        return top - self.thickness, bottom + self.thickness, width * self.thickness

    def scan(self, ids: Ints, tile: Tile, some: Ints | slice) -> Spans:
        x, y = (np.floor(corners[:, some]).astype(np.int64) for corners in (self.x, self.y))
        ids = ids[some]
        aside_x, aside_y = x[2] - x[0], y[2] - y[0]
        if self.dots:
            x[1] = x[0] + self.thickness - 1
        shifts = range(-(self.thickness // 2), (self.thickness + 1) // 2)
        lines = [scan_lines(x[:2] + aside_x * k, y[:2] + aside_y * k, ids, tile) for k in shifts]
        return Spans.join(lines)


def assemble_strokes(batch: Batch, points: Floats, view: View) -> Strokes:
    """A batch's edges or points."""
    dots = batch.material.shading == "points"
    ends = batch.mesh.points[:, None].repeat(2, axis=1) if dots else batch.mesh.edges
    thickness = view.samples * (batch.material.point_size if dots else 1)
    clipped, canvas, box = project(points, ends, view)
    point = clipped.corners.T
    x, y, nearness = (values[point[_AS_TRIANGLE]] for values in canvas)
    x, y = np.floor(x) + 0.5, np.floor(y) + 0.5
    if dots:
        x -= thickness // 2
    shallow = np.abs(x[1] - x[0]) >= np.abs(y[1] - y[0])
    x[2] += ~shallow
    y[2] += shallow
    single = (x[1] == x[0]) & (y[1] == y[0])
    x[1] += single * 0.25  # Still the same pixel, but now the triangle has an area.

    edge = np.arange(len(ends)) if clipped.source is None else clipped.source
    vertex = rows(ends, edge).T[_AS_TRIANGLE]
    weights = corner_weights(clipped, point)
    if weights is not None:
        weights = np.pad(weights[_AS_TRIANGLE], ((0, 0), (0, 1), (0, 0)))
    box = Tile(*(edge + thickness * way for edge, way in zip(box, (-1, -1, 1, 1))))
    plane = Gradients(x, y).plane(nearness)
    return Strokes(edge, vertex, x, y, nearness, plane, weights, box, thickness, dots)


def line_loads(x: Array, y: Array) -> tuple[Floats, Floats, Floats]:
    """(N,) top, bottom and widest row of lines with (2, N) ends. Each pixel is a span."""
    top, bottom = y.min(axis=0), y.max(axis=0) + 1.0
    return top, bottom, np.abs(x[1] - x[0]) / (bottom - top) * SPAN_LOAD + 1


def steps_aside(along: Ints, d: Ints | int, n: Ints | int) -> Array:
    """How many of its d steps aside Bresenham's loop has made, after some of its n steps along.

    >>> steps_aside(np.arange(5), 1, 4).tolist()
    [0, 0, 1, 1, 1]
    """
    return (along * (2 * d) + n) // (2 * n)


def scan_lines(x: Ints, y: Ints, ids: Ints, tile: Tile) -> Pixels:
    """Each pixel in the tile of lines with (2, N) int64 ends, in order."""
    steep = np.abs(y[1] - y[0]) > np.abs(x[1] - x[0])
    walks = np.array([_walk(x, tile.left, tile.right), _walk(y, tile.top, tile.bottom)])
    (_, _, n, first, last), (_, _, d, low, high) = np.where(steep, walks[::-1], walks)

    # `steps_aside`, turned round, says which steps are inside the tile on the shorter axis.
    level, twice_d = d == 0, np.maximum(2 * d, 1)
    first = np.maximum(first, np.where(level, 0, -((n - 2 * n * low) // twice_d)))
    last = np.minimum(last, np.where(level, n, (2 * n * high + n - 1) // twice_d))
    count = np.where(low <= high, np.maximum(last - first + 1, 0), 0).astype(np.intp)

    shown, bounds = count.nonzero()[0], offsets(count[count > 0])
    first, n = first[shown], np.maximum(n[shown], 1)
    x, y = (_stepped(walk[:3, shown], n, first, bounds) for walk in walks)
    return Pixels.at(repeat(ids[shown].astype(np.intp), bounds, has_empty=False), y, x)


def _stepped(walk: Ints, n: Ints, first: Ints, bounds: Ints) -> Ints:
    """One coordinate of each pixel: `steps_aside` from step `first` on, with no division a pixel.

    The quotient's fraction is a multiple of 1 / 2n. Starting half way between two of those leaves
    more room than the rounding of a 48-bit step can use up across a canvas.
    """
    start, sign, d = walk
    whole = steps_aside(first, d, n)
    fraction = (first * (2 * d) + n - whole * (2 * n) + 0.5) / (2 * n)
    at_first = np.rint(np.where(sign > 0, fraction, 1 - fraction) * 2.0**48).astype(np.int64)
    at_first += (start + sign * whole) << 48
    step = np.rint(sign * d / n * 2.0**48).astype(np.int64)
    return ramps(at_first, step, bounds, has_empty=False).view(np.uint16)[3::4].astype(np.intp)


def _walk(ends: Ints, low: int, high: int) -> tuple[Array, ...]:
    """Along one axis: start, direction, distance, and the first and last move inside the tile."""
    start, forwards, distance = ends[0], ends[1] >= ends[0], np.abs(ends[1] - ends[0])
    first = np.where(forwards, low - start, start - (high - 1))
    last = first + (high - 1 - low)
    return start, forwards * 2 - 1, distance, first.clip(0, distance + 1), last.clip(-1, distance)
