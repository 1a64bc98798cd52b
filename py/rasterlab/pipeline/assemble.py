"""Make triangles on the canvas: divide by w, snap to the grid, and drop those that cannot show."""

import math

import numpy as np

from rasterlab.arrays import Floats, Ints

from . import cull
from .batch import Batch
from .clip import GUARD_BAND, Clipped, clip
from .indexing import interleave, rows
from .regions import Tile
from .spans import snap
from .transform import View
from .triangles import Gradients, Triangles

_THIN = 1 / 16
_EVERYWHERE = Tile(-GUARD_BAND, -GUARD_BAND, GUARD_BAND + 1, GUARD_BAND + 1)


def assemble(batch: Batch, points: Floats, view: View, culled: str) -> Triangles:
    """`points` are the batch's vertices, from `transform.to_canvas`."""
    clipped, canvas, box = project(points, batch.mesh.faces, view)
    faces, source = clipped.corners, clipped.source
    # The sign that the area of a face must have. It is negative for a front face.
    wanted = {"back": -1, "front": 1, "none": 0}[culled]
    if wanted:
        wanted *= batch.for_faces(batch.handedness, slice(None) if source is None else source)
    grid = snap(canvas[:2])
    kept = cull.showing(grid, faces, wanted)
    point = rows(faces, kept).T
    corners = rows(interleave([*canvas, *grid], float), point).transpose(2, 0, 1).copy()
    x, y, nearness, snapped_x, snapped_y = corners
    gradients = Gradients(snapped_x, snapped_y)

    # Depth comes from the corners before snapping, so that surfaces in one plane tie exactly.
    # A thin triangle is the exception: snapping may have moved it by more than its own width.
    thin = (gradients.size < gradients.extent * _THIN).nonzero()[0]
    if len(thin):
        corners[:2, :, thin] = corners[3:, :, thin]
    plane = Gradients(x, y).plane(nearness)

    face = kept if source is None else source[kept]
    vertex = point if clipped.weights is None else rows(batch.mesh.faces, face).T
    weights = corner_weights(clipped, point)
    triangles = Triangles(face, vertex, snapped_x, snapped_y, nearness, plane, weights, box)
    vars(triangles)["gradients"] = gradients  # Worked out already.
    return triangles


def project(points: Floats, corners: Ints, view: View) -> tuple[Clipped, Floats, Tile]:
    """Clip if there is any need. Give (3, V) canvas x, y and nearness, and a box around them."""
    camera = view.camera
    canvas = _divide(points, camera.perspective)
    left, top, least = np.minimum.reduce(canvas, axis=1).tolist()
    right, bottom, most = np.maximum.reduce(canvas, axis=1).tolist()
    box, farthest = _EVERYWHERE, math.inf
    in_front = (least > 0 or not camera.perspective) and view.depth(most) >= camera.near
    if in_front and min(left, top) > -GUARD_BAND and max(right, bottom) < GUARD_BAND:
        box = Tile(math.floor(left), math.floor(top), math.ceil(right) + 1, math.ceil(bottom) + 1)
        farthest = view.depth(least)
    # Clipping also drops what is off the canvas, which pays when there may be many such shapes.
    on_canvas = min(left, top) >= 0 and right <= view.width and bottom <= view.height
    if farthest <= camera.far and (on_canvas or len(corners) <= cull.MANY):
        return Clipped(points, corners), canvas, box
    clipped = clip(points, corners, view.volume)
    if clipped.weights is not None:
        # Rounding can leave a new point a little outside the plane that made it.
        np.maximum(clipped.points[2], camera.near, out=clipped.points[2])
        canvas = _divide(clipped.points, camera.perspective)
        canvas[:2].clip(-GUARD_BAND, GUARD_BAND, out=canvas[:2])
    return clipped, canvas, box


def _divide(points: Floats, perspective: bool) -> Floats:
    if not perspective:
        return points * ((1.0,), (1.0,), (-1.0,))
    canvas = np.empty(points.shape)
    np.multiply(points[:2], np.reciprocal(points[2], out=canvas[2]), out=canvas[:2])
    return canvas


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
