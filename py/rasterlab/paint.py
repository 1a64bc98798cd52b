"""Turn the arguments of 2D drawing calls into packed colours and arrays of corners."""

from typing import Any, NamedTuple

import numpy as np

from . import arguments, packed
from .arrays import Array, Floats, Packed
from .color import parse_color, rgba_bytes
from .errors import RasterlabError

SCALARS = {int, float, np.int32, np.int64, np.float32, np.float64}
"""The types of number that plain loops are quick with. Others go the way of arrays."""

known_colors: dict[Any, int] = {}
_MOST_KNOWN = 4096


class Shapes(NamedTuple):
    """N shapes with C corners each."""

    x: Floats
    """(C, N)"""
    y: Floats
    colors: Packed
    """(N,)"""


def one_color(color: Any) -> int:
    value = packed.pack_one(parse_color(color))
    if len(known_colors) < _MOST_KNOWN and type(color) in (str, tuple):
        known_colors[color] = value
    return value


def shapes(color: Any, **coordinates: Any) -> Shapes:
    """From numbers or arrays that go x, y, x, y and so on, with one colour or many."""
    arrays = [arguments.numbers(name, value) for name, value in coordinates.items()]
    colors = _colors(color)
    try:
        *arrays, colors = np.broadcast_arrays(*arrays, colors)
    except ValueError:
        sizes = ", ".join(f"{name} is {array.shape}" for name, array in zip(coordinates, arrays))
        message = f"the arrays differ in length: {sizes}, and the colours are {colors.shape}"
        raise RasterlabError(message) from None
    table = np.array(arrays, float).reshape(len(arrays), -1)
    return Shapes(table[::2], table[1::2], colors.flatten())


def _colors(color: Any) -> Array:
    if isinstance(color, tuple | list) and any(isinstance(each, str) for each in color):
        return np.array([one_color(each) for each in color], np.uint32)
    if isinstance(color, str) or not np.iterable(color):
        return np.array(one_color(color), np.uint32)
    return rgba_bytes("colours", color).view(np.uint32)[..., 0]
