"""From a point in the world to a point on the canvas."""

from math import radians, tan

from rasterlab.classic.vectors import Vector, cross, dot, normalize, subtract


def seen_from(eye: Vector, target: Vector, point: Vector) -> Vector:
    """A point as (x, y, depth): how far it is to the right of the eye, above it and ahead of it.

    >>> seen_from((0, 0, 800), (0, 0, 0), (100, 100, 100))
    (100.0, 100.0, 700.0)
    """
    ahead = normalize(subtract(target, eye))
    right = normalize(cross(ahead, (0, 1, 0)))
    up = cross(right, ahead)
    offset = subtract(point, eye)
    return dot(offset, right), dot(offset, up), dot(offset, ahead)


def focal_length(fov: float, height: float) -> float:
    """How many pixels from the eye the canvas must stand to fill a vertical field of view."""
    return height / 2 / tan(radians(fov) / 2)


def perspective(
    x: float, y: float, depth: float, focal: float, width: float, height: float
) -> tuple[float, float]:
    """Twice as far is half as large. The canvas's y runs down, so it changes sign.

    >>> perspective(100, 100, 800, 424, 320, 240)
    (213.0, 67.0)
    """
    return width / 2 + focal * x / depth, height / 2 - focal * y / depth


def orthographic(
    x: float, y: float, scale: float, width: float, height: float
) -> tuple[float, float]:
    """Depth is ignored: a unit is `scale` pixels long however far away it is."""
    return width / 2 + scale * x, height / 2 - scale * y
