"""Arithmetic on all four channels of a colour at once.

A pixel's four bytes are one 32-bit integer. Widened to 64 bits, each channel gets a *lane* of
16: room to be multiplied by a weight of up to 256 without spilling into its neighbour.

    packed   AA BB GG RR        wide   00AA 00BB 00GG 00RR
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .arrays import Array, Bytes, Floats, Packed
from .color import Rgba

OPAQUE = np.uint32(0xFF00_0000)
"""Alpha is the highest byte, so a colour is opaque if it is at least this."""
EACH_LANE = 0x0001_0001_0001_0001
LOW_BYTES = np.int64(0xFF * EACH_LANE)
HALVES = np.int64(0x80 * EACH_LANE)

EXPONENT = 0x4B00_0000
"""The bits of 2**23 as a float32, which `round_in_place` leaves above each result."""


def pack_one(rgba: Rgba) -> int:
    red, green, blue, alpha = rgba
    return red | green << 8 | blue << 16 | alpha << 24


def unpack_one(color: Any) -> Rgba:
    red, green, blue, alpha = int(color).to_bytes(4, "little")
    return red, green, blue, alpha


def channels(colors: Packed | Bytes) -> Bytes:
    """(4, N) view of the bytes of (N,) colours."""
    return colors.view(np.uint8).reshape(-1, 4).T


def all_opaque(colors: Packed) -> bool:
    return bool(np.bitwise_and.reduce(colors, axis=None) >= OPAQUE)


def round_in_place(values: Floats, plus: int = 0) -> Array:
    """Round float32 values from 0 to 2**23 into the low 23 bits of int32s, reusing their memory.

    From 2**23 up, a float32 has no bits left for a fraction, so adding that much rounds the value
    and leaves it in the mantissa. In WebAssembly this is three times as quick as `astype`.

    >>> round_in_place(np.float32([0, 0.4, 0.6, 7, 254.9])) & 255
    array([  0,   0,   1,   7, 255], dtype=int32)
    """
    values += np.float32(2**23 + plus)
    return values.view(np.int32)


def clamp_in_place(values: Floats, most: float) -> Floats:
    """Keep float32 values from 0 to `most`.

    Their bits, read as integers, are in the same order. Those take a sixth of the time to clip
    when values fall unpredictably on either side.

    >>> clamp_in_place(np.float32([-3, -0.0, 0.5, 1, 7]), 1).tolist()
    [0.0, 0.0, 0.5, 1.0, 1.0]
    """
    bits = values.view(np.int32)
    bits.clip(np.int32(0), np.float32(most).view(np.int32), out=bits)
    return values


def pack(values: Sequence[Any] | Array, count: int) -> Packed:
    """Three or four (N,) channels from 0 to 1 as (N,) colours."""
    return pack_levels((np.multiply(each, 255.0) for each in values), count)


def pack_levels(values: Iterable[Any], count: int) -> Packed:
    """The same from 0 to 255, clamped. The channels' memory is used up."""
    colors = np.full(count, OPAQUE, np.uint32)
    for channel, value in zip(channels(colors), values):
        level = np.array(value, np.float32, copy=None, ndmin=1)
        bits = round_in_place(level)
        if np.bitwise_or.reduce(bits) | 255 != EXPONENT | 255:  # Quicker than clamping regardless.
            level.clip(2**23, 2**23 + 255, out=level)
        channel[:] = bits.view(np.uint8)[::4]
    return colors


def levels(colors: Packed | Bytes, count: int = 4) -> Floats:
    """The first `count` channels as (count, N) float32 from 0 to 255."""
    return channels(colors)[:count].astype(np.float32, order="C")


def unpack(colors: Packed | Bytes, count: int = 4) -> Floats:
    """The same from 0 to 1."""
    values = levels(colors, count)
    values *= np.float32(1 / 255)
    return values


def widen(colors: Packed | Bytes) -> Array:
    """(N,) colours as (N,) int64 with a lane for each channel."""
    return colors.view(np.uint8).astype(np.uint16).view(np.int64)


def high_bytes_in_place(wide: Array) -> Bytes:
    """Each lane divided by 256, as a (4 N,) view."""
    return wide.view(np.uint8)[1::2]


def joined(colors: Bytes) -> Packed:
    """(4 N,) bytes, which may be strided, as (N,) colours."""
    return np.ascontiguousarray(colors).view(np.uint32)


def high_bytes(wide: Array) -> Packed:
    """Each lane divided by 256, packed again."""
    return joined(high_bytes_in_place(wide))
