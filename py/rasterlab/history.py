"""What a canvas remembers of how it was drawn, so that a pixel can be explained afterwards."""

from collections.abc import Sequence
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

MOST_PASTES = 64


def passed_on(history: Sequence[Drawn], levels: int = 2) -> tuple[Drawn, ...]:
    """What a paste takes along. Canvases pasted back and forth must not remember for ever."""
    return tuple(
        each._replace(history=passed_on(each.history, levels - 1))
        if isinstance(each, Pasted)
        else each
        for each in history
        if levels > 1 or not isinstance(each, Pasted)
    )
