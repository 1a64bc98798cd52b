"""Turn a point about an axis: anticlockwise, seen with that axis pointing at you."""

from math import cos, radians, sin

from rasterlab.classic.vectors import Vector


def turn(a: float, b: float, degrees: float) -> tuple[float, float]:
    """Turn (a, b) in its plane, from the first axis towards the second."""
    angle = radians(degrees)
    return a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle)


def x_then_y(x: float, y: float, z: float, angle_x: float, angle_y: float) -> Vector:
    """Turn about the x axis, then about the y axis.

    >>> [round(value) for value in x_then_y(0, 1, 0, 90, 90)]
    [1, 0, 0]
    """
    y, z = turn(y, z, angle_x)
    z, x = turn(z, x, angle_y)
    return x, y, z
