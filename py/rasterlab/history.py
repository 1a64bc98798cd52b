"""What a canvas remembers of how it was drawn, so that a pixel can be explained afterwards."""

from typing import NamedTuple

from .paint import Shapes
from .pipeline.render import Rendered


class Pasted(NamedTuple):
    """Another canvas, laid on this one with its corner at (x, y)."""

    history: "tuple[Drawn, ...]"
    x: int
    y: int
    scale: int
    width: int
    height: int


Drawn = Rendered | Pasted | Shapes
