"""Make triangles on the canvas: divide by w, snap to the grid, and drop those that cannot show."""

import math
from typing import Any

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .batch import Batch
from .clip import GUARD_BAND, Clipped, clip
from .indexing import interleave, rows
from .spans import Tile, snap
from .transform import View
from .triangles import Gradients, Triangles

_FACES_AT_A_TIME = 1 << 13
_MANY = 600
_THIN = 1 / 16


def assemble(batch: Batch, points: Floats, view: View, cull: str) -> Triangles:
    """`points` are the batch's vertices, from `transform.to_canvas`."""
    clipped, (x, y, nearness), box = project(points, batch.mesh.faces, view)
    faces, source = clipped.corners, clipped.source
    # The sign that the area of a face must have. It is negative for a front face.
    wanted = {"back": -1, "front": 1, "none": 0}[cull]
    if wanted:
        wanted = wanted * batch.for_faces(
            batch.handedness, slice(None) if source is None else source
        )

    grid = snap(np.array((x, y)))
    table = interleave([*grid, x, y, nearness], float)
    kept = _showing(grid, faces, wanted)
    point = rows(faces, kept).T
    corners = rows(table, point).transpose(2, 0, 1).copy()
    gradients = Gradients(corners[0], corners[1])
    snapped_x, snapped_y, x, y, nearness = corners

    # Depth comes from the corners before snapping, so that surfaces in one plane tie exactly.
    # A thin triangle is the exception: snapping may have moved it by more than its own width.
    thin = (gradients.size < gradients.extent * _THIN).nonzero()[0]
    if len(thin):
        corners[2:4, :, thin] = corners[:2, :, thin]
    plane = np.array(Gradients(x, y).plane(nearness))

    face = kept if source is None else source[kept]
    vertex = point if source is None else rows(batch.mesh.faces, face).T
    weights = corner_weights(clipped, point)
    triangles = Triangles(face, vertex, snapped_x, snapped_y, nearness, plane, weights, box)
    vars(triangles)["gradients"] = gradients  # Worked out already.
    return triangles


def project(points: Floats, corners: Ints, view: View) -> tuple[Clipped, tuple[Array, ...], Tile]:
    """Clip if there is any need. Give each point's canvas x, y and nearness, and their box."""
    camera = view.camera
    x, y, nearness = _divide(points, camera.perspective)
    extremes = np.array((x, y, points[2]))
    left, top, nearest = np.minimum.reduce(extremes, axis=1).tolist()
    right, bottom, farthest = np.maximum.reduce(extremes, axis=1).tolist()
    if not (
        camera.near <= nearest and min(left, top) > -GUARD_BAND and max(right, bottom) < GUARD_BAND
    ):
        left, top, right, bottom, farthest = (
            -GUARD_BAND,
            -GUARD_BAND,
            GUARD_BAND,
            GUARD_BAND,
            np.inf,
        )
    box = Tile(math.floor(left), math.floor(top), math.ceil(right) + 1, math.ceil(bottom) + 1)
    # Clipping also drops what is off the canvas, which pays when there may be many such shapes.
    on_canvas = min(left, top) >= 0 and right <= view.width and bottom <= view.height
    if farthest <= camera.far and (on_canvas or len(corners) <= _MANY):
        return Clipped(points, corners), (x, y, nearness), box
    clipped = clip(points, corners, view.volume)
    if clipped.weights is not None:
        # Rounding can leave a new point a little outside the plane that made it.
        np.maximum(clipped.points[2], camera.near, out=clipped.points[2])
        x, y, nearness = _divide(clipped.points, camera.perspective)
        x, y = x.clip(-GUARD_BAND, GUARD_BAND), y.clip(-GUARD_BAND, GUARD_BAND)
    return clipped, (x, y, nearness), box


def _divide(points: Floats, perspective: bool) -> tuple[Array, Array, Array]:
    if not perspective:
        return points[0], points[1], -points[2]
    nearness = 1 / points[2]
    return points[0] * nearness, points[1] * nearness, nearness


def corner_weights(clipped: Clipped, point: Ints) -> Floats | None:
    """(C, C, T) how much of each source vertex is in each of the (C, T) points."""
    if clipped.weights is None:
        return None
    count, shapes = point.shape
    weights = np.eye(count)[:, :, None].repeat(shapes, axis=2)
    new = point - (clipped.points.shape[1] - len(clipped.weights))
    cut = (new[0] >= 0).nonzero()[0]
    weights[:, :, cut] = clipped.weights[new[:, cut]].transpose(0, 2, 1)
    return weights


def _showing(grid: Floats, faces: Ints, wanted: Any) -> Ints:
    """The faces that have an area of the wanted sign, and may cover a pixel's centre.

    In a fine mesh, many slip between two rows or two columns of centres.
    """
    # Differences between (2, V) grid points are exact in float32, and their products in float64.
    table = interleave([*grid, *np.ceil(grid - 0.5)], np.float32)
    kept = []
    for start in range(0, len(faces) or 1, _FACES_AT_A_TIME):
        some = slice(start, start + _FACES_AT_A_TIME)
        x0, y0, i0, j0, x1, y1, i1, j1, x2, y2, i2, j2 = rows(table, faces[some]).reshape(-1, 12).T
        area = np.multiply(x1 - x0, y2 - y0, dtype=float)
        area -= np.multiply(x2 - x0, y1 - y0, dtype=float)
        if isinstance(wanted, np.ndarray):
            shows = area * wanted[some] > 0
        else:
            shows = area < 0 if wanted < 0 else area > 0 if wanted else area != 0
        if len(faces) > _MANY:
            shows &= ((i0 != i1) | (i0 != i2)) & ((j0 != j1) | (j0 != j2))
        kept.append(shows.nonzero()[0] + start)
    return np.concatenate(kept)
