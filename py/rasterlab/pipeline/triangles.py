"""Triangles on the canvas: what the geometry stages hand to the pixel stages."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from rasterlab.arrays import Array, Bools, Floats, Ints

from . import spans
from .indexing import interleave, rows
from .regions import Spans, Tile


@dataclass(frozen=True)
class Triangles:
    """Parallel arrays, with the T triangles along the last axis."""

    face: Ints
    """(T,) which face of the mesh each is, or is a piece of."""
    vertex: Ints
    """(3, T) that face's vertices."""
    x: Floats
    """(3, T) canvas position of each corner, snapped to the grid."""
    y: Floats
    nearness: Floats
    """(3, T) 1 / depth at each corner, or -depth if orthographic: linear across the canvas."""
    nearness_plane: Floats
    """(3, T) the (a, b, c) of nearness = a + b i + c j at pixel (i, j)."""
    weights: Floats | None
    """(3, 3, T) how much of each vertex is in each corner. None when nothing was clipped."""
    box: Tile
    """Holds them all. It may reach beyond the canvas."""

    def __len__(self) -> int:
        return len(self.face)

    def select(self, index: Ints | Bools) -> Self:
        arrays = {name: getattr(self, name) for name in Triangles.__annotations__ if name != "box"}
        return replace(self, **{n: a[..., index] for n, a in arrays.items() if a is not None})

    @cached_property
    def gradients(self) -> "Gradients":
        return Gradients(self.x, self.y)

    @cached_property
    def nearness_rows(self) -> Floats:
        """(T, 3) `nearness_plane`, laid out for fetching a triangle at a time."""
        return interleave(self.nearness_plane, float)

    def at_vertices(self, table: Array, vertex: Ints | None = None) -> Floats:
        """(V, K) values at the mesh's vertices as (3, K, T) float64 at each face's three."""
        if not table.flags.c_contiguous:
            table = interleave(table.T, table.dtype.type)
        values = rows(table, self.vertex if vertex is None else vertex)
        return values.transpose(0, 2, 1).astype(float, order="C")

    def at_corners(self, table: Array, vertex: Ints | None = None) -> Floats:
        """The same at the triangles' corners, which are other places if the face was clipped."""
        return self.from_vertices(self.at_vertices(table, vertex))

    def from_vertices(self, values: Floats) -> Floats:
        if self.weights is None:
            return values
        # As steps from vertex 0, so that a value which is the same at all three stays exactly so.
        steps = np.einsum("cvt,vkt->ckt", self.weights[:, 1:], values[1:] - values[0], order="C")
        corners: Floats = steps + values[0]
        return corners

    def rough_load(self) -> float:
        """No less than their fragments and spans come to, counted as `tiles` does."""
        return float(np.add.reduce(self.gradients.size + self.gradients.extent * spans.SPAN_LOAD))

    def loads(self) -> tuple[Floats, Floats, Floats]:
        """(T,) top, bottom, and the most pixels that each can have in one row."""
        return spans.loads(self.y, self.gradients.area)

    def scan(self, ids: Ints, tile: Tile, some: Ints | slice) -> Spans:
        """The spans of `some` of these triangles, labelled with their (T,) `ids`."""
        overhang = self.box.within(tile) != self.box
        return spans.scan(self.x[:, some], self.y[:, some], ids[some], tile, overhang)


class Gradients:
    """How fast a value changes across and down a triangle, given its values at the corners.

    Going along two edges gives two equations, which Cramer's rule solves:

        v1 - v0 = b (x1 - x0) + c (y1 - y0)
        v2 - v0 = b (x2 - x0) + c (y2 - y0)
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self.dx1, self.dx2, self.dy1, self.dy2 = x[1] - x[0], x[2] - x[0], y[1] - y[0], y[2] - y[0]
        self.area = self.dx1 * self.dy2 - self.dx2 * self.dy1
        """Twice the area. With y down, negative if the corners go counter-clockwise."""
        self.i, self.j = x[0] - 0.5, y[0] - 0.5
        """Corner 0, counted in pixel centres."""

    @cached_property
    def size(self) -> Floats:
        """Twice the area, whichever the winding."""
        size: Floats = np.abs(self.area)
        return size

    @cached_property
    def extent(self) -> Floats:
        """No less than the width plus the height."""
        extent: Floats = np.abs(self.dx1) + np.abs(self.dx2) + np.abs(self.dy1) + np.abs(self.dy2)
        return extent

    def slopes(self, values: Floats) -> Floats:
        """(3, ..., T): the value at corner 0, b and c, from (3, ..., T) values at the corners."""
        first, second, scale = values[1] - values[0], values[2] - values[0], 1.0 / self.area
        slopes = np.empty((3, *first.shape))
        slopes[0] = values[0]
        across = np.multiply(first, self.dy2 * scale, out=slopes[1])
        across -= second * (self.dy1 * scale)
        down = np.multiply(second, self.dx1 * scale, out=slopes[2])
        down -= first * (self.dx2 * scale)
        return slopes

    def plane(self, values: Floats) -> Floats:
        """The same as the (a, b, c) of value = a + b i + c j at pixel (i, j)."""
        plane = self.slopes(values)
        a = plane[0]
        a -= plane[1] * self.i
        a -= plane[2] * self.j
        return plane
