"""Explain one pixel, from whatever was drawn on its canvas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from rasterlab import arguments, packed
from rasterlab.arrays import Packed
from rasterlab.history import Drawn, Pasted
from rasterlab.paint import Shapes
from rasterlab.pipeline import antialias, spans
from rasterlab.pipeline.regions import Tile
from rasterlab.pipeline.render import Rendered
from rasterlab.pipeline.triangles import Gradients

from .explanation import Explanation, Fragment, Sample, Shape
from .sample import explain_sample

_NEAR_MISSES = 3
_Cornered = TypeVar("_Cornered", Fragment, Shape)


def explain(history: Sequence[Drawn], colors: Packed, x: float, y: float) -> Explanation:
    height, width = colors.shape
    if not (0 <= arguments.number("x", x) < width and 0 <= arguments.number("y", y) < height):
        arguments.refuse("the pixel", f"on the {width} x {height} canvas", (x, y))
    x, y = int(x), int(y)
    with np.errstate(all="ignore"):
        samples, shapes = _look(history, x, y)
    rendered = None
    if samples:
        each = [np.array([packed.pack_one(sample.color)], np.uint32) for sample in samples]
        rendered = packed.unpack_one(antialias.mean(each)[0])
    covering = [shape for shape in shapes if shape.covered]
    misses = [shape for shape in shapes if not shape.covered][:_NEAR_MISSES]
    color = packed.unpack_one(colors[y, x])
    return Explanation(x, y, color, rendered, tuple(samples), (*covering, *misses))


def _look(history: Sequence[Drawn], x: int, y: int) -> tuple[list[Sample], list[Shape]]:
    """The samples of the last render that reached a pixel, and its 2D shapes, topmost first."""
    shapes: list[Shape] = []
    number = sum(len(drawn.colors) for drawn in history if isinstance(drawn, Shapes))
    samples: list[Sample] = []
    for drawn in reversed(history):
        if isinstance(drawn, Shapes):
            number -= len(drawn.colors)
            shapes += _shapes(drawn, number, x, y)
        elif isinstance(drawn, Rendered):
            count = drawn.frame.view.samples
            points = [(x * count + i, y * count + j) for j in range(count) for i in range(count)]
            samples = [explain_sample(drawn, *point) for point in points]
        else:
            i, j = (x - drawn.x) // drawn.scale, (y - drawn.y) // drawn.scale
            if 0 <= i < drawn.width and 0 <= j < drawn.height:
                inner, inner_shapes = _look(drawn.history, i, j)
                moved = [replace(s, fragments=_moved(s.fragments, drawn)) for s in inner]
                return samples or moved, [*shapes, *_moved(inner_shapes, drawn)]
    return samples, shapes


def _moved(things: Sequence[_Cornered], onto: Pasted) -> tuple[_Cornered, ...]:
    def place(corners: Any) -> Any:
        return tuple((onto.x + x * onto.scale, onto.y + y * onto.scale) for x, y in corners)

    return tuple(replace(thing, corners=place(thing.corners)) for thing in things)


def _shapes(drawn: Shapes, first_number: int, i: int, j: int) -> Iterator[Shape]:
    x, y = spans.snap(drawn.x), spans.snap(drawn.y)
    dx, dy = x - (i + 0.5), y - (j + 0.5)
    near = ((dx.min(0) <= 0) & (dx.max(0) >= 0) & (dy.min(0) <= 0) & (dy.max(0) >= 0)).nonzero()[0]
    real = near[Gradients(x[:, near], y[:, near]).area != 0]
    found = spans.scan(x[:, real], y[:, real], real, Tile(i, j, i + 1, j + 1))
    covering = set(found.triangle[found.length > 0].tolist())
    edges = dx * np.roll(dy, -1, axis=0) - dy * np.roll(dx, -1, axis=0)
    for k in near[::-1].tolist():
        corners = tuple(zip(x[:, k].tolist(), y[:, k].tolist()))
        color = packed.unpack_one(drawn.colors[k])
        yield Shape(first_number + k, corners, tuple(edges[:, k].tolist()), k in covering, color)
