"""Arithmetic on (x, y, z) tuples."""

from math import sqrt

Vector = tuple[float, float, float]


def subtract(a: Vector, b: Vector) -> Vector:
    """The arrow from b to a."""
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> float:
    """The two lengths times the cosine of the angle between them."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    """The arrow at right angles to both, by the right-hand rule.

    >>> cross((1, 0, 0), (0, 1, 0))
    (0, 0, 1)
    """
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def normalize(a: Vector) -> Vector:
    """The same direction, one unit long."""
    length = sqrt(dot(a, a))
    return a[0] / length, a[1] / length, a[2] / length
