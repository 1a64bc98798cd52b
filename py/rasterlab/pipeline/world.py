"""Where a batch's triangles are in the world, and which way they face: what lighting needs."""

from functools import cached_property

import numpy as np

from rasterlab.arrays import Bools, Floats
from rasterlab.vectors import cross, normalize

from . import transform
from .batch import Batch
from .indexing import interleave, rows
from .strokes import Strokes
from .transform import View
from .triangles import Triangles


class InWorld:
    """Places are offsets from the eye. Each value is worked out when it is first read."""

    def __init__(self, batch: Batch, triangles: Triangles, view: View) -> None:
        self._batch, self._triangles, self._view = batch, triangles, view
        self._flat = batch.material.shading == "flat"
        self._has_faces = not isinstance(triangles, Strokes)

    # Vertices

    @cached_property
    def offsets(self) -> Floats:
        """(3, V)"""
        return transform.offsets_from_eye(self._batch, self._view)

    @cached_property
    def normals(self) -> Floats:
        """(3, V)"""
        return transform.world_normals(self._batch)

    # Faces

    @cached_property
    def face_corners(self) -> Floats:
        """(3, 3, T) the place of each vertex of each whole, unclipped face."""
        return self._triangles.at_vertices(self.offsets.T)

    @cached_property
    def face_normals(self) -> Floats:
        """(3, T) unit normals out of the side seen."""
        a, b, c = self.face_corners
        outwards = np.where(self._triangles.gradients.area < 0, 1.0, -1.0)
        normals: Floats = (normalize(cross(b - a, c - a)) * outwards).astype(np.float32)
        return normals

    @cached_property
    def turned(self) -> Bools | None:
        """(T,) whether a triangle's normals must be reversed to point out of the side seen."""
        batch, face = self._batch, self._triangles.face
        if batch.material.cull == "back" or not self._has_faces:
            return None
        from_behind = self._triangles.gradients.area * batch.for_faces(batch.handedness, face) > 0
        turned: Bools = from_behind != batch.mesh.wound_backwards[face]
        return turned if turned.any() else None

    @cached_property
    def constant_normals(self) -> Floats | None:
        """A row for each triangle, if none has a normal that varies across it.

        It is (1, 3) when all are the same, as on a floor, and otherwise (T, 3).
        """
        mesh = self._batch.mesh
        if self._flat:
            return interleave(self.face_normals, np.float32)
        if len(self._batch.objects) == 1 and mesh.has_one_normal and self.turned is None:
            return self.normals.T[:1]
        if not (self._has_faces and mesh.faceted):
            return None
        normals = rows(interleave(self.normals, np.float32), self._triangles.vertex[0])
        return normals if self.turned is None else np.where(self.turned[:, None], -normals, normals)

    @cached_property
    def tangents(self) -> Floats:
        """(T, 6) the directions in which u, and then v, grow along each face."""
        uvs = self._batch.mesh.uvs
        assert uvs is not None
        (a, b, c), uv = self.face_corners, self._triangles.at_vertices(uvs)
        (du1, dv1), (du2, dv2) = uv[1:] - uv[0]
        sign = np.sign(du1 * dv2 - du2 * dv1)
        if self.turned is not None:
            sign[self.turned] *= -1
        along_u, along_v = (b - a) * dv2 - (c - a) * dv1, (c - a) * du1 - (b - a) * du2
        return interleave([*normalize(along_u) * sign, *normalize(along_v) * sign], np.float32)

    # Corners of the triangles on the canvas, each (3, 3, T)

    @cached_property
    def corner_offsets(self) -> Floats:
        return self._triangles.from_vertices(self.face_corners)

    @cached_property
    def corner_normals(self) -> Floats:
        if self._flat:
            return np.array([self.face_normals] * 3)
        normals = self._triangles.at_corners(self.normals.T)
        return normals if self.turned is None else np.where(self.turned, -normals, normals)

    @cached_property
    def corner_lifts(self) -> Floats:
        """Steps along the corners' normals that each rise about 1 off the face."""
        rise = np.einsum("ckt,kt->ct", self.corner_normals, self.face_normals)
        lifts: Floats = self.corner_normals / np.abs(rise).clip(0.5, 1)[:, None]
        return lifts
