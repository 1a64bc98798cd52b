"""Reading a texture: wrap the coordinates, find the texels, filter between them."""

from typing import Any

import numpy as np

from . import packed
from .arrays import Array, Bytes, Floats, Ints
from .texels import Texels

STEPS = 256
"""As on a GPU, a position between two texels is known to one part in 256."""


def wrapped(t: Floats, mode: str) -> Floats:
    """Bring a texture coordinate into 0 to 1."""
    if mode == "clamp":
        return t.clip(0, 1)
    if mode == "mirror":
        folded: Floats = 1 - np.abs(t - 2 * np.floor(t / 2) - 1)
        return folded
    return t - np.floor(t)


def _locate(u: Floats, v: Floats, layout: Any, bits: int, shift: int) -> tuple[Array, Array, Array]:
    """The index of the texel at (u, v), and x and y there with `bits` bits of fraction.

    `shift` is added to x and y, which count from the corner of the border.
    """
    width, height, pitch, first = layout
    x, y = packed.round_in_place(u * width, shift), packed.round_in_place(v * height, shift)
    index = y >> bits
    index *= pitch
    index += x >> bits
    index += first
    return index, x, y


def _layouts(texels: Texels, bits: int) -> Ints:
    """(L, 4) int32: what `_locate` needs of each level. The width and height are float32s."""
    layouts = texels.layout.copy()
    layouts.view(np.float32)[:, :2] = texels.layout[:, :2] << bits
    # Rounding leaves the same high bits on x and y. This takes them off; it may wrap round.
    layouts[:, 3] -= (layouts[:, 2] + 1) * np.int32(packed.EXPONENT >> bits)
    return layouts


def _nearest(texels: Texels, u: Floats, v: Floats, layout: Any, bits: int) -> Bytes:
    return texels.colors(_locate(u, v, layout, bits, 1 << bits)[0]).view(np.uint8)


def _bilinear(texels: Texels, u: Floats, v: Floats, layout: Any, bits: int) -> Bytes:
    """Blend the four texels whose centres surround each point.

    a (1-x)(1-y) + b x (1-y) + c (1-x) y + d x y  =  a + (b-a) x + (c-a) y + (a-b-c+d) x y
    """
    index, x, y = _locate(u, v, layout, bits, STEPS // 2)  # Half a texel back, to their centres.
    color, right, up, twist = texels.squares(index, layout[2])
    x, y = (t.view(np.uint8)[::4].astype(np.int64) for t in (x, y))
    total = x * y
    total += STEPS // 2
    total >>= 8
    total *= twist
    total += color
    x *= right
    total += x
    y *= up
    total += y
    return packed.high_bytes_in_place(total)


FILTERS = {"bilinear": _bilinear, "nearest": _nearest}


class Sampler:
    """A texture's memory and its filter. Colours come as (4 F,) bytes, which may be strided."""

    def __init__(self, texels: Texels, method: str) -> None:
        self._texels, self._filter = texels, FILTERS[method]
        spare = 22 - max(texels.images[0].shape).bit_length()  # All that a float32 has left.
        self._bits = 8 if method == "bilinear" else spare
        layouts = _layouts(texels, self._bits)
        self._largest = _columns(layouts[0])
        self._pairs = np.hstack([layouts, np.vstack([layouts[1:], layouts[-1]])])
        """(L, 8) each level's layout, and the next one's."""

    def sample(self, u: Floats, v: Floats, level: Ints | None = None) -> Bytes:
        """At float32 (u, v) from 0 to 1, between the two mipmaps around `level`, in `STEPS`."""
        if level is not None and np.count_nonzero(minified := level > 0) > len(u) / 2:
            return self._between_levels(u, v, level)
        colors = self._filter(self._texels, u, v, self._largest, self._bits)
        if level is not None and np.count_nonzero(minified):
            colors = np.ascontiguousarray(colors)
            blended = self._between_levels(u[minified], v[minified], level[minified])
            colors.view(np.uint32)[minified] = packed.joined(blended)
        return colors

    def _between_levels(self, u: Floats, v: Floats, level: Ints) -> Bytes:
        self._texels.make_mipmaps()
        steps = level.clip(0, (len(self._pairs) - 1) * STEPS).view(np.uint8)
        layouts = self._pairs.take(steps[1::4], axis=0, mode="clip").T
        sharp, total = (
            packed.widen(self._filter(self._texels, u, v, _columns(layout), self._bits))
            for layout in (layouts[:4], layouts[4:])
        )
        total -= sharp
        total *= steps[::4].astype(np.int64)
        sharp <<= 8
        total += sharp
        total += packed.HALVES
        return packed.high_bytes_in_place(total)


def _columns(layout: Ints) -> tuple[Any, ...]:
    return layout[0].view(np.float32), layout[1].view(np.float32), layout[2], layout[3]
