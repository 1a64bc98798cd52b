"""Sets of pixels: a rectangle, level runs, or pixels one by one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rasterlab.arrays import Array, Bools, Floats, Ints

from . import indexing
from .indexing import counting, group_of_member, interleave, mask_between, offsets, portions, rows

_ONE = np.intp(1).tobytes()
_MASK_GAIN = 16  # A mask passes over this many pixels in the time that an index takes for one.


class Tile(NamedTuple):
    """A rectangle of pixels, without its right and bottom edges."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(tiles: Sequence["Tile"]) -> "Tile":
        if len(tiles) == 1:
            return tiles[0]
        left, top, right, bottom = zip(*tiles)
        return Tile(min(left), min(top), max(right), max(bottom))

    def within(self, other: "Tile") -> "Tile | None":
        """The part that is also in `other`, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Tile(left, top, right, bottom) if left < right and top < bottom else None


@dataclass(frozen=True)
class Spans:
    """Level runs of pixels, as parallel (S,) arrays."""

    triangle: Ints
    y: Ints
    x: Ints
    length: Ints

    def __len__(self) -> int:
        return len(self.length)

    def __getitem__(self, index: Any) -> "Spans":
        return Spans(self.triangle[index], self.y[index], self.x[index], self.length[index])

    @staticmethod
    def join(parts: Sequence["Spans"]) -> "Spans":
        if len(parts) == 1:
            return parts[0]
        columns = [(part.triangle, part.y, part.x, part.length) for part in parts]
        return Spans(*map(np.concatenate, zip(*columns)))

    @cached_property
    def bounds(self) -> Ints:
        """(S + 1,) where each span's fragments start, when all are laid end to end."""
        return offsets(self.length)

    @property
    def fragments(self) -> int:
        return int(self.bounds[-1])

    def average(self, length: int) -> bool:
        """Whether they are this long or longer on average, which decides the quickest way."""
        return self.fragments >= length * len(self)

    @cached_property
    def box(self) -> Tile:
        right = (self.x + self.length).max()
        return Tile(int(self.x.min()), int(self.y.min()), int(right), int(self.y.max()) + 1)

    @cached_property
    def has_empty(self) -> bool:
        return bool(np.count_nonzero(self.length) < len(self))

    def repeat(self, values: Array) -> Array:
        """(S,) numbers of 4 or 8 bytes, one for each span, as (F,). Floats go as their bits."""
        bits: Array = values.view(np.int32 if values.itemsize == 4 else np.int64)
        return indexing.repeat(bits, self.bounds, self.has_empty).view(values.dtype)

    def ranges(self, first: Ints) -> Array:
        """(F,) integers that count up along each span."""
        return indexing.ranges(first, self.bounds, self.has_empty)

    def ramps(self, first: Ints, step: Ints) -> Array:
        """(F,) integers that go up by each span's own step."""
        return indexing.ramps(first, step, self.bounds, self.has_empty)

    def pixels(self, width: int) -> Ints:
        """(F,) each fragment's index in a flattened canvas."""
        return self.ranges(self.y * width + self.x)

    def singly(self) -> "Pixels":
        table = interleave([self.triangle, self.y, self.x - self.bounds[:-1]], np.intp)
        triangle, y, x = rows(table, group_of_member(self.bounds)).T
        return Pixels.at(triangle, y, x + counting(len(x)))

    def select(self, image: Array) -> tuple[Array, Ints | Bools]:
        """A view of an (H, W) image, and what picks these spans' pixels out of it.

        The spans must be in reading order, and must not overlap.
        """
        pixel = self.y * image.shape[1]
        pixel += self.x
        first, end = int(pixel[0]), int(pixel[-1] + self.length[-1])
        if self.fragments * _MASK_GAIN < end - first:
            return image.ravel(), self.ranges(pixel)
        # Neighbouring spans make one unbroken stretch of the mask.
        pixel -= first
        skipped = pixel - self.bounds[:-1]
        breaks = (skipped[1:] != skipped[:-1]).nonzero()[0]
        starts = np.concatenate((pixel[:1], pixel[1:][breaks]))
        stops = np.concatenate((pixel[breaks] + self.length[breaks], (end - first,)))
        return image.ravel()[first:end], mask_between(starts, stops, end - first)

    def chunks(self, fragments: int) -> Iterator["Spans"]:
        if 0 < self.fragments <= fragments:
            yield self
        elif self.fragments:
            yield from (self[portion] for portion in portions(self.bounds, fragments))

    def trimmed(self, a: Floats, b: Floats) -> tuple[Ints, "Spans"]:
        """Which spans have a part where all (K, S) lines a + b i are positive, and those parts.

        Each part has a pixel to spare at either end, so rounding cannot cut it short.
        """
        slope = b + np.copysign(1e-300, b)  # A level line crosses 0 very far away.
        crossing = -a / slope
        left = np.where(slope > 0, crossing - 1, self.x).max(axis=0)
        right = np.where(slope < 0, crossing + 2, self.x + self.length).min(axis=0)
        left, right = np.maximum(left, self.x), np.minimum(right, self.x + self.length)
        index = (left + 1 <= right).nonzero()[0]
        x, end = left[index].astype(np.intp), right[index].astype(np.intp)
        return index, Spans(self.triangle[index], self.y[index], x, end - x)

    def where(self, keep: Bools) -> "Spans":
        """The parts of these spans, none of them empty, for which (F,) `keep` is true."""
        begins = np.ones(len(keep) + 1, bool)
        begins[1:-1] = keep[1:] != keep[:-1]
        begins[self.bounds] = True
        cuts = begins.nonzero()[0]
        kept = keep[cuts[:-1]].nonzero()[0]
        start, stop = cuts[kept], cuts[kept + 1]
        span = self.bounds.searchsorted(start, "right") - 1
        x = self.x[span] + start - self.bounds[span]
        return Spans(self.triangle[span], self.y[span], x, stop - start)


@dataclass(frozen=True)
class Pixels(Spans):
    """Spans of one pixel each. Where triangles are tiny, stepping along runs does not pay."""

    picked: tuple[tuple[slice, slice], Bools] | None = None
    """A box of the canvas and a mask of just these pixels in it, if that is known."""

    @staticmethod
    def at(triangle: Ints, y: Ints, x: Ints, picked: Any = None) -> "Pixels":
        return Pixels(triangle, y, x, np.ndarray(len(x), np.intp, _ONE, strides=(0,)), picked)

    @staticmethod
    def under(mask: Bools, box: Tile, triangle: Ints) -> "Pixels":
        """The pixels of a box where a mask of the same shape is true."""
        across, down = slice(box.left, box.right), slice(box.top, box.bottom)
        x = np.broadcast_to(counting(box.right)[across], mask.shape)[mask]
        y = np.broadcast_to(counting(box.bottom)[down, None], mask.shape)[mask]
        return Pixels.at(triangle, y, x, ((down, across), mask))

    def __getitem__(self, index: Any) -> "Pixels":
        return Pixels.at(self.triangle[index], self.y[index], self.x[index])

    @cached_property
    def bounds(self) -> Ints:
        return counting(len(self) + 1)

    def singly(self) -> "Pixels":
        return self

    def repeat(self, values: Array) -> Array:
        return values

    def ranges(self, first: Ints) -> Array:
        return first

    def ramps(self, first: Ints, step: Ints) -> Array:
        return first

    def select(self, image: Array) -> tuple[Array, Ints | Bools]:
        if self.picked is None:
            return image.ravel(), self.pixels(image.shape[1])
        return image[self.picked[0]], self.picked[1]


NO_SPANS = Spans(*np.empty((4, 0), np.intp))
