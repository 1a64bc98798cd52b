"""From what a reader found to a model's parts: triangles, normals, shared vertices, culling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from ..alike import first_equal
from ..arrays import Bools, Floats, Ints
from ..errors import RasterlabError
from ..files import printable
from ..material import Material
from ..mesh import Mesh
from ..model import Part
from ..vectors import dot, normalize
from .assets import Assets
from .polygons import triangulate
from .topology import BY_ANGLE, Topology

MAX_TRIANGLES = 3_000_000
MAX_VERTICES = 6_500_000
MAX_MATERIALS = 20_000
MAX_COORDINATE = 1e18

# At this size the squared areas of both huge and minute triangles fit in a float32.
_WORKING_SIZE = 2.0**20

BARE_COLOR = (204, 204, 204)  # pure white would hide the highlights


@dataclass(frozen=True)
class Finish:
    """How some of the polygons look."""

    name: str = ""
    material: Material | None = None
    uv_transform: Floats | None = None  # (2, 3), applied to (u, v, 1)
    cull: str | None = None  # None leaves it to the geometry

    @property
    def opaque(self) -> bool:
        if self.material is None:
            return True
        texture = self.material.texture
        return self.material.opacity == 1 and not (texture and texture.translucent)


@dataclass(frozen=True)
class Attribute:
    """A table of values (N, k) and the row that each corner uses. NaN marks a missing value."""

    values: Floats
    rows: Ints


@dataclass(frozen=True)
class Surface:
    """P polygons with C corners between them. Indices are already known to be in range."""

    positions: Floats  # (V, 3)
    corners: Ints  # (C,) into positions
    sizes: Ints  # (P,) corners in each polygon
    uvs: Attribute | None = None
    normals: Attribute | None = None
    colors: Attribute | None = None  # RGBA, 0 to 255
    smoothing: Ints | None = None  # (P,) smoothing groups
    finishes: Sequence[Finish] = field(default_factory=lambda: [Finish()])
    finish_of_polygon: Ints | None = None  # (P,) into finishes


def check_counts(triangles: int = 0, vertices: int = 0, materials: int = 0) -> None:
    """Readers call this as soon as they know a count, before allocating for it."""
    for count, limit, things in (
        (triangles, MAX_TRIANGLES, "triangles"),
        (vertices, MAX_VERTICES, "vertices"),
        (materials, MAX_MATERIALS, "materials"),
    ):
        if count > limit:
            raise RasterlabError(f"{count:,} {things} or more, over the limit of {limit:,}")


def no_faces(found: str) -> RasterlabError:
    return RasterlabError(f"no faces ({found}); Rasterlab draws surfaces made of polygons")


def make_parts(surface: Surface, assets: Assets) -> list[Part]:
    """One part for each material."""
    sizes = surface.sizes
    check_counts(int(np.maximum(sizes - 2, 0).sum(dtype=np.int64)))
    if not (sizes >= 3).any():
        raise no_faces("none has three corners")
    if short := np.count_nonzero(sizes < 3):
        assets.warn(f"{short:,} faces with fewer than three corners were left out")

    assets.progress("Building", 0)
    points = _normalized_points(surface)
    triangles = triangulate(
        points, surface.corners, sizes, lambda done: assets.progress("Building", done / 5)
    )
    corners, polygon = triangles.corners.ravel(), triangles.polygon
    vertices = surface.corners[corners]
    uvs, colors = _tidied(surface.uvs, corners), _tidied(surface.colors, corners)
    assets.progress("Building", 0.22)
    normals = _tidied(_usable(surface.normals), corners)
    assets.progress("Building", 0.26)
    finish = _per_triangle(surface.finish_of_polygon, polygon, 0)
    place_of_vertex = first_equal(surface.positions)
    places = place_of_vertex[vertices]

    @cache
    def topology() -> Topology:
        assets.progress("Building", 0.3)
        joined = Topology(points, places.reshape(-1, 3), polygon)
        assets.progress("Building", 0.45)
        return joined

    if normals is None or np.isnan(normals.values[:, 0])[normals.rows].any():
        groups = _per_triangle(surface.smoothing, polygon, BY_ANGLE)
        normals = _filled_in(normals, Attribute(*topology().normals(groups, vertices)))

    assets.progress("Building", 0.6)
    closed = doubled = np.zeros(len(polygon), bool)
    undecided = np.array([each.cull is None for each in surface.finishes])[finish]
    if undecided.any():
        closed = topology().closed(_opaque(surface.finishes, finish, colors))
        if not closed.all():
            assets.progress("Building", 0.7)
            doubled = undecided & topology().back_to_back(place_of_vertex[surface.corners], sizes)
    topology.cache_clear()

    # Back-to-back faces of two materials fight unless culled, so they get parts of their own.
    part_of_triangle = 2 * finish + (doubled & (len(surface.finishes) > 1))
    order = np.argsort(part_of_triangle.astype(np.uint16), kind="stable")
    parts: list[Part] = []
    for chosen in np.split(order, np.flatnonzero(np.diff(part_of_triangle[order])) + 1):
        assets.progress("Building", 0.8 + 0.1 * len(parts) / len(surface.finishes))
        each = surface.finishes[finish[chosen[0]]]
        own = np.column_stack([3 * chosen + corner for corner in range(3)]).ravel()
        faces, (positions, *values) = _share_vertices(
            own, Attribute(surface.positions, places), normals, uvs, colors
        )
        assert positions is not None
        outline = None if triangles.outline is None else triangles.outline[chosen]
        cull = each.cull or ("back" if (closed[chosen] | doubled[chosen]).all() else "none")
        parts.append(_part(replace(each, cull=cull), positions, faces, outline, *values))
    return parts


def _normalized_points(surface: Surface) -> Floats:
    """(3, V) positions, centred and scaled, so that products stay precise at any size and place."""
    points = np.array(surface.positions.T, np.float64, order="C")
    used = np.zeros(points.shape[1], bool)
    used[surface.corners] = True
    points[:, ~used] = points[:, surface.corners[:1]]
    wild = ~(np.abs(points) <= MAX_COORDINATE).all(axis=0) & used
    if wild.any():
        x, y, z = points[:, wild.argmax()]
        raise RasterlabError(
            f"vertex {wild.argmax() + 1:,} is at ({x:g}, {y:g}, {z:g}); "
            f"coordinates must be finite numbers within {MAX_COORDINATE:g}"
        )
    low, high = points.min(axis=1), points.max(axis=1)
    points -= (low + high)[:, None] / 2
    points /= (high - low).max() / _WORKING_SIZE or 1
    return points


def _per_triangle(per_polygon: Ints | None, polygon: Ints, default: int) -> Ints:
    return np.full(len(polygon), default, np.int32) if per_polygon is None else per_polygon[polygon]


def _usable(normals: Attribute | None) -> Attribute | None:
    """Unit normals, with NaN for the zeros that exporters write when they have none."""
    if normals is None:
        return None
    vectors = normalize(normals.values.T.astype(np.float32))
    return Attribute(np.where(dot(vectors, vectors) > 0.5, vectors, np.nan).T, normals.rows)


def _tidied(attribute: Attribute | None, corners: Ints) -> Attribute | None:
    """The rows for these corners, where equal values have one row and so can share a vertex."""
    if attribute is None:
        return None
    return Attribute(attribute.values, first_equal(attribute.values)[attribute.rows[corners]])


def _filled_in(given: Attribute | None, computed: Attribute) -> Attribute:
    computed.values[~computed.values.any(axis=1), 2] = 1  # of triangles that have no area
    if given is None:
        return computed
    missing = np.isnan(given.values[:, 0])[given.rows]
    rows = np.where(missing, computed.rows + len(given.values), given.rows)
    return Attribute(np.concatenate([given.values, computed.values]), rows)


def _opaque(finishes: Sequence[Finish], finish: Ints, colors: Attribute | None) -> Bools:
    """Which triangles hide whatever is behind them."""
    opaque: Bools = np.array([each.opaque for each in finishes])[finish]
    if colors:
        opaque[np.flatnonzero((colors.values[:, 3] < 255)[colors.rows]) // 3] = False
    return opaque


def _share_vertices(
    corners: Ints, *attributes: Attribute | None
) -> tuple[Ints, list[Floats | None]]:
    """Faces (T, 3) over as few vertices as can be, and each attribute's values at those vertices.

    The first attribute is the position. Most corners at one position agree in all the others,
    so only those along seams and creases need sorting.
    """
    place, *others = [attribute.rows[corners] for attribute in attributes if attribute]
    vertex = (place - place.min()).astype(np.intp)
    example = np.full(vertex.max() + 1, -1)  # one corner of each vertex
    example[vertex] = np.arange(len(corners))
    seam = np.zeros(len(corners), bool)
    for rows in others:
        seam |= rows[example][vertex] != rows
    extra = np.flatnonzero(seam)
    if len(extra):
        combinations = np.array([rows[extra] for rows in (place, *others)]).T
        first = first_equal(combinations)
        vertex[extra] = len(example) + first
        example = np.append(example, np.where(first == np.arange(len(extra)), extra, -1))
    used = example >= 0
    faces = (np.cumsum(used, dtype=np.int32) - 1)[vertex].reshape(-1, 3)
    kept = corners[example[used]]
    return faces, [
        each.values.take(each.rows[kept], axis=0) if each else None for each in attributes
    ]


def _part(
    finish: Finish,
    positions: Floats,
    faces: Ints,
    outline: Bools | None,
    normals: Floats | None,
    uvs: Floats | None,
    colors: Floats | None,
) -> Part:
    if colors is not None:
        colors = None if np.isnan(colors).all() else np.nan_to_num(colors, nan=255).clip(0, 255)
    material = finish.material or Material(color=BARE_COLOR if colors is None else "white")
    if uvs is None or np.isnan(uvs).all():
        uvs, material = None, material.replace(texture=None, normal_map=None, specular_map=None)
    else:
        if finish.uv_transform is not None:
            uvs = uvs @ finish.uv_transform[:, :2].T + finish.uv_transform[:, 2]
        uvs = np.where(np.abs(uvs) < 1e9, uvs, 0)
    mesh = Mesh(positions, faces, normals, uvs, colors, outline=outline)
    return Part(mesh, material.replace(cull=finish.cull), printable(finish.name))
