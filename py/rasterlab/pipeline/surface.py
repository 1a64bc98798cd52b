"""A batch's triangles, with the values at their corners that shading may ask for.

Each value is worked out when it is first needed, and only for triangles that reached the canvas.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats
from rasterlab.errors import RasterlabError

from . import interpolate
from .batch import Batch
from .interpolate import Plane
from .lighting import Lighting, Reflection
from .stepped import SteppedColors
from .transform import View
from .triangles import Triangles
from .world import InWorld

Varying = str | Callable[[Floats, Floats], Floats]
"""A value to interpolate: its name, or a function of corners' offsets from the eye and lifts."""


class Places:
    """Vertices, or the middles of faces, as points to be lit."""

    def __init__(self, offset: Callable[[], Floats], view: View) -> None:
        self._offset, self._view = offset, view

    @cached_property
    def offset(self) -> Floats:
        return self._offset().astype(np.float32)

    @cached_property
    def to_eye(self) -> Floats:
        return -self.offset if self._view.camera.perspective else self._view.backwards


class Surface:
    def __init__(self, batch: Batch, triangles: Triangles, view: View, lighting: Lighting) -> None:
        self.batch, self.triangles, self.view, self.lighting = batch, triangles, view, lighting
        self.material, self.world = batch.material, InWorld(batch, triangles, view)
        self.fade = self.material.fade
        self.has_alpha = batch.translucent
        self.solid = not self.has_alpha and self.fade is None
        """Whether it is known to hide what is behind it."""
        self.painted = True
        """False for the faces of a wireframe, which only hide lines."""
        self._tables: dict[tuple[Varying, ...], tuple[Floats, list[int]]] = {}
        self._planes: dict[Varying, Plane] = {}

    def table(self, names: tuple[Varying, ...]) -> tuple[Floats, list[int]]:
        """The named values' planes, laid out for interpolation, and how many each has."""
        if names not in self._tables:
            planes = [self.plane(name) for name in names]
            self._tables[names] = (
                interpolate.tabulate(planes),
                [plane.shape[1] for plane in planes],
            )
        return self._tables[names]

    def plane(self, name: Varying) -> Plane:
        """The planes of a value divided by w."""
        if name not in self._planes:
            self._planes[name] = self._plane(name)
        return self._planes[name]

    def _plane(self, name: Varying) -> Plane:
        nearness = self.triangles.nearness[:, None]
        if name == "nearness":
            return self.triangles.gradients.plane(nearness)
        if name == "uv_slopes":
            return self._uv_slopes()
        values = self.corners(name)
        return self.triangles.gradients.plane(values * nearness if self.perspective else values)

    @property
    def kind(self) -> str:
        """Which of the mesh's lists `triangles.face` counts in."""
        strokes = {"points": "points", "wireframe": "edges"}
        return strokes.get(self.material.shading, "faces") if self.painted else "faces"

    @property
    def perspective(self) -> bool:
        return self.view.camera.perspective

    def corners(self, name: Varying) -> Floats:
        """(3, K, T) a named value at each corner. A mesh's own attributes start with a dot."""
        mesh, at_corners = self.batch.mesh, self.triangles.at_corners
        if callable(name):
            return name(self.world.corner_offsets, self.world.corner_lifts)
        if name == "uv":
            if mesh.uvs is None:
                raise RasterlabError("frag.uv needs a mesh with uvs")
            return at_corners(mesh.uvs)
        if name == "normal":
            return self.world.corner_normals
        if name == "color":
            return at_corners(self.vertex_colors.T)
        if name == "lit":
            return self._lit_corners
        if name == "reflections":
            return self._gouraud(
                lambda reflections: [t for r in reflections for t in r if t is not None]
            )
        values = mesh.attributes[name.removeprefix(".")]
        return at_corners(values.reshape(len(values), -1))

    # Colour

    @property
    def varies_in_color(self) -> bool:
        return self.batch.mesh.colors is not None or len(self.batch.tints) > 1

    @cached_property
    def tinted(self) -> bool:
        return self.varies_in_color or bool(self.batch.tints.min() < 1)

    @cached_property
    def stepped(self) -> SteppedColors:
        return SteppedColors(self.triangles, self.corners("lit"), self.perspective)

    @cached_property
    def vertex_colors(self) -> Floats:
        """(C, V), or (C, 1) if all the same: tint x vertex colour. C is 4 if alpha matters."""
        colors = self.batch.for_vertices(self.batch.tints)
        if (own := self.batch.mesh.colors) is not None:
            colors = colors * np.ones((4, len(own)), np.float32)
            colors[: own.shape[1]] *= own.T / np.float32(255)
        return colors if self.batch.tints[0, 3] < 1 or self.batch.mesh.translucent else colors[:3]

    def lit(self, color: Floats, reflections: list[Reflection]) -> list[Array]:
        """The C channels of (C, N) colours after lighting. Both count from 0 to 255."""
        lit = self.lighting.combine(color[:3], *self.lighting.sums(reflections), self.material)
        return [*packed.clamp_in_place(lit.astype(np.float32, copy=False), 255), *color[3:]]

    @cached_property
    def _lit_corners(self) -> Floats:
        """The finished levels at each corner, for a surface with no texture or shadows."""
        if self.material.shading == "gouraud":
            colors = self.vertex_colors * 255
            return self._gouraud(lambda reflections: self.lit(colors, reflections))
        colors = self.corners("color") * 255
        if self.material.shading == "flat":
            return np.array([self.lit(corner, self.face_reflections) for corner in colors], float)
        return colors

    # Lighting at vertices and faces

    @cached_property
    def view_cone(self) -> tuple[Floats, float]:
        return self.view.cone(self.triangles.box)

    def _gouraud(self, values: Callable[[list[Reflection]], list[Array]]) -> Floats:
        """(3, K, T) K values made from the light that each vertex reflects."""
        vertices, vertex = Places(lambda: self.world.offsets, self.view), self.triangles.vertex
        count = len(self.batch.mesh.positions)
        normals, turned = self.world.normals, self.world.turned
        sides = [normals] if turned is None else [normals, -normals]
        lit = [values(self.lighting.reflect(vertices, side, self.material)) for side in sides]
        table = np.empty((len(sides), count, len(lit[0])), np.float32)
        for side, columns in zip(table, lit):
            for column, value in zip(side.T, columns):
                column[:] = value
        if turned is not None:
            vertex = vertex + count * turned
        return self.triangles.at_corners(table.reshape(len(sides) * count, -1), vertex)

    @cached_property
    def face_reflections(self) -> list[Reflection]:
        middles = Places(lambda: self.world.face_corners.mean(axis=0), self.view)
        return self.lighting.reflect(middles, self.world.face_normals, self.material)

    # Textures

    def _uv_slopes(self) -> Plane:
        """Planes of du/dx, dv/dx, du/dy and dv/dy, each divided by w squared.

        With u = U / Q, the quotient rule gives du/dx = (U_x Q - U Q_x) / Q^2: linear on top.
        """
        a, b, c = self.plane("uv")
        qa, qb, qc = self.plane("nearness") if self.perspective else (1.0, 0.0, 0.0)
        twist, zero = b * qc - c * qb, np.zeros_like(a)
        at_origin = np.concatenate([b * qa - a * qb, c * qa - a * qc])
        return np.array([at_origin, np.concatenate([zero, -twist]), np.concatenate([twist, zero])])
