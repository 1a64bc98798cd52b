"""Reading a texture: wrap the coordinates, find the texels, filter between them."""

from typing import Any

import numpy as np

from . import packed
from .arrays import Floats, Packed
from .texels import Texels

STEPS = 256
"""As on a GPU, a position between two texels is known to one part in 256."""
_NUDGE = 1 + 2**-20  # A point on the line between texels goes up, despite rounding errors.


def wrapped(t: Floats, mode: str) -> Floats:
    """Bring a texture coordinate into 0 to 1."""
    if mode == "clamp":
        return t.clip(0, 1)
    if mode == "mirror":
        folded: Floats = 1 - np.abs(t - 2 * np.floor(t / 2) - 1)
        return folded
    return t - np.floor(t)


def nearest(texels: Texels, u: Floats, v: Floats, layout: Any) -> Packed:
    width, height, pitch, first = layout
    index = np.multiply(v, height * _NUDGE, dtype=np.float32).astype(np.intp)
    index *= pitch
    index += np.multiply(u, width * _NUDGE, dtype=np.float32).astype(np.intp)
    index += first + pitch + 1  # Past the border.
    return texels.colors(index)


def bilinear(texels: Texels, u: Floats, v: Floats, layout: Any) -> Packed:
    """Blend the four texels whose centres surround each point.

    a (1-x)(1-y) + b x (1-y) + c (1-x) y + d x y  =  a + (b-a) x + (c-a) y + (a-b-c+d) x y
    """
    width, height, pitch, first = layout
    # In steps from the centre of the border's first texel: whole texels above the low byte.
    x = packed.round_in_place(np.multiply(u, width * STEPS, dtype=np.float32), STEPS // 2)
    y = packed.round_in_place(np.multiply(v, height * STEPS, dtype=np.float32), STEPS // 2)
    index = y >> 8
    index -= packed.EXPONENT >> 8
    index *= pitch
    index += x >> 8
    index += first - (packed.EXPONENT >> 8)
    color, right, up, twist = texels.squares(index, pitch)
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
