"""Aim a light's cameras so that their texels are spent where a shadow can fall."""

import math
from collections.abc import Sequence

import numpy as np

from rasterlab import transforms
from rasterlab.arrays import Array
from rasterlab.camera import Camera
from rasterlab.mesh import Mesh, face_normals
from rasterlab.scene import Object
from rasterlab.vectors import cross, length, normalize

from .lighting import Lamp

BORDER = 4
"""Spare texels around what must be seen, for the filter."""
_WIDEST_CONE = 1.5  # The tangent of half the widest view that one map may take.

Aimed = tuple[Camera, tuple[int, int]]


def shadow_cameras(
    casters: Sequence[Object], boxes: list[Array], lamp: Lamp, eye: Array, size: int
) -> list[Aimed]:
    """Cameras, each with its map's width and height, at most `size`."""
    if not boxes:
        return []
    everything = np.hstack(boxes)
    # A convex thing cannot shadow itself, so any shadow that it has a part in lines up with
    # something else. That lets a vast floor stay out of the framing.
    largest = _largest(boxes)
    if len(boxes) > 1 and _is_convex(casters[largest].mesh):
        boxes = boxes[:largest] + boxes[largest + 1 :]
    subject = np.hstack(boxes)
    if lamp.offset is None:
        assert lamp.direction is not None
        return _from_afar(subject, everything, lamp.direction[:, 0].astype(float), size)
    return _from_point(subject, everything, eye + lamp.offset[:, 0], size)


def without_ground(
    casters: list[Object], boxes: list[Array], lamp: Lamp, eye: Array
) -> list[Object]:
    """Less the largest, if it is flat and all the others are on the light's side of it."""
    if len(casters) < 2:
        return casters
    ground = boxes[largest := _largest(boxes)]
    edges = ground[:, [4, 2, 1]] - ground[:, :1]
    thin, first, second = edges.T[length(edges).argsort()]
    up = normalize(cross(first, second))
    to_light = lamp.direction if lamp.offset is None else lamp.offset + eye[:, None] - ground[:, :1]
    assert to_light is not None
    up *= np.sign(up @ to_light)
    others = np.hstack(boxes[:largest] + boxes[largest + 1 :])
    slack = np.ptp(others, axis=1).max() * 1e-5
    if up.any() and length(thin) <= slack and (up @ (others - ground[:, :1])).min() >= -slack:
        return casters[:largest] + casters[largest + 1 :]
    return casters


def _largest(boxes: list[Array]) -> int:
    return max(range(len(boxes)), key=lambda k: math.dist(boxes[k][:, 0], boxes[k][:, -1]))


def _from_afar(subject: Array, everything: Array, direction: Array, size: int) -> list[Aimed]:
    turn = transforms.look_at(direction, (0, 0, 0))[:3, :3]
    seen, heights = turn @ subject, turn[2] @ everything
    low, high = seen.min(axis=1), seen.max(axis=1)
    texel = (high - low)[:2].max() / (size - 2 * BORDER)
    if texel == 0:
        return []
    width, height = (math.ceil(extent / texel - 1e-6) + 2 * BORDER for extent in (high - low)[:2])
    # The eye stands just beyond everything, so that all depths are positive.
    margin = texel * BORDER
    eye = np.array([*(low + high)[:2] / 2, heights.max() + 2 * margin]) @ turn
    far = heights.max() - low[2] + 4 * margin
    camera = Camera(
        tuple(eye), tuple(eye - direction * far), 50, margin, far, height=texel * height
    )
    return [(camera, (width, height))]


def _from_point(subject: Array, everything: Array, position: Array, size: int) -> list[Aimed]:
    rays = subject - position[:, None]
    far = float(length(everything - position[:, None]).max()) * 1.01
    near = float(length(rays).max()) / 2000
    if near == 0:
        return []

    def aimed(axis: Array, tangent: float, side: int) -> Aimed:
        fov = 2 * math.degrees(math.atan(tangent * side / (side - 2 * BORDER)))
        return Camera(tuple(position), tuple(position + axis * far), fov, near, far), (side, side)

    units = normalize(rays)
    axis = units.min(axis=1) + units.max(axis=1)
    if axis.any():
        x, y, z = transforms.look_at((0, 0, 0), axis)[:3, :3] @ rays
        if (np.maximum(abs(x), abs(y)) < -z * _WIDEST_CONE).all():
            return [aimed(axis, max(float((np.maximum(abs(x), abs(y)) / -z).max()), 1e-9), size)]
    return [aimed(axis, 1, size * 3 // 4) for axis in np.concatenate([np.eye(3), -np.eye(3)])]


def _is_convex(mesh: Mesh) -> bool:
    """Whether it is flat, or a simple solid with no dents. A no is always safe."""
    extent = mesh.bounds[1] - mesh.bounds[0]
    if extent.min() <= extent.max() * 1e-6:
        return True
    if mesh.size > 64:
        return False
    normals = normalize(face_normals(mesh.positions, mesh.faces))
    heights = mesh.positions @ normals - (mesh.positions[mesh.faces[:, 0]].T * normals).sum(axis=0)
    return bool(heights.max(initial=0) <= extent.max() * 1e-6)
