"""Find the nearest span at each pixel.

Each fragment has a *key*: one integer, with its nearness in the high bits and its triangle's id in
the low ones. The greatest key is the nearest fragment and, at equal depth, the later triangle.

Short spans are compared pixel by pixel in a depth buffer. Long ones are compared only at their
ends (see `pieces.py`). Both ways compare the same integers, so they always agree.
"""

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from . import tiles
from .indexing import interleave, rounded
from .interpolate import along
from .pieces import ID_BITS, Pieces, Strip, owners
from .regions import NO_SPANS, Pixels, Spans, Tile

_NEARNESS_BITS = 36
# Mean lengths, in pixels, at which another way becomes the quicker.
_TINY_SPAN, _SHORT_SPAN, _LONG_SPAN = 2, 5, 8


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


def nearest(spans: Spans, planes: Ints, tile: Tile, singly: bool = False) -> Spans:
    """The parts of spans that nothing hides, in reading order. Short ones may come `singly`."""
    if not spans.fragments:
        return NO_SPANS
    strip = Strip(tile)
    if spans.average(_LONG_SPAN):
        pieces = Pieces.cut(spans, strip, planes, most=spans.fragments // 3)
        if pieces is not None:
            return strip.spans(*_nearest_by_interval(pieces))
    best = _nearest_by_pixel(spans, strip, planes)
    if singly and not spans.average(_SHORT_SPAN):
        best = strip.as_box(best)
        covered = best.astype(bool)
        return Pixels.under(covered, tile, owners(best[covered]) - 1)
    return strip.spans(owners(best))


def _nearest_by_pixel(spans: Spans, strip: Strip, planes: Ints) -> Array:
    best = np.zeros(strip.size, np.int64)
    for chunk in spans.chunks(tiles.CHUNK):
        some = chunk if chunk.average(_TINY_SPAN) else chunk.singly()
        np.maximum.at(best, some.ranges(strip.start(some)), some.ramps(*along(planes, some)))
    return best


def _nearest_by_interval(pieces: Pieces) -> tuple[Ints, Ints]:
    """Nearness is linear, so what is nearest at both ends of an interval is nearest all along."""
    owner = owners(pieces.greatest(pieces.key))
    crossed = owner != owners(pieces.greatest(pieces.last_key()))
    if crossed.any():
        pieces = pieces.split(crossed)
        owner = owners(pieces.greatest(pieces.key))
    return owner, pieces.cuts
