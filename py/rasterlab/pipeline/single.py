"""One small 2D shape at a time, for which a plain loop beats a hundred NumPy calls."""

import math

import numpy as np

from rasterlab import packed
from rasterlab.classic import blend
from rasterlab.classic.line import bresenham

from .framebuffer import Framebuffer
from .spans import edge, snap


def blended(color: int, behind: int) -> int:
    front, back = packed.unpack_one(color), packed.unpack_one(behind)
    return int.from_bytes(blend.over(front, back), "little") if front[3] else behind


def line(target: Framebuffer, ends: tuple[float, ...], color: int) -> None:
    """An opaque line."""
    _, _, width, height = target.painted = target.area
    cells = target.cells
    for x, y in bresenham(*map(math.floor, ends)):
        if 0 <= x < width and 0 <= y < height:
            cells[y * width + x] = color


def triangle(target: Framebuffer, corners: tuple[float, ...], color: int) -> None:
    """An opaque triangle inside the guard band, with the same edges as `spans.scan` has."""
    x0, y0, x1, y1, x2, y2 = [snap(float(coordinate)) for coordinate in corners]
    (y0, x0), (y1, x1), (y2, x2) = sorted([(y0, x0), (y1, x1), (y2, x2)])
    _, _, width, height = target.painted = target.area
    top, middle, bottom = [min(max(math.ceil(y - 0.5), 0), height) for y in (y0, y1, y2)]
    if top == bottom:
        return
    cells, paint = target.cells, np.full(width, color, np.uint32).data
    long_a, long_b = edge(x0, y0, x2, y2)
    halves = (range(top, middle), (x0, y0, x1, y1)), (range(middle, bottom), (x1, y1, x2, y2))
    for rows, short in halves:
        a, b = edge(*short) if rows else (0, 0)
        for row in rows:
            left, right = math.floor(a + b * row + 0.5), math.floor(long_a + long_b * row + 0.5)
            if left > right:
                left, right = right, left
            left, right = 0 if left < 0 else left, width if right > width else right
            if left < right:
                cells[row * width + left : row * width + right] = paint[left:right]
