"""Sort translucent spans into layers, so that each pixel blends from back to front.

Sorting whole triangles is not enough, because they can pass through each other.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rasterlab.arrays import Bools, Ints

from .indexing import counting, offsets, sorted_order
from .pieces import Pieces, Strip, owners
from .regions import Spans, Tile


def back_to_front(
    translucent: Spans, solid: Spans, planes: Ints, is_solid: Bools, tile: Tile
) -> Iterator[Spans]:
    """Layers of what the `solid` spans do not hide. No layer has two spans on one pixel."""
    spans, strip = Spans.join([solid, translucent]), Strip(tile)
    pieces = Pieces.cut(spans, strip, planes)
    assert pieces is not None
    order, interval = _sorted(pieces)

    # If the order at an interval's last pixel is not the order at its first, surfaces cross in it.
    if np.count_nonzero(pieces.step):
        crossed = _out_of_order(pieces, interval, pieces.last_key()[order])
        if np.count_nonzero(crossed):
            pieces = pieces.split(crossed)
            order, interval = _sorted(pieces)

    # Count layers from the back of each interval or, if it has a solid piece, from just after it.
    owner = owners(pieces.key)[order]
    first = offsets(np.bincount(interval, minlength=len(pieces.cuts)))
    blockers = is_solid[owner - 1].nonzero()[0]
    first[interval[blockers]] = blockers + 1
    layer = np.maximum(counting(len(order)) - first[interval] + 1, 0)  # 0 is hidden.

    ends = np.bincount(layer).cumsum().tolist()
    by_layer = sorted_order(layer, len(ends))
    for start, stop in pairwise(ends):
        members = by_layer[start:stop]
        yield _rejoined(strip, pieces.cuts, interval[members], owner[members])


def _sorted(pieces: Pieces) -> tuple[Ints, Ints]:
    """(P,) an order by interval and then by key, and the intervals in that order."""
    order = sorted_order(pieces.interval, len(pieces.cuts))
    interval = pieces.interval[order]
    # Sorting by key takes comparisons, which are dear. Often there is little of it to do.
    wrong = _out_of_order(pieces, interval, pieces.key[order])
    if np.count_nonzero(wrong):
        places = wrong[interval].nonzero()[0]
        by_key = order[places]
        by_key = by_key[pieces.key[by_key].argsort()]
        order[places] = by_key[sorted_order(pieces.interval[by_key], len(pieces.cuts))]
    return order, interval


def _out_of_order(pieces: Pieces, interval: Ints, key: Ints) -> Bools:
    """(I,) whether an interval's keys ever go down, given (P,) keys sorted by interval."""
    wrong = np.zeros(len(pieces.cuts), bool)
    wrong[interval[1:][(interval[1:] == interval[:-1]) & (key[1:] < key[:-1])]] = True
    return wrong


def _rejoined(strip: Strip, cuts: Ints, interval: Ints, owner: Ints) -> Spans:
    """Pieces as spans, joining neighbours that have the same owner."""
    apart = np.ones(len(interval) + 1, bool)
    apart[1:-1] = (interval[1:] - interval[:-1] != 1) | (owner[1:] != owner[:-1])
    edges = apart.nonzero()[0]
    start, stop = cuts[interval[edges[:-1]]], cuts[interval[edges[1:] - 1] + 1]
    return strip.at(owner[edges[:-1]], start, stop - start)
