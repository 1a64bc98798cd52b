"""One 2D shape at a time, which does not repay the hundred NumPy calls that a batch takes."""

import math
from collections.abc import Sequence

import numpy as np

from rasterlab import packed
from rasterlab.classic import blend

from .blend import over
from .framebuffer import Framebuffer
from .spans import edge, snap
from .strokes import steps_aside


def blended(color: int, behind: int) -> int:
    front, back = packed.unpack_one(color), packed.unpack_one(behind)
    return int.from_bytes(blend.over(front, back), "little") if front[3] else behind


def line(target: Framebuffer, ends: tuple[float, ...], color: int) -> None:
    """An opaque line inside the guard band, with the same pixels as `strokes.scan_lines` has."""
    x0, y0, x1, y1 = map(math.floor, ends)
    _, _, width, height = target.painted = target.area
    dx, dy = abs(x1 - x0), abs(y1 - y0)
    along = np.arange(max(dx, dy) + 1, dtype=np.int64)
    aside = steps_aside(along, min(dx, dy), max(dx, dy, 1))
    across, down = (along, aside) if dx >= dy else (aside, along)
    x, y = x0 + across if x1 > x0 else x0 - across, y0 + down if y1 > y0 else y0 - down
    if min(x0, y0, x1, y1) < 0 or max(x0, x1) >= width or max(y0, y1) >= height:
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        x, y = x[inside], y[inside]
    target.flat[(y * width + x).astype(np.intp, copy=False)] = color


def triangle(target: Framebuffer, corners: Sequence[float], color: int) -> None:
    """A triangle inside the guard band."""
    _, _, width, height = target.painted = target.area
    stretches, cells = _stretches(corners, width, height), target.cells
    if color >= packed.OPAQUE:
        paint = np.full(width, color, np.uint32).data
        for start, stop in stretches:
            cells[start:stop] = paint[: stop - start]
    elif stretches:
        behind = np.frombuffer(b"".join([cells[a:b] for a, b in stretches]), np.uint32)
        paint = over(np.full(len(behind), color, np.uint32), behind).data
        for start, stop in stretches:
            cells[start:stop], paint = paint[: stop - start], paint[stop - start :]


def _stretches(corners: Sequence[float], width: int, height: int) -> list[tuple[int, int]]:
    """Where each row of a triangle starts and stops, with the same edges as `spans.scan` has."""
    x0, y0, x1, y1, x2, y2 = [snap(float(coordinate)) for coordinate in corners]
    (y0, x0), (y1, x1), (y2, x2) = sorted([(y0, x0), (y1, x1), (y2, x2)])
    top, middle, bottom = [min(max(math.ceil(y - 0.5), 0), height) for y in (y0, y1, y2)]
    stretches = []
    halves = (range(top, middle), (x0, y0, x1, y1)), (range(middle, bottom), (x1, y1, x2, y2))
    for rows, short in halves:
        if rows:
            (a, b), (long_a, long_b) = edge(*short), edge(x0, y0, x2, y2)
        for row in rows:
            left, right = math.floor(a + b * row + 0.5), math.floor(long_a + long_b * row + 0.5)
            if left > right:
                left, right = right, left
            left, right = 0 if left < 0 else left, width if right > width else right
            if left < right:
                stretches.append((row * width + left, row * width + right))
    return stretches
