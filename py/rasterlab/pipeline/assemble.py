"""Make triangles on the canvas: divide by w, snap to the grid, and drop those that cannot show."""

from typing import Any

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .batch import Batch
from .clip import GUARD_BAND, Clipped, clip
from .indexing import rows
from .spans import SUBPIXELS, snap
from .transform import View
from .triangles import Gradients, Triangles

_FACES_AT_A_TIME = 1 << 14
_THIN = 1 / 16


def assemble(batch: Batch, points: Floats, view: View, cull: str) -> Triangles:
    """`points` are the batch's vertices, from `transform.to_canvas`."""
    clipped, (x, y, nearness) = project(points, batch.mesh.faces, view)
    faces, source = clipped.corners, clipped.source
    # The sign that the area of a face must have. It is negative for a front face.
    wanted = {"back": -1, "front": 1, "none": 0}[cull]
    if wanted:
        wanted = wanted * batch.for_faces(
            batch.handedness, slice(None) if source is None else source
        )

    table = np.empty((len(x), 5))
    table.T[:] = snap(x), snap(y), x, y, nearness
    kept = _likely_to_show(table[:, 0], table[:, 1], faces, wanted)
    point = rows(faces, kept).T
    corners = rows(table, point).transpose(2, 0, 1)
    gradients = Gradients(corners[0], corners[1])
    wanted = wanted[kept] if isinstance(wanted, np.ndarray) else wanted
    shows = gradients.area * wanted > 0 if cull != "none" else gradients.area != 0
    if not shows.all():
        kept, point, corners = kept[shows], point[:, shows], corners[:, :, shows]
        gradients = Gradients(corners[0], corners[1])
    snapped_x, snapped_y, x, y, nearness = corners

    # Depth comes from the corners before snapping, so that surfaces in one plane tie exactly.
    # A thin triangle is the exception: snapping may have moved it by more than its own width.
    thin = (np.abs(gradients.area) < gradients.extent * _THIN).nonzero()[0]
    if len(thin):
        corners[2:4, :, thin] = corners[:2, :, thin]
    plane = np.array(Gradients(x, y).plane(nearness))

    face = kept if source is None else source[kept]
    vertex = point if source is None else rows(batch.mesh.faces, face).T
    weights = corner_weights(clipped, point)
    triangles = Triangles(face, vertex, snapped_x, snapped_y, nearness, plane, weights)
    vars(triangles)["gradients"] = gradients  # Worked out already.
    return triangles


def project(points: Floats, corners: Ints, view: View) -> tuple[Clipped, tuple[Array, ...]]:
    """Clip if there is any need, and give each point's canvas x, y and nearness."""
    camera = view.camera
    x, y, nearness = _divide(points, camera.perspective)
    if (
        camera.near <= points[2].min() <= points[2].max() <= camera.far
        and 0 <= x.min() <= x.max() <= view.width
        and 0 <= y.min() <= y.max() <= view.height
    ):
        return Clipped(points, corners), (x, y, nearness)
    clipped = clip(points, corners, view.volume)
    if clipped.weights is None:
        return clipped, (x, y, nearness)
    # Rounding can leave a new point a little outside the plane that made it.
    np.maximum(clipped.points[2], camera.near, out=clipped.points[2])
    x, y, nearness = _divide(clipped.points, camera.perspective)
    return clipped, (x.clip(-GUARD_BAND, GUARD_BAND), y.clip(-GUARD_BAND, GUARD_BAND), nearness)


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


def _likely_to_show(x: Floats, y: Floats, faces: Ints, wanted: Any) -> Ints:
    """A quick first sieve in float32, which never drops a face that shows.

    Out go the faces that surely point the wrong way, and those that slip between two rows or two
    columns of pixel centres. In a fine mesh that is most of them.
    """
    table = np.empty((len(x), 4), np.float32)
    table.T[:] = x, y, np.ceil(x - 0.5), np.ceil(y - 0.5)
    assert GUARD_BAND * SUBPIXELS <= 2**23, "differences must be exact in float32"
    kept = [np.empty(0, np.intp)]
    for start in range(0, len(faces), _FACES_AT_A_TIME):
        some = slice(start, start + _FACES_AT_A_TIME)
        (x0, y0, i0, j0), (x1, y1, i1, j1), (x2, y2, i2, j2) = rows(table, faces[some].T).swapaxes(
            1, 2
        )
        area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
        area *= wanted[some] if isinstance(wanted, np.ndarray) else wanted
        likely = (area >= 0) & ((i0 != i1) | (i0 != i2)) & ((j0 != j1) | (j0 != j2))
        kept.append(likely.nonzero()[0] + start)
    return np.concatenate(kept)
