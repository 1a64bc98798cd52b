"""Ready-made meshes, centred on the origin, with normals and uvs."""

from typing import Any

import numpy as np

from . import arguments
from .arrays import Array
from .mesh import Mesh, face_normals

# For each side of a cube, the directions in which u and v grow. Its normal is their cross product.
_FACINGS = {
    "screen": ((1, 0, 0), (0, 1, 0)),
    "wall": ((0, 0, -1), (0, 1, 0)),
    "floor": ((1, 0, 0), (0, 0, -1)),
}
_OPPOSITES = ((-1, 0, 0), (0, 1, 0)), ((0, 0, 1), (0, 1, 0)), ((1, 0, 0), (0, 0, 1))
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def quad(
    width: float = 2,
    height: float = 2,
    facing: str = "screen",
    uv: Any = (0, 0, 1, 1),
    colors: Any = None,
) -> Mesh:
    """A rectangle of two triangles that faces the "screen" (+z), or is a "wall" (+x) or "floor".

    `uv` is the part of the texture to show: left, bottom, right, top. `colors` go round the
    corners counter-clockwise from the bottom left.
    """
    axes = np.array(_FACINGS[arguments.one_of("facing", facing, list(_FACINGS))])
    size = arguments.positive("width", width), arguments.positive("height", height)
    if (box := arguments.numbers("uv", uv)).shape != (4,):
        arguments.refuse("uv", "four numbers (left, bottom, right, top)", uv)
    positions = (_CORNERS - 0.5) * size @ axes
    uvs = np.where(_CORNERS, box[2:], box[:2])
    return _from_quads(np.array([[0, 1, 2, 3]]), positions, [np.cross(*axes)] * 4, uvs, colors)


def cube(size: float = 2) -> Mesh:
    """A cube with edges `size` long and the whole texture on each side."""
    axes = np.array([*_FACINGS.values(), *_OPPOSITES])
    normals = np.cross(axes[:, 0], axes[:, 1]).repeat(4, axis=0)
    across = ((_CORNERS - 0.5) @ axes).reshape(24, 3)
    positions = (across + normals / 2) * arguments.positive("size", size)
    return _from_quads(np.arange(24).reshape(6, 4), positions, normals, np.tile(_CORNERS, (6, 1)))


def sphere(radius: float = 1, segments: int = 32) -> Mesh:
    """A globe with `segments` meridians."""
    segments = arguments.whole("segments", segments, 3, 2000)
    return _revolve(0, arguments.positive("radius", radius), 180, segments, (segments + 1) // 2)


def torus(radius: float = 1, tube: float = 0.4, segments: int = 48) -> Mesh:
    """A ring around the y axis: a tube of radius `tube` whose middle is `radius` from the axis."""
    segments = arguments.whole("segments", segments, 3, 2000)
    radius, tube = arguments.positive("radius", radius), arguments.positive("tube", tube)
    return _revolve(radius, tube, 360, segments, max(segments // 2, 3))


def _revolve(offset: float, radius: float, arc: float, columns: int, rows: int) -> Mesh:
    """Sweep an arc of a circle, whose centre is `offset` from the y axis, around that axis."""
    u, v = np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1))
    around, up = np.radians((u.ravel() - 0.5) * 360), np.radians((v.ravel() - 0.5) * arc)
    outwards = np.stack([np.sin(around), np.zeros_like(around), np.cos(around)], axis=1)
    normals = outwards * np.cos(up)[:, None] + np.outer(np.sin(up), (0, 1, 0))
    # Rounding makes the two sides of the seam, and the copies of a pole, exactly equal.
    normals, outwards = normals.round(12), outwards.round(12)
    first = np.arange(u.size).reshape(u.shape)[:-1, :-1].reshape(-1, 1)
    quads = first + np.array([0, 1, columns + 2, columns + 1])
    uvs = np.stack([u.ravel(), v.ravel()], axis=1)
    return _from_quads(quads, outwards * offset + normals * radius, normals, uvs)


def _from_quads(quads: Array, positions: Array, normals: Any, uvs: Any, colors: Any = None) -> Mesh:
    faces = quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    outline = np.tile([[True, True, False], [False, True, True]], (len(quads), 1))
    real = face_normals(positions, faces).any(axis=0)  # At a pole, half of each quad has no area.
    faces, outline = faces[real], outline[real]
    return Mesh(positions, faces, normals, uvs, colors, outline=outline)
