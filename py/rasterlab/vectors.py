"""Vector helpers for shaders, as in GLSL.

Many vectors are held as a (3, N) array: a row of x, a row of y and a row of z. A single vector,
such as `(0, 1, 0)`, may stand wherever many do.
"""

from typing import Any

import numpy as np

from .arrays import Array


def as_columns(vectors: Any) -> Any:
    """Stand a tuple up as a column, so that it broadcasts against (3, N)."""
    if not isinstance(vectors, tuple | list):
        return vectors
    columns = np.array(np.broadcast_arrays(*vectors), np.float32)
    return columns.reshape(len(columns), -1)


def dot(a: Any, b: Any) -> Any:
    """The (N,) dot products. For unit vectors, the cosine of the angle between them."""
    return np.einsum("i...,i...->...", as_columns(a), as_columns(b))


def cross(a: Any, b: Any) -> Array:
    """(3, N) vectors at right angles to both `a` and `b`."""
    (ax, ay, az), (bx, by, bz) = as_columns(a), as_columns(b)
    return np.array([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])


def length(vectors: Any) -> Any:
    return np.sqrt(dot(vectors, vectors))


def normalize(vectors: Any) -> Any:
    """The same directions at length 1. A vector of length 0 stays as it is."""
    vectors = as_columns(vectors)
    return vectors / (length(vectors) + 1e-37)


def reflect(incoming: Any, normal: Any) -> Any:
    """The direction in which `incoming` bounces off a surface with this unit normal."""
    return as_columns(incoming) - 2 * dot(incoming, normal) * as_columns(normal)


def mix(a: Any, b: Any, amount: Any) -> Any:
    """`a` where `amount` is 0, `b` where it is 1, and a blend between."""
    return as_columns(a) * np.subtract(1.0, amount) + as_columns(b) * amount


def clamp(values: Any, low: Any = 0.0, high: Any = 1.0) -> Any:
    return np.clip(as_columns(values), low, high)


def smoothstep(low: Any, high: Any, values: Any) -> Any:
    """0 below `low`, 1 above `high`, and an S-curve between."""
    t = clamp((values - low) / (high - low))
    return t * t * (3 - 2 * t)
