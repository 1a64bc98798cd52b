"""How bright a flat face is."""

from rasterlab.classic.vectors import Vector, cross, dot, normalize, subtract


def face_normal(a: Vector, b: Vector, c: Vector) -> Vector:
    """The unit arrow out of the front: the side from which a, b, c run anticlockwise."""
    return normalize(cross(subtract(b, a), subtract(c, a)))


def lambert(a: Vector, b: Vector, c: Vector, light: Vector) -> float:
    """The cosine of the angle between the normal and the way to the light, or 0 from behind.

    >>> lambert((0, 0, 0), (2, 0, 0), (0, 2, 0), light=(0, 3, 4))
    0.8
    """
    return max(0.0, dot(face_normal(a, b, c), normalize(light)))
