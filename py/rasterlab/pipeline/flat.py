"""2D shapes, by the same stages as 3D ones. All are at one depth, so the later one is on top."""

import math
from collections.abc import Iterator

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Ints, Packed

from . import depth, layers, spans, strokes, tiles
from .clip import GUARD_BAND, Volume, clip
from .framebuffer import Framebuffer
from .indexing import offsets, repeat
from .spans import NO_SPANS, Spans, Tile
from .triangles import Gradients

SHAPES_AT_A_TIME = 1 << 16
_LONGEST_LINE = 1e9  # Up to here, Bresenham's formula fits in 64 bits.
_MUCH_OVERDRAW = 6


def points(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    """(N,) points with (N,) colours."""
    _, _, width, height = target.area
    index = ((x >= 0) & (x < width) & (y >= 0) & (y < height)).nonzero()[0]
    x, y = x[index].astype(np.intp), y[index].astype(np.intp)
    _dots(target, Spans(index, y, x, np.ones_like(index)), colors)


def lines(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    """Lines with (2, N) ends."""
    x, y, colors = _guarded(target, np.floor(x), np.floor(y), colors, _LONGEST_LINE)
    xs, ys = np.floor(x).astype(np.int64), np.floor(y).astype(np.int64)
    for tile, ids in _tiles(target, x, y, strokes.line_loads(x, y)):
        _dots(target, strokes.scan_lines(xs[:, ids], ys[:, ids], ids, tile), colors)


def triangles(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    """Triangles with (3, N) corners."""
    x, y, colors = _guarded(target, x, y, colors, GUARD_BAND)
    x, y = spans.snap(x), spans.snap(y)
    area = Gradients(x, y).size
    real = area.nonzero()[0]
    x, y, colors, area = x[:, real], y[:, real], colors[real], area[real]
    keys = _keys(len(colors))

    def scanned(some: Ints) -> Iterator[tuple[Spans, Tile]]:
        for tile, index in _tiles(
            target, x[:, some], y[:, some], spans.loads(y[:, some], area[some])
        ):
            ids = some[index]
            yield spans.scan(x[:, ids], y[:, ids], ids, tile), tile

    def put(top: Spans) -> None:
        if len(top):
            target.put(top, repeat(colors[top.triangle], top.bounds))

    everything = np.arange(len(colors))
    overdraw = np.minimum(area / (2 * len(target.flat)), 1).sum()
    if (colors < packed.OPAQUE).any():
        for found, tile in scanned(everything):
            _blend(target, found, colors, keys, tile)
    elif overdraw < _MUCH_OVERDRAW:
        for found, tile in scanned(everything):
            put(depth.nearest(found, keys, tile))
    else:
        # Where shapes pile up, take the last ones first, and skip whatever they have buried.
        bare, count = np.ones(len(target.flat), bool), math.ceil(2 * len(colors) / overdraw)
        while len(everything):
            everything, last, count = everything[:-count], everything[-count:], 2 * count
            for found, tile in scanned(last):
                put(_unburied(found, keys, bare, target.width, tile))


def _tiles(
    target: Framebuffer, x: Floats, y: Floats, loads: tiles.Loads
) -> Iterator[tuple[Tile, Ints]]:
    """Tiles that hold shapes with (C, N) corners, each with the shapes that may touch it."""
    if x.size:
        around = Tile(*(math.floor(edge) for edge in (x.min(), y.min(), x.max() + 1, y.max() + 1)))
        if box := around.within(target.area):
            target.touch(box)
            yield from ((tile, some) for tile, (some,) in tiles.split([loads], box))


def _unburied(found: Spans, keys: Ints, bare: Array, width: int, tile: Tile) -> Spans:
    """The topmost parts of spans on pixels that are still bare, which they then cover."""
    bare_before = offsets(bare[tile.top * width : tile.bottom * width].astype(np.intp))
    start = (found.y - tile.top) * width + found.x
    found = found[(bare_before[start + found.length] > bare_before[start]).nonzero()[0]]
    top = depth.nearest(found, keys, tile)
    pixels = top.pixels(width)
    top = top.where(bare[pixels])
    bare[pixels] = False
    return top


def one_triangle(target: Framebuffer, corners: list[tuple[float, float]], color: int) -> None:
    """One opaque triangle with (y, x) corners inside the guard band.

    For a single triangle, a plain loop over its rows beats a hundred NumPy calls.
    """
    (y0, x0), (y1, x1), (y2, x2) = sorted([(spans.snap(y), spans.snap(x)) for y, x in corners])
    _, _, width, height = target.area
    top, middle, bottom = (min(max(math.ceil(y - 0.5), 0), height) for y in (y0, y1, y2))
    if top == bottom:
        return
    target.painted = target.area
    cells, paint = target.cells, np.full(width, color, np.uint32).data
    long_a, long_b = spans.edge(x0, y0, x2, y2)
    for rows, short in (
        (range(top, middle), (x0, y0, x1, y1)),
        (range(middle, bottom), (x1, y1, x2, y2)),
    ):
        a, b = spans.edge(*short) if rows else (0, 0)
        for row in rows:
            left, right = math.floor(a + b * row + 0.5), math.floor(long_a + long_b * row + 0.5)
            if left > right:
                left, right = right, left
            left, right = 0 if left < 0 else left, width if right > width else right
            if left < right:
                cells[row * width + left : row * width + right] = paint[left:right]


def _guarded(
    target: Framebuffer, x: Floats, y: Floats, colors: Packed, guard: float
) -> tuple[Array, ...]:
    """Shapes with (C, N) corners, cut down to within `guard` of the origin."""
    if max(np.abs(x).max(), np.abs(y).max()) <= guard:
        return x, y, colors
    corners = np.arange(x.size).reshape(x.shape).T
    volume = Volume.of(target.area[2:], guard=guard)
    clipped = clip(np.array([x.ravel(), y.ravel(), np.ones(x.size)]), corners, volume)
    x, y = clipped.points[:2, clipped.corners.T].clip(-guard, guard)
    return x, y, colors[clipped.source]


def _dots(target: Framebuffer, dots: Spans, colors: Packed) -> None:
    """Spans of one pixel each, in the order of drawing."""
    if not len(dots):
        return
    target.touch(dots.box)
    if (own := colors[dots.triangle]).min() >= packed.OPAQUE:
        target.flat[dots.y * target.width + dots.x] = own  # NumPy keeps the last of several.
    else:
        _blend(target, dots, colors, _keys(len(colors)), dots.box)


def _blend(target: Framebuffer, found: Spans, colors: Packed, keys: Ints, tile: Tile) -> None:
    if found.fragments:
        for layer in layers.back_to_front(found, NO_SPANS, keys, np.zeros(len(colors), bool), tile):
            target.blend(layer, repeat(colors[layer.triangle], layer.bounds))


def _keys(count: int) -> Ints:
    return depth.key_planes(np.zeros((3, count)), 1)
