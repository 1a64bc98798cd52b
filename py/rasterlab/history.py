"""What a canvas remembers of how it was drawn, so that a pixel can be explained afterwards."""

from typing import NamedTuple

from .arrays import Floats, Packed
from .pipeline.render import Rendered


class Shapes(NamedTuple):
    """N 2D shapes with C corners each."""

    x: Floats
    """(C, N)"""
    y: Floats
    colors: Packed
    """(N,)"""


class Pasted(NamedTuple):
    """Another canvas, laid on this one with its corner at (x, y)."""

    history: "tuple[Drawn, ...]"
    x: int
    y: int
    scale: int
    width: int
    height: int


Drawn = Rendered | Pasted | Shapes
