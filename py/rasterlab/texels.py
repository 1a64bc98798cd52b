"""A texture's memory: its mipmap levels, end to end in one array of packed colours.

Each level is stored bottom row first, inside a border one texel wide that holds what the wrap mode
would find there. So a texel's right and upper neighbours are always at index + 1 and index + pitch.
"""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from . import packed
from .arrays import Array, Ints, Packed, frozen, warmed

_STRIP = 1 << 16  # Texels worked on at a time, to keep the temporaries small.
_TABLE_BUDGET = 96 << 20
_TABLE_BYTES_A_TEXEL = 32
_tables: "WeakKeyDictionary[Texels, Array]" = WeakKeyDictionary()


class Texels:
    def __init__(self, image: Packed, wrap: tuple[str, str], mipmaps: bool) -> None:
        """`image` is (H, W), bottom row first."""
        sizes = [image.shape]
        while mipmaps and sizes[-1] != (1, 1):
            sizes.append(tuple(max(size // 2, 1) for size in sizes[-1]))
        ends = np.cumsum([(height + 2) * (width + 2) for height, width in sizes]).tolist()
        self.memory = np.empty(ends[-1], np.uint32)
        layout = [(w, h, w + 2, start) for (h, w), start in zip(sizes, [0, *ends])]
        self.layout = np.array(layout, np.int32)
        """(L, 4): each level's width, height, pitch and first index."""
        self._wrap, self._samples_taken = wrap, 0
        self.images: list[Packed] = []
        self._add_level(lambda inside: np.copyto(inside, image))

    def _add_level(self, fill: Callable[[Packed], None]) -> None:
        _, height, pitch, first = self.layout[len(self.images)].tolist()
        level = self.memory[first : first + (height + 2) * pitch].reshape(-1, pitch)
        fill(level[1:-1, 1:-1])
        for lines, mode in zip((level.T, level), self._wrap):
            lines[0], lines[-1] = (lines[-2], lines[1]) if mode == "repeat" else lines[[1, -2]]
        self.images.append(frozen(level[1:-1, 1:-1]))

    def make_mipmaps(self) -> None:
        """Fill in the smaller levels, which waits until one is wanted."""
        for level in range(len(self.images), len(self.layout)):
            self._add_level(partial(_halve, self.images[-1], ties_up=level % 2 == 1))

    def colors(self, index: Ints) -> Packed:
        try:
            return warmed(self.memory, len(index))[index]
        except IndexError:  # A coordinate was NaN. Clipping is dearer, so it comes second.
            return self.memory.take(index, mode="clip")

    def squares(self, index: Ints, pitch: Ints | int) -> Array | tuple[Array, ...]:
        """For the 2x2 texels from each index: (colour, step right, step up, twist), all wide.

        A texture in heavy use gets a table of these, which turns four reads into one.
        """
        table = _tables.get(self)
        if table is None:
            self._samples_taken += len(index)
            table = self._tabulate() if self._samples_taken > len(self.memory) / 2 else None
        if table is None:
            return self._read_squares(index, pitch)
        return warmed(table, len(index)).take(index, axis=0, mode="clip").T

    def _read_squares(self, index: Ints, pitch: Ints | int) -> tuple[Array, ...]:
        above = index + pitch
        a, b, c, d = (packed.widen(self.colors(i)) for i in (index, index + 1, above, above + 1))
        right, up = b - a, c - a
        return (a << 8) + packed.HALVES, right, up, d - c - right

    def _tabulate(self) -> Array | None:
        texels = len(self.memory) + sum(len(table) for table in _tables.values())
        if texels * _TABLE_BYTES_A_TEXEL > _TABLE_BUDGET:
            return None
        self.make_mipmaps()
        table = _tables[self] = np.zeros((len(self.memory), 4), np.int64)
        for _, height, pitch, first in self.layout.tolist():
            end = first + (height + 1) * pitch - 1
            for start in range(first, end, _STRIP):
                index = np.arange(start, min(start + _STRIP, end))
                table[start : start + len(index)].T[:] = self._read_squares(index, pitch)
        return table


def _halve(large: Packed, small: Packed, ties_up: bool) -> None:
    """Fill `small` with the mean of the four texels of `large` under each of its own.

    Ties go up and down at alternate levels, so that the small ones do not grow brighter.
    """
    (low, high), (left, right) = (
        ((np.arange(few) + [[0.25], [0.75]]) * many / few).astype(np.intp)  # noqa: RUF005
        for many, few in zip(large.shape, small.shape)
    )
    step = max(_STRIP // len(left), 1)
    for start in range(0, len(small), step):
        strips = [large[rows[start : start + step]] for rows in (low, high)]
        total: Any = sum(packed.widen(s[:, x].ravel()) for s in strips for x in (left, right))
        mean = packed.high_bytes(total * np.int64(64) + (64 + 64 * ties_up) * packed.EACH_LANE)
        small[start : start + step] = mean.reshape(-1, len(left))
