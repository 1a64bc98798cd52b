"""Cut overlapping spans so that their pieces line up, and can be compared a piece at a time.

spans       AAAAAAAAAAAA
                 BBBBBBBBBBBBBB
cuts        |    |      |      |
intervals     A    A, B    B
"""

from dataclasses import dataclass

import numpy as np

from rasterlab.arrays import Array, Bools, Ints

from .indexing import counting, group_of_member, offsets, ramps, ranges, repeat, rows
from .interpolate import along
from .regions import Spans, Tile

ID_BITS = 24


def owners(keys: Array) -> Array:
    """The id, plus 1, in each int64 key: 0 where there is no key."""
    return keys.view(np.int32)[::2] & (1 << ID_BITS) - 1


class Strip:
    """The rows of a box laid end to end, with an empty place before, between and after them."""

    def __init__(self, box: Tile) -> None:
        self.left, self.top = box.left - 1, box.top
        self.pitch = box.right - self.left
        self.size = self.pitch * (box.bottom - box.top) + 1

    def start(self, spans: Spans) -> Ints:
        """(S,) the place of each span's first pixel."""
        start = spans.y * self.pitch
        start += spans.x
        start -= self.top * self.pitch + self.left
        return start

    def as_box(self, places: Array) -> Array:
        """A value for each place, as an (H, W) view without the empty places."""
        return places[1:].reshape(-1, self.pitch)[:, :-1]

    def spans(self, owner: Ints, cuts: Ints | None = None) -> Spans:
        """The longest runs with one owner, given the owner of each place, or after each cut."""
        change = (owner[1:] != owner[:-1]).nonzero()[0]
        change += 1
        owner, place = owner[change], change if cuts is None else cuts[change]
        owned = owner[:-1] != 0
        start = place[:-1][owned]
        return self.at(owner[:-1][owned], start, place[1:][owned] - start)

    def at(self, owner: Ints, start: Ints, length: Ints) -> Spans:
        row = ((start + 0.5) * (1 / self.pitch)).astype(np.intp)  # Quicker than `//`.
        x = start - row * self.pitch
        return Spans(owner - 1, row + self.top, x + self.left, length)


@dataclass(frozen=True)
class Pieces:
    cuts: Ints
    """(I,) the place in a strip where each interval starts. The first and last are empty."""
    interval: Ints
    """(P,) which interval each piece fills."""
    key: Ints
    """(P,) the key at its first pixel."""
    step: Ints
    """(P,) how the key changes from pixel to pixel."""

    @staticmethod
    def cut(spans: Spans, strip: Strip, planes: Ints, most: float = np.inf) -> "Pieces | None":
        """None if that would make more than `most` pieces."""
        start = strip.start(spans)
        stop = start + spans.length
        is_cut = np.zeros(strip.size, bool)
        is_cut[0] = is_cut[start] = is_cut[stop] = True
        cuts = is_cut.nonzero()[0]
        interval_at = np.empty(strip.size, np.intp)
        interval_at[cuts] = counting(len(cuts))
        first = interval_at[start]
        count = interval_at[stop] - first
        bounds = offsets(count)
        if bounds[-1] > most:
            return None
        key, step = along(planes, spans)
        table = np.empty((len(spans), 3), np.int64)
        table[:, 0], table[:, 1], table[:, 2] = key - step * start, step, first - bounds[:-1]
        key, step, interval = rows(table, group_of_member(bounds)).T
        interval = np.add(interval, counting(len(interval)), dtype=np.intp, casting="unsafe")
        return Pieces(cuts, interval, key + step * cuts[interval], step)

    def widths(self) -> Ints:
        """(I,) each interval's length in pixels."""
        widths = np.ones(len(self.cuts), np.intp)
        np.subtract(self.cuts[1:], self.cuts[:-1], out=widths[:-1])
        return widths

    def last_key(self) -> Ints:
        """(P,) the key at each piece's last pixel."""
        return self.key + self.step * (self.widths() - 1)[self.interval]

    def greatest(self, keys: Ints) -> Array:
        """(I,) the greatest of the (P,) keys in each interval, or 0."""
        best = np.zeros(len(self.cuts), np.int64)
        np.maximum.at(best, self.interval, keys)
        return best

    def split(self, crossed: Bools) -> "Pieces":
        """Cut some intervals into single pixels, because surfaces pass through each other there."""
        parts = np.where(crossed, self.widths(), 1)
        first_part = offsets(parts)
        interval, is_split = first_part[self.interval], crossed[self.interval]
        whole, split = ~is_split, is_split.nonzero()[0]
        bounds, step = offsets(parts[self.interval[split]]), self.step[split]
        return Pieces(
            ranges(self.cuts, first_part),
            np.concatenate([interval[whole], ranges(interval[split], bounds)]),
            np.concatenate([self.key[whole], ramps(self.key[split], step, bounds)]),
            np.concatenate([self.step[whole], repeat(step, bounds)]),
        )
