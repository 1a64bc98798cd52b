"""Split a heavy picture into tiles, so that memory stays bounded. The picture does not change."""

from collections.abc import Iterator, Sequence

import numpy as np

from rasterlab.arrays import Floats, Ints

from .indexing import offsets, portions
from .regions import Tile
from .spans import SPAN_LOAD

TILE_LOAD = 1 << 21
"""About the most fragments to have in hand at once."""
CHUNK = 1 << 17
"""Fragments shaded at a time. Fewer would fit a cache, but the extra calls cost more."""

Loads = tuple[Floats, Floats, Floats]
"""(T,) top, bottom and widest row of some shapes."""


def fits(load: float, area: Tile) -> bool:
    return load + (area.right - area.left) * (area.bottom - area.top) <= TILE_LOAD


def split(loads: Sequence[Loads], area: Tile) -> Iterator[tuple[Tile, list[Ints]]]:
    """Each tile and, for each set of shapes, those that may touch it."""
    width, height = area.right - area.left, area.bottom - area.top
    change = np.zeros(height + 1)
    for top, bottom, row in loads:
        load = np.minimum(row, width) + SPAN_LOAD
        for end, sign in (np.floor(top), 1), (np.ceil(bottom), -1):
            index = (end - area.top).clip(0, height).astype(np.intp)
            change += sign * np.bincount(index, load, height + 1)
    row_load = change.cumsum()[:-1] + width

    # Loads are counted in 1/1024 of a tile, which keeps their sum within 32 bits.
    shares = np.ceil(np.minimum(row_load / TILE_LOAD, 1) * 1024).astype(np.intp)
    for band in portions(offsets(shares), 1024):
        upper, lower = area.top + band.start, area.top + band.stop
        touching = [((top < lower) & (bottom > upper)).nonzero()[0] for top, bottom, _ in loads]
        columns = max(int(width * TILE_LOAD / row_load[band].max()), 1)  # If one row is too much.
        for left in range(area.left, area.right, columns):
            yield Tile(left, upper, min(left + columns, area.right), lower), touching
