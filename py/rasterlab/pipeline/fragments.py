"""Many fragments at once, each value worked out when it is first read."""

from functools import cached_property
from typing import Any

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Bools, Bytes, Floats, Ints
from rasterlab.errors import RasterlabError
from rasterlab.texture import Texture
from rasterlab.vectors import dot, normalize

from . import interpolate
from .indexing import mask_between
from .interpolate import Coordinates
from .regions import Spans
from .surface import Surface, Varying


class Fragments:
    """F fragments of one surface. Vectors are in world space, and colours go from 0 to 1.

    A value is (3, F), or (3, 1) where it is the same for all, unless it says otherwise.
    """

    def __init__(self, surface: Surface, spans: Spans) -> None:
        self.surface, self.spans = surface, spans
        self.discarded: Bools | None = None
        self._over_w: dict[Varying, Floats] = {}
        self._mipmap_levels: dict[tuple[int, int], Ints] = {}

    def __len__(self) -> int:
        return self.spans.fragments

    # For shaders

    @cached_property
    def position(self) -> Floats:
        position: Floats = self.offset + np.array(self.surface.view.camera.eye)[:, None]
        return position

    @cached_property
    def normal(self) -> Floats:
        """Of length 1, out of the side seen, and bent by the normal map if there is one."""
        normal, normal_map = self.smooth_normal, self.surface.material.normal_map
        if normal_map is None:
            return normal
        # 128 is exactly level, so that a flat normal map changes nothing.
        right, up, out = packed.unpack(self.texels(normal_map), 3) - np.float32(128 / 255)
        tangents = interpolate.constant(self.surface.world.tangents, self.spans)
        lean = tangents[:3] * right + tangents[3:] * up
        bent: Floats = normalize(lean + normal * (out - dot(lean, normal)))
        return bent

    @cached_property
    def view(self) -> Floats:
        """Of length 1, towards the eye."""
        view: Floats = normalize(self.to_eye)
        return view

    @cached_property
    def uv(self) -> Floats:
        """(2, F)"""
        return self.varying("uv")

    @cached_property
    def depth(self) -> Floats:
        """(F,) distance along the view axis."""
        nearness: Floats = self.over_w("nearness")[0]
        return self.surface.view.depth(nearness)

    @cached_property
    def color(self) -> Floats:
        """Material colour x vertex colours x texture, before lighting."""
        return self.levels[:3] / 255

    @cached_property
    def x(self) -> Floats:
        """(F,) where on the canvas each is: 0.5 is the centre of the first column."""
        x: Floats = (self.pixels[0] + 0.5) / self.surface.view.samples
        return x

    @cached_property
    def y(self) -> Floats:
        y: Floats = (self.pixels[1] + 0.5) / self.surface.view.samples
        return y

    def discard(self, where: Any = True) -> None:
        """Draw nothing for the fragments where this is true."""
        try:
            mask = np.broadcast_to(np.asarray(where, bool), len(self))
        except ValueError:
            raise RasterlabError("discard takes one True or False for each fragment") from None
        self.discarded = mask if self.discarded is None else mask | self.discarded

    # For the pipeline

    def each(self, values: Array) -> Array:
        """(3, F), from anything that broadcasts to that."""
        shape = 3, len(self)
        return values if values.shape == shape != (3, 1) else np.broadcast_to(values, shape).copy()

    def prefetch(self, *names: Varying) -> None:
        """Interpolate several values in one pass, which is quicker than one by one."""
        table, counts = self.surface.table(names)
        self._pixels, values = interpolate.evaluate(table, sum(counts), self.spans)
        for name, count in zip(names, counts):
            self._over_w[name], values = values[:count], values[count:]

    def lines(self, planes: Floats) -> tuple[Floats, Floats]:
        """(3, K, T) planes as (K, S) lines a + b i, along each span."""
        a, b, c = planes[:, :, self.spans.triangle]
        return a + c * self.spans.y, b

    def over_w(self, name: Varying) -> Floats:
        if name not in self._over_w:
            self.prefetch(name)
        return self._over_w[name]

    def varying(self, name: Varying) -> Floats:
        """(K, F) a value from the corners, corrected for perspective, in a new array."""
        if not self._over_w:
            self.prefetch("nearness", name)
        over_w = self.over_w(name)
        return over_w * self.depth if self.surface.perspective else over_w.copy()

    @property
    def pixels(self) -> Coordinates:
        if not self._over_w:
            self.prefetch("nearness")
        return self._pixels

    def part(self, a: Floats, b: Floats) -> tuple["Fragments", Bools] | None:
        """Those where every one of K lines a + b i is positive, and a mask that picks them out.

        `a` and `b` are (K, S): lines along each span. A few fragments more may be included.
        """
        index, spans = self.spans.trimmed(a, b)
        if not len(index):
            return None
        starts = self.spans.bounds[index] + (spans.x - self.spans.x[index])
        mask = mask_between(starts, starts + spans.length, len(self))
        return Fragments(self.surface, spans), mask

    @cached_property
    def to_eye(self) -> Floats:
        """In perspective, from each fragment's place at depth 1 to the eye."""
        return self.surface.view.to_eye(*self.pixels)

    @cached_property
    def offset(self) -> Floats:
        """From the eye to each fragment. Unlike `position`, precise far from the origin."""
        offset: Floats = self.to_eye * -self.depth
        return offset if self.surface.perspective else offset - self.surface.view.ray(*self.pixels)

    @cached_property
    def smooth_normal(self) -> Floats:
        """The normal before any normal map."""
        if (normals := self.surface.world.constant_normals) is not None:
            return normals.T if len(normals) == 1 else interpolate.constant(normals, self.spans)
        normal: Floats = normalize(self.over_w("normal"))  # Normalising also undoes the / w.
        return normal

    @cached_property
    def levels(self) -> Floats:
        """(3 or 4, F or 1) the surface's own colour, to 255. It has alpha only if that matters."""
        surface, texture = self.surface, self.surface.material.texture
        color = self.varying("color") if surface.varies_in_color else surface.vertex_colors
        if texture is None:
            return color * 255
        texels = packed.levels(self.texels(texture), 4 if texture.translucent else len(color))
        if surface.tinted:
            texels[: len(color)] *= color
        return texels

    def texels(self, texture: Texture) -> Bytes:
        """(4 F,) red, green, blue and alpha by turns."""
        u, v = self.uv
        if not self.surface.batch.mesh.uvs_in_unit_square:
            u, v = texture.wrapped(u, v)
        return texture.sampler.sample(u, v, self.mipmap_level(texture) if texture.mipmaps else None)

    def mipmap_level(self, texture: Texture) -> Ints:
        """log2 of how many texels a step of one pixel crosses, in the direction that is most.

        It counts in 1/256 of a level.
        """
        width, height = size = texture.width, texture.height
        if size not in self._mipmap_levels:
            scale = self.depth * self.depth * height if self.surface.perspective else height
            slopes = self.over_w("uv_slopes") * scale
            if width != height:
                slopes[::2] *= width / height
            across, down = (dot(pair, pair).view(np.int32) for pair in (slopes[:2], slopes[2:]))
            fourth_power = np.square(np.maximum(across, down).view(np.float32))
            # A float's bits are 2^23 (127 + its log2), to within 0.09: here a fiftieth of a level.
            self._mipmap_levels[size] = (fourth_power.view(np.int32) >> 17) - 127 * 64
        return self._mipmap_levels[size]
