"""2D shapes, by the same stages as 3D ones. All are at one depth, so the later one is on top."""

import math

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
    for tile, (some,) in tiles.split([strokes.line_loads(x, y)], target.area):
        ids = np.arange(len(colors)) if some is None else some
        _dots(target, strokes.scan_lines(xs[:, ids], ys[:, ids], ids, tile), colors)


def triangles(target: Framebuffer, x: Floats, y: Floats, colors: Packed) -> None:
    """Triangles with (3, N) corners."""
    x, y, colors = _guarded(target, x, y, colors, GUARD_BAND)
    x, y = spans.snap(x), spans.snap(y)
    area = Gradients(x, y).area
    x, y, colors, area = (values[..., area != 0] for values in (x, y, colors, area))
    opaque, keys = bool((colors >= packed.OPAQUE).all()), _keys(len(colors))
    # Where shapes pile up, take the last ones first, and skip whatever they have buried.
    _, _, width, height = target.area
    overdraw = np.minimum(np.abs(area) / (2 * width * height), 1).sum()
    bare = np.ones(width * height, bool) if opaque and overdraw > _MUCH_OVERDRAW else None
    stop, count = (
        len(colors),
        len(colors) if bare is None else math.ceil(len(colors) * 2 / overdraw),
    )
    while stop > 0:
        block = np.arange(max(stop - count, 0), stop)
        stop, count = stop - count, count * 2
        for tile, (some,) in tiles.split([spans.loads(y[:, block], area[block])], target.area):
            ids = block if some is None else block[some]
            found = spans.scan(x[:, ids], y[:, ids], ids, tile)
            if not opaque:
                _blend(target, found, colors, keys)
                continue
            top = (
                depth.nearest(found, keys)
                if bare is None
                else _unburied(found, keys, bare, width, tile)
            )
            if len(top):
                target.put(top, repeat(colors[top.triangle], top.bounds))


def _unburied(found: Spans, keys: Ints, bare: Array, width: int, tile: Tile) -> Spans:
    """The topmost parts of spans on pixels that are still bare, which they then cover."""
    bare_before = offsets(bare[tile.top * width : tile.bottom * width].astype(np.intp))
    start = (found.y - tile.top) * width + found.x
    found = found[(bare_before[start + found.length] > bare_before[start]).nonzero()[0]]
    top = depth.nearest(found, keys)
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
    if (own := colors[dots.triangle]).min() >= packed.OPAQUE:
        target.touch(dots.box)
        target.flat[dots.y * target.width + dots.x] = own  # NumPy keeps the last of several.
    else:
        _blend(target, dots, colors, _keys(len(colors)))


def _blend(target: Framebuffer, found: Spans, colors: Packed, keys: Ints) -> None:
    for layer in layers.back_to_front(found, NO_SPANS, keys, np.zeros(len(colors), bool)):
        for chunk in layer.chunks(tiles.CHUNK):
            target.blend(chunk, repeat(colors[chunk.triangle], chunk.bounds))


def _keys(count: int) -> Ints:
    return depth.key_planes(np.zeros((3, count)), 1)
