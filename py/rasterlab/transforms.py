"""4x4 matrices that act on column vectors: `B @ A` applies A first. Angles are in degrees."""

import math
import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from . import arguments
from .arguments import Vector, number
from .arrays import Array
from .errors import RasterlabError

_CELLS = struct.Struct("16d")
_FLOAT = np.dtype(float)


# Writes cells, row by row, from byte 0 on. In the browser this is thrice as quick as `np.array`.
_write: Callable[..., None] = _CELLS.pack_into


# fmt: off
def translate(x: Any = 0, y: Any = None, z: Any = None) -> Array:
    """Move by (x, y, z), given as three numbers or as one vector."""
    if y is None or z is None:
        is_vector = y is None and z is None and np.iterable(x)
        x, y, z = arguments.vector("the offset", x) if is_vector else (x, _or_0(y), _or_0(z))
    _write(matrix := np.empty((4, 4)), 0,
           1.0, 0.0, 0.0, number("x", x),
           0.0, 1.0, 0.0, number("y", y),
           0.0, 0.0, 1.0, number("z", z),
           0.0, 0.0, 0.0, 1.0)
    return matrix


def scale(x: Any, y: Any = None, z: Any = None) -> Array:
    """Stretch by one factor, or by one for each axis. A negative factor mirrors."""
    if y is None and z is None:
        x, y, z = arguments.vector("the factors", x) if np.iterable(x) else (x, x, x)
    x, y, z = number("x", x), number("y", y), number("z", z)
    _write(matrix := np.empty((4, 4)), 0,
           x,   0.0, 0.0, 0.0,
           0.0, y,   0.0, 0.0,
           0.0, 0.0, z,   0.0,
           0.0, 0.0, 0.0, 1.0)
    return matrix


def rotate_x(degrees: float) -> Array:
    """Turn y towards z."""
    angle = math.radians(number("the angle", degrees))
    cos, sin = math.cos(angle), math.sin(angle)
    _write(matrix := np.empty((4, 4)), 0,
           1.0, 0.0,  0.0, 0.0,
           0.0, cos, -sin, 0.0,
           0.0, sin,  cos, 0.0,
           0.0, 0.0,  0.0, 1.0)
    return matrix


def rotate_y(degrees: float) -> Array:
    """Turn z towards x."""
    angle = math.radians(number("the angle", degrees))
    cos, sin = math.cos(angle), math.sin(angle)
    _write(matrix := np.empty((4, 4)), 0,
            cos, 0.0, sin, 0.0,
            0.0, 1.0, 0.0, 0.0,
           -sin, 0.0, cos, 0.0,
            0.0, 0.0, 0.0, 1.0)
    return matrix


def rotate_z(degrees: float) -> Array:
    """Turn x towards y."""
    angle = math.radians(number("the angle", degrees))
    cos, sin = math.cos(angle), math.sin(angle)
    _write(matrix := np.empty((4, 4)), 0,
           cos, -sin, 0.0, 0.0,
           sin,  cos, 0.0, 0.0,
           0.0,  0.0, 1.0, 0.0,
           0.0,  0.0, 0.0, 1.0)
    return matrix
# fmt: on


def _or_0(value: Any) -> Any:
    return 0 if value is None else value


def identity() -> Array:
    return np.eye(4)


def rotate(axis: Any, degrees: float) -> Array:
    """Turn about any axis through the origin, counter-clockwise as seen from its tip."""
    onto_z = look_at(arguments.direction("the axis", axis), (0, 0, 0))
    onto_z[:3, 3] = 0
    turned: Array = onto_z.T @ rotate_z(degrees) @ onto_z
    return turned


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def look_at(eye: Any, target: Any, up: Any = (0, 1, 0)) -> Array:
    """View from world: the eye moves to the origin and looks down -z, with `up` towards +y."""
    ex, ey, ez = arguments.vector("eye", eye)
    tx, ty, tz = arguments.vector("target", target)
    if (ex, ey, ez) == (tx, ty, tz):
        raise RasterlabError(f"the camera looks at itself: eye and target are both {ex, ey, ez}")
    back = arguments.direction("the view direction", (ex - tx, ey - ty, ez - tz))
    right = _cross(arguments.direction("up", up), back)
    if math.hypot(*right) < 1e-9:
        # Straight down or up, `up` says nothing. Keep x to the right, as on a map.
        right = _cross(_cross(back, (1, 0, 0) if abs(back[0]) < 0.9 else (0, 0, 1)), back)
    right = arguments.direction("right", right)
    axes = right, _cross(back, right), back
    return np.array([(x, y, z, -(x * ex + y * ey + z * ez)) for x, y, z in axes] + [(0, 0, 0, 1)])


def depth_range(near: float, far: float, perspective: bool) -> tuple[float, float]:
    """Check the distances of the two clipping planes."""
    near = arguments.positive("near", near) if perspective else number("near", near)
    if number("far", far) <= near:
        raise RasterlabError(f"far ({far:g}) must be greater than near ({near:g})")
    return near, float(far)


def focal_length(fov: float) -> float:
    """How far from the eye a screen 2 units tall fills this vertical field of view."""
    if not 0 < number("fov", fov) < 180:
        arguments.refuse("fov", "between 0 and 180 degrees", fov)
    return 1 / math.tan(math.radians(fov) / 2)


def perspective(fov: float, aspect: float, near: float, far: float) -> Array:
    """Clip from view, as in OpenGL: after dividing by w, what is seen lies from -1 to 1."""
    focal = focal_length(fov)
    near, far = depth_range(near, far, perspective=True)
    return np.array(
        [
            [focal / arguments.positive("aspect", aspect), 0, 0, 0],
            [0, focal, 0, 0],
            [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)],
            [0, 0, -1, 0],
        ]
    )


def orthographic(height: float, aspect: float, near: float, far: float) -> Array:
    """Clip from view for a box `height` units tall, in which distance does not shrink things."""
    zoom = 2 / arguments.positive("height", height)
    near, far = depth_range(near, far, perspective=False)
    box = scale(zoom / arguments.positive("aspect", aspect), zoom, 2 / (near - far))
    box[2, 3] = (far + near) / (near - far)
    return box


def affine(name: str, value: Any) -> bytes:
    """A 4x4 matrix that only moves, turns, stretches and shears, as the bytes of 16 float64s."""
    if not (type(value) is np.ndarray and value.shape == (4, 4) and value.dtype is _FLOAT):
        value = arguments.rows(name, value, [4], 4).astype(float)
    stored: bytes = value.tobytes()
    cells = _CELLS.unpack(stored)
    if not math.hypot(*cells) <= arguments.LARGEST:
        arguments.numbers(name, value)
    if cells[12:] != (0.0, 0.0, 0.0, 1.0) and not np.allclose(cells[12:], (0, 0, 0, 1), atol=1e-9):
        raise RasterlabError(
            f"the bottom row of {name} must be (0, 0, 0, 1), not {cells[12:]}: "
            "a matrix written for row vectors needs transposing"
        )
    return stored


def handedness(matrices: Array) -> Array:
    """(N,) -1 for each of (N, 4, 4) matrices that mirrors, and otherwise 1."""
    return np.array(_cofactors(matrices)[1], ndmin=1)


def for_normals(matrices: Array) -> Array:
    """(N, 3, 3) matrices that turn normals as (N, 4, 4) move points. Lengths are not kept.

    A stretch that flattens a surface must steepen its normal, so normals take the inverse
    transpose. The cofactors are that times the determinant, and exist even for a flattening.
    """
    cofactors, sign = _cofactors(matrices)
    scale = sign / (sum(map(abs, cofactors)) + 1e-300)
    return np.array([each * scale for each in cofactors]).T.reshape(-1, 3, 3)


def _cofactors(matrices: Array) -> tuple[list[Any], Any]:
    """The nine of each 3x3 part, and the sign of its determinant."""
    # Plain numbers are quicker than arrays of one.
    cells: Any = matrices.ravel().tolist() if matrices.size == 16 else matrices.reshape(-1, 16).T
    first, second, third = cells[0:3], cells[4:7], cells[8:11]
    rows = [*_cross(second, third), *_cross(third, first), *_cross(first, second)]
    return rows, 1 - 2 * (first[0] * rows[0] + first[1] * rows[1] + first[2] * rows[2] < 0)


def apply(matrix: Array, points: Array) -> Array:
    """Transform (3, N) points by the top three rows of a matrix, or by (3, 4, N): one each."""
    if matrix.ndim == 2:
        matrix = matrix[:3, :, None]
    moved: Array = np.einsum("ijn,jn->in", matrix[:, :3], points)
    if matrix.shape[1] == 4:
        moved += matrix[:, 3]
    return moved
