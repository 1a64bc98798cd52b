"""A surface made of triangles."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from . import arguments, color
from .alike import first_equal, row_hashes, scramble
from .arrays import Array, Bools, frozen
from .errors import RasterlabError
from .vectors import cross, dot, length, normalize

MAX_TRIANGLES = 8_000_000
BUILT_IN = "position", "normal", "view", "uv", "depth", "color", "x", "y", "discard"
"""What every shader can read. A mesh's own attributes need other names."""


class Mesh:
    """V vertices and T triangles, counter-clockwise seen from the front. It cannot be changed.

    positions   (V, 3)
    faces       (T, 3) vertex numbers, from 0
    normals     (V, 3); if left out, smoothed over the triangles that share each vertex
    uvs         (V, 2) texture coordinates
    colors      (V, 3) or (V, 4), from 0 to 255
    outline     (T, 3) whether wireframe draws the edge from each corner to the next
    attributes  names for (V,) or (V, K) numbers, which a shader reads as `frag.NAME`
    """

    def __init__(
        self,
        positions: Any,
        faces: Any,
        normals: Any = None,
        uvs: Any = None,
        colors: Any = None,
        *,
        outline: Any = None,
        attributes: Mapping[str, Any] | None = None,
    ) -> None:
        # Stored a coordinate at a time, which is how the pipeline reads them.
        self._positions = frozen(
            np.array(arguments.rows("positions", positions, [3]), np.float64, order="F")
        )
        self._faces = _faces(faces, len(self._positions))
        self._normals = None if normals is None else self._per_vertex("normals", normals, [3])
        self._uvs = None if uvs is None else self._per_vertex("uvs", uvs, [2])
        self._colors = (
            None if colors is None else self._per_vertex("colors", _levels(colors), [3, 4])
        )
        self._reach: tuple[tuple[float, ...], float] = (), 0
        self._outline = None
        if outline is not None:
            self._outline = frozen(arguments.rows("outline", outline, [3], len(self._faces)) != 0)
        if not isinstance(attributes, Mapping | None):
            arguments.refuse("attributes", "a dict of names and arrays", attributes)
        self._attributes = {
            name: self._attribute(name, v) for name, v in (attributes or {}).items()
        }

    def _per_vertex(self, name: str, values: Any, widths: list[int]) -> Array:
        table = arguments.rows(name, values, widths, len(self._positions))
        return frozen(np.array(table, np.float32, order="C"))

    def _attribute(self, name: str, values: Any) -> Array:
        if not isinstance(name, str) or not name.isidentifier() or name in BUILT_IN:
            arguments.refuse(
                "an attribute's name", "a Python name that frag does not have yet", name
            )
        array = arguments.numbers(name, values)
        if array.ndim == 1:
            return self._per_vertex(name, array[:, None], [1])[:, 0]
        return self._per_vertex(name, array, [1, 2, 3, 4])

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.positions)} vertices and {len(self.faces)} triangles>"

    @property
    def positions(self) -> Array:
        return self._positions

    @property
    def faces(self) -> Array:
        return self._faces

    @property
    def normals(self) -> Array:
        if self._normals is None:
            self._normals = frozen(smooth_normals(self.positions, self.faces))
        return self._normals

    @property
    def uvs(self) -> Array | None:
        return self._uvs

    @property
    def colors(self) -> Array | None:
        return self._colors

    @property
    def outline(self) -> Bools:
        return np.ones(self.faces.shape, bool) if self._outline is None else self._outline

    @property
    def attributes(self) -> Mapping[str, Array]:
        return self._attributes

    @cached_property
    def bounds(self) -> Array:
        """(2, 3) lowest and highest corner of the box around the vertices."""
        if not len(self.positions):
            return frozen(np.zeros((2, 3)))
        return frozen(np.array([self.positions.min(axis=0), self.positions.max(axis=0)]))

    @cached_property
    def box(self) -> Array:
        """(4, 8) that box's corners, as columns (x, y, z, 1)."""
        return frozen(np.array(list(product(*self.bounds.T, [1]))).T)

    def reach(self, point: tuple[float, ...]) -> float:
        """The distance from a point to the farthest vertex. The last answer is remembered."""
        if self._reach[0] != point:
            self._reach = point, float(length((self.positions - point).T).max(initial=0))
        return self._reach[1]

    @cached_property
    def size(self) -> int:
        """The number of vertices or of triangles, whichever is greater."""
        return max(len(self.positions), len(self.faces))

    @cached_property
    def layout(self) -> tuple[Any, ...]:
        """What each vertex has. Meshes that agree on this can be joined."""
        arrays = {"uvs": self.uvs, "colors": self.colors, **self.attributes}
        return self.translucent, *((n, a.shape[1:]) for n, a in arrays.items() if a is not None)

    @cached_property
    def closed(self) -> bool:
        """Whether every edge is walked once each way, as on a watertight surface.

        Each edge adds a fingerprint that changes sign with its direction, so all must cancel.
        """
        a = scramble(row_hashes(self.positions))[self.faces]
        b = np.roll(a, 1, axis=1)
        return bool((a * (b >> 17) - b * (a >> 17)).sum() == 0)

    @cached_property
    def translucent(self) -> bool:
        """Whether any vertex colour lets light through."""
        return self.colors is not None and bool((self.colors[:, 3:] < 255).any())

    @cached_property
    def uvs_in_unit_square(self) -> bool:
        return self.uvs is not None and bool(((self.uvs >= 0) & (self.uvs <= 1)).all())

    @cached_property
    def unit_normals(self) -> Array:
        """(3, V) normals of length 1."""
        return frozen(normalize(self.normals.T.astype(float, order="C")).astype(np.float32))

    @cached_property
    def has_one_normal(self) -> bool:
        return bool((self.normals == self.normals[:1]).all())

    @cached_property
    def faceted(self) -> bool:
        """Whether each triangle has one normal at all three corners, as a cube's do."""
        for faces in self.faces[:16], self.faces:  # A few are enough to rule most meshes out.
            first, second, third = (self.normals[corner] for corner in faces.T)
            if (first != second).any() or (first != third).any():
                return False
        return True

    @cached_property
    def wound_backwards(self) -> Bools:
        """(T,) whether a triangle's vertex normals point out of its back."""
        normals = self.unit_normals[:, self.faces.T].sum(axis=1)
        return frozen(dot(face_normals(self.positions, self.faces), normals) < 0)

    @cached_property
    def edges(self) -> Array:
        """(E, 2) vertex numbers of the polygons' edges, each edge once."""
        ends = np.stack([self.faces, np.roll(self.faces, -1, axis=1)], axis=2)[self.outline]
        # Neighbours may each have their own copy of a vertex, so compare places, not numbers.
        places = np.sort(first_equal(self.positions)[ends], axis=1)
        return frozen(ends[first_equal(places) == np.arange(len(ends))])

    @cached_property
    def points(self) -> Array:
        """(P,) vertex numbers, one for each place where there is a vertex."""
        first = first_equal(self.positions)
        return frozen(np.flatnonzero(first == np.arange(len(first))))


def face_normals(positions: Array, faces: Array) -> Array:
    """(3, T) vectors out of the triangles' fronts, each twice as long as its triangle's area."""
    a, b, c = (positions.T[:, corner] for corner in faces.T)
    return cross(b - a, c - a)


def smooth_normals(positions: Array, faces: Array) -> Array:
    """(V, 3) unit normals: at each vertex, the mean of its triangles' normals, by area."""
    sums = np.zeros((3, len(positions)))
    for total, component in zip(sums, face_normals(positions, faces)):
        for corner in faces.T:
            total += np.bincount(corner, component, len(positions))
    return np.array(normalize(sums).T, np.float32, order="C")


def _levels(colors: Any) -> Array:
    if isinstance(colors, list | tuple) and any(isinstance(each, str) for each in colors):
        colors = [color.parse_color(each) for each in colors]
    return color.levels("colors", colors)


def _faces(faces: Any, vertex_count: int) -> Array:
    table = arguments.rows("faces", faces, [3])
    if len(table) > MAX_TRIANGLES:
        raise RasterlabError(f"a mesh may have {MAX_TRIANGLES:,} triangles, not {len(table):,}")
    wrong = (table < 0) | (table >= vertex_count)
    if table.dtype.kind == "f":
        wrong |= table % 1 != 0
    if wrong.any():
        face, corner = np.argwhere(wrong)[0]
        raise RasterlabError(
            f"faces[{face}] uses vertex {table[face, corner]}, "
            f"but the mesh has {vertex_count} vertices, with whole-number indices from 0"
        )
    return frozen(np.array(table, np.intp, order="C"))
