"""Reading a texture: wrap the coordinates, find the texels, filter between them."""

from typing import Any

import numpy as np

from . import packed
from .arrays import Array, Floats, Packed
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
    x = packed.round_in_place(np.multiply(u, width << bits, dtype=np.float32), shift)
    y = packed.round_in_place(np.multiply(v, height << bits, dtype=np.float32), shift)
    index = y >> bits
    index *= pitch
    index += x >> bits
    # Rounding left the same high bits on both. One subtraction takes them off; it may wrap round.
    index += np.subtract(first, np.multiply(pitch + 1, packed.EXPONENT >> bits, dtype=np.int32))
    return index, x, y


def nearest(texels: Texels, u: Floats, v: Floats, layout: Any) -> Packed:
    bits = 22 - max(texels.images[0].shape).bit_length()  # All that a float32 has to spare.
    return texels.colors(_locate(u, v, layout, bits, 1 << bits)[0])


def bilinear(texels: Texels, u: Floats, v: Floats, layout: Any) -> Packed:
    """Blend the four texels whose centres surround each point.

    a (1-x)(1-y) + b x (1-y) + c (1-x) y + d x y  =  a + (b-a) x + (c-a) y + (a-b-c+d) x y
    """
    index, x, y = _locate(u, v, layout, 8, STEPS // 2)  # Half a texel back, to their centres.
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
    return packed.high_bytes(total)


FILTERS = {"bilinear": bilinear, "nearest": nearest}


def sample(texels: Texels, method: str, u: Floats, v: Floats, level: Floats | None) -> Packed:
    """Colours at (u, v) from 0 to 1, blended between the two mipmaps around `level`."""
    read = FILTERS[method]
    if level is not None and np.count_nonzero(minified := level > 0) > len(u) / 2:
        return _between_levels(texels, method, u, v, level)
    colors = read(texels, u, v, texels.layout[0].tolist())
    if level is not None and len(some := minified.nonzero()[0]):
        colors[some] = _between_levels(texels, method, u[some], v[some], level[some])
    return colors


def _between_levels(texels: Texels, method: str, u: Floats, v: Floats, level: Floats) -> Packed:
    texels.make_mipmaps()
    read = FILTERS[method]
    last = len(texels.layout) - 1
    steps = packed.round_in_place(level.clip(0, last) * np.float32(STEPS))
    pairs = np.hstack([texels.layout, texels.layout[[*range(1, last + 1), last]]])
    layouts = pairs.take(steps.view(np.uint8)[1::4], axis=0, mode="clip").T
    sharp = packed.widen(read(texels, u, v, layouts[:4]))
    total = packed.widen(read(texels, u, v, layouts[4:]))
    total -= sharp
    total *= steps.view(np.uint8)[::4].astype(np.int64)
    total += (sharp << 8) + packed.HALVES
    return packed.high_bytes(total)
