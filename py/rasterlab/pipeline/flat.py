"""2D shapes, by the same stages as 3D ones. All are at one depth, so the later one is on top."""

import math
from collections.abc import Iterator

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Ints, Packed

from . import depth, layers, single, spans, strokes, tiles
from .clip import GUARD_BAND, Volume, clip
from .framebuffer import Framebuffer
from .indexing import offsets, sorted_order
from .regions import NO_SPANS, Spans, Tile
from .triangles import Gradients

_SHAPES_AT_A_TIME = 1 << 16
_LONGEST_LINE = 1e9  # Up to here, Bresenham's formula fits in 64 bits.
_FEW = 8
_LARGE = 1000  # Pixels.
_MUCH_OVERDRAW = 6


@np.errstate(all="ignore")  # Level edges divide by zero on the way to covering no rows.
def draw(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    """N points, lines or triangles, as there are 1, 2 or 3 rows in (C, N) `x` and `y`."""
    kind = (_points, _lines, _triangles)[len(x) - 1]
    for start in range(0, len(colors), _SHAPES_AT_A_TIME):
        some = slice(start, start + _SHAPES_AT_A_TIME)
        kind(target, x[:, some], y[:, some], colors[some])


def _points(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    _, _, width, height = target.area
    index = ((x >= 0) & (x < width) & (y >= 0) & (y < height))[0].nonzero()[0]
    i, j = x[0, index].astype(np.intp), y[0, index].astype(np.intp)
    _dots(target, Spans(index, j, i, np.ones_like(index)), colors)


def _lines(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    x, y, colors = _guarded(target, np.floor(x), np.floor(y), colors, _LONGEST_LINE)
    xs, ys = np.floor(x).astype(np.int64), np.floor(y).astype(np.int64)
    for tile, ids in _tiles(target, x, y, strokes.line_loads(x, y)):
        _dots(target, strokes.scan_lines(xs[:, ids], ys[:, ids], ids, tile), colors)


def _triangles(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    x, y, colors = _guarded(target, x, y, colors, GUARD_BAND)
    x, y = spans.snap(x), spans.snap(y)
    area = Gradients(x, y).size
    overdraw = np.minimum(area / (2 * len(target.flat)), 1).sum()
    translucent = not packed.all_opaque(colors)
    # Large translucent triangles are in order already, which sorting their pixels would waste.
    if len(colors) <= _FEW or (translucent and overdraw * len(target.flat) > _LARGE * len(colors)):
        for corners, color in zip(np.dstack([x.T, y.T]).reshape(-1, 6).tolist(), colors.tolist()):
            single.triangle(target, corners, color)
        return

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
            target.put(top, top.repeat(colors[top.triangle]))

    everything = np.arange(len(colors))
    if translucent:
        for found, tile in scanned(everything):
            _blend(target, found[sorted_order(found.triangle, len(colors))], colors, keys, tile)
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
    if packed.all_opaque(own := colors[dots.triangle]):
        target.flat[dots.y * target.width + dots.x] = own  # NumPy keeps the last of several.
    else:
        _blend(target, dots, colors, _keys(len(colors)), dots.box)


def _blend(target: Framebuffer, found: Spans, colors: Packed, keys: Ints, tile: Tile) -> None:
    if found.fragments:
        for layer in layers.back_to_front(found, NO_SPANS, keys, np.zeros(len(colors), bool), tile):
            target.blend(layer, layer.repeat(colors[layer.triangle]))


def _keys(count: int) -> Ints:
    return depth.key_planes(np.zeros((3, count)), 1)
