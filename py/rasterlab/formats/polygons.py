"""Polygons and strips to triangles."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import RasterlabError
from ..vectors import cross, dot
from .indexing import count_within, pick, starts_of, sum_by

MAX_CONCAVE_CORNERS = 10_000


@dataclass(frozen=True)
class Triangles:
    corners: Ints  # (T, 3) into the polygons' corners
    polygon: Ints  # (T,) the polygon that each came from
    outline: Bools | None  # (T, 3) is corner k -> k + 1 an edge of that polygon; None if all are


def triangulate(
    points: Floats, corners: Ints, sizes: Ints, progress: Callable[[float], None]
) -> Triangles:
    """Cut each polygon of n corners into n - 2 triangles that stay inside it.

    `points` is (3, V), and `corners` lists the points of every polygon, `sizes` at a time.
    """
    if (sizes == 3).all():
        return Triangles(np.arange(len(corners)).reshape(-1, 3), np.arange(len(sizes)), None)
    counts = np.maximum(sizes - 2, 0)
    polygon = np.repeat(np.arange(len(sizes)), counts)
    first_corner, first_triangle = starts_of(sizes), starts_of(counts)
    step = count_within(counts)
    local = np.column_stack([np.zeros_like(step), step + 1, step + 2])

    # A fan from the first corner is right unless one of its triangles faces backwards.
    a, b, c = (pick(points, corners[first_corner[polygon] + column]) for column in local.T)
    facing = cross(b - a, c - a)
    del a, b, c
    normals = sum_by(polygon, facing, len(sizes))
    backwards = dot(facing, pick(normals, polygon)) < 0
    concave = np.bincount(polygon[backwards], minlength=len(sizes)) > 0

    quads = (concave & (sizes == 4))[polygon]
    local[quads] = (local[quads] + 1) % 4  # their other diagonal
    larger = np.flatnonzero(concave & (sizes > 4))
    for done, index in enumerate(larger.tolist()):
        progress(done / len(larger))
        ring = corners[first_corner[index] :][: sizes[index]]
        local[first_triangle[index] :][: counts[index]] = _clip_ears(
            points[:, ring], normals[:, index]
        )

    stride = np.roll(local, -1, axis=1) - local
    outline = (stride == 1) | (stride == 1 - sizes[polygon, None])
    return Triangles(local + first_corner[polygon, None], polygon, outline)


def _clip_ears(ring: Floats, normal: Floats) -> Ints:
    """(n - 2, 3) triangles for a concave ring of (3, n) points, wound as the ring is."""
    from earcut import earcut

    size = ring.shape[1]
    if size > MAX_CONCAVE_CORNERS:
        raise RasterlabError(
            f"a concave polygon has {size:,} corners, over the limit of {MAX_CONCAVE_CORNERS:,}; "
            "export the model as triangles"
        )
    flat = np.delete(ring, np.abs(normal).argmax(), axis=0)
    ears = np.array(earcut(flat.T.ravel().tolist()), np.intp).reshape(-1, 3)[: size - 2]
    a, b, c = (ring[:, column] for column in ears.T)
    if normal @ cross(b - a, c - a).sum(axis=1) < 0:
        ears = ears[:, ::-1]
    # earcut leaves out corners in a straight line; empty triangles stand in for theirs.
    return np.concatenate([ears, np.zeros((size - 2 - len(ears), 3), np.intp)])


def unstrip(strip: Ints) -> Ints:
    """The (T, 3) triangles of a strip, all wound alike. A negative index starts a new strip.

    >>> unstrip(np.array([0, 1, 2, 3, 4])).tolist()
    [[0, 1, 2], [2, 1, 3], [2, 3, 4]]
    """
    place = np.arange(len(strip))
    start = np.maximum.accumulate(np.where(strip < 0, place + 1, 0))
    triangles = np.column_stack([strip[:-2], strip[1:-1], strip[2:]])
    odd = (place - start)[:-2] % 2 == 1
    triangles[odd] = triangles[odd][:, [1, 0, 2]]
    whole: Ints = triangles[(triangles >= 0).all(axis=1)]
    return whole
