"""Find the nearest span at each pixel.

Each fragment has a *key*: one integer, with its nearness in the high bits and its triangle's id in
the low ones. The greatest key is the nearest fragment and, at equal depth, the later triangle.

Short spans are compared pixel by pixel in a depth buffer. Long ones are compared only at their
ends (see `pieces.py`). Both ways compare the same integers, so they always agree.
"""

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from . import tiles
from .indexing import interleave, ramps, ranges, rounded
from .interpolate import along
from .pieces import ID_BITS, Pieces, Strip, owners
from .spans import NO_SPANS, Spans, Tile

_NEARNESS_BITS = 36
_LONG_SPAN = 8


def key_planes(nearness_plane: Floats, greatest: float) -> Ints:
    """(T, 3) int64 planes of keys, from (3, T) planes of nearness no greater than `greatest`."""
    scaled = nearness_plane * (2**_NEARNESS_BITS / (greatest or 1))
    if np.maximum.reduce(np.abs(scaled), axis=None, initial=0) >= 2.0**51:
        scaled = np.fmod(scaled, 2.0**40)  # A sliver is that steep. Sums wrap round anyway.
    planes = rounded(scaled)
    planes[0] += 2 << _NEARNESS_BITS  # Every key is positive, so 0 can mean that nothing is there.
    planes <<= ID_BITS
    planes[0] += np.arange(1, planes.shape[1] + 1)
    return interleave(planes, np.int64)


def nearest(spans: Spans, planes: Ints, tile: Tile) -> Spans:
    """The parts of a tile's spans that nothing hides, in reading order."""
    if not spans.fragments:
        return NO_SPANS
    strip = Strip(tile)
    if spans.fragments > _LONG_SPAN * len(spans):
        pieces = Pieces.cut(spans, strip, planes, most=spans.fragments // 3)
        if pieces is not None:
            return strip.spans(*_nearest_by_interval(pieces))
    return strip.spans(owners(_nearest_by_pixel(spans, strip, planes)))


def _nearest_by_pixel(spans: Spans, strip: Strip, planes: Ints) -> Array:
    best = np.zeros(strip.size, np.int64)
    for chunk in spans.chunks(tiles.CHUNK):
        keys = ramps(*along(planes, chunk), chunk.bounds)
        np.maximum.at(best, ranges(strip.start(chunk), chunk.bounds), keys)
    return best


def _nearest_by_interval(pieces: Pieces) -> tuple[Ints, Ints]:
    """Nearness is linear, so what is nearest at both ends of an interval is nearest all along."""
    owner = owners(pieces.greatest(pieces.key))
    crossed = owner != owners(pieces.greatest(pieces.last_key()))
    if crossed.any():
        pieces = pieces.split(crossed)
        owner = owners(pieces.greatest(pieces.key))
    return owner, pieces.cuts
