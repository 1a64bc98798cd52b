"""The memory behind a canvas, read and written a set of spans at a time."""

import numpy as np

from rasterlab.arrays import Packed

from .blend import over
from .depthbuffer import DepthBuffer
from .spans import Spans, Tile

_LONG_STRETCH = 48  # From this length, copying a slice beats indexing each pixel.


class Framebuffer:
    def __init__(self, width: int, height: int, background: int, depth_only: bool = False) -> None:
        self.width, self.area = width, Tile(0, 0, width, height)
        self.depth_only = depth_only
        self.colors: Packed = np.empty((0 if depth_only else height, width), np.uint32)
        """(H, W)"""
        self.flat = self.colors.reshape(-1)
        self.cells = self.flat.data
        """The same again, as a memoryview: the quickest way to one pixel."""
        self.depths = DepthBuffer(width, height)
        self.painted: Tile | None = self.area
        """A rectangle outside which every pixel is the background."""
        self.background = background
        self.clear(background)

    def clear(self, background: int) -> None:
        stale = self.painted if background == self.background else self.area
        if stale is not None:
            self.colors[stale.top : stale.bottom] = np.full(self.width, background, np.uint32)
        self.background, self.painted = background, None
        self.depths.clear()

    def touch(self, box: Tile) -> None:
        """Note that pixels in this box are about to change."""
        if (old := self.painted) is not None:
            left, top = min(old.left, box.left), min(old.top, box.top)
            box = Tile(left, top, max(old.right, box.right), max(old.bottom, box.bottom))
        self.painted = box

    def put(self, spans: Spans, colors: Packed) -> None:
        """Write (F,) colours to spans that are in reading order and do not overlap."""
        if not self.depth_only:
            self._put(spans, self._stretches(spans), colors)

    def blend(self, spans: Spans, colors: Packed) -> None:
        if self.depth_only:
            return
        stretches = self._stretches(spans)
        if stretches is None:
            behind = self.flat[spans.pixels(self.width)]
        else:
            cells = self.cells
            rows = [cells[pixel : pixel + stop - start] for pixel, start, stop in stretches]
            behind = np.frombuffer(b"".join(rows), np.uint32)
        self._put(spans, stretches, over(colors, behind))

    def _put(self, spans: Spans, stretches: list[tuple[int, ...]] | None, colors: Packed) -> None:
        self.touch(spans.box)
        if stretches is None:
            self.flat[spans.pixels(self.width)] = colors
            return
        cells, source = self.cells, colors.data.cast("B").cast(self.cells.format)  # type: ignore[call-overload]
        for pixel, start, stop in stretches:
            cells[pixel : pixel + stop - start] = source[start:stop]

    def _stretches(self, spans: Spans) -> list[tuple[int, ...]] | None:
        """(first pixel, first fragment, end) of each unbroken stretch, if they are long."""
        pixel = spans.y * self.width
        pixel += spans.x
        skipped = pixel - spans.bounds[:-1]
        breaks = np.ones(len(spans) + 1, bool)
        np.not_equal(skipped[1:], skipped[:-1], out=breaks[1:-1])
        first = breaks.nonzero()[0]
        if (len(first) - 1) * _LONG_STRETCH > spans.fragments:
            return None
        ends = spans.bounds[first].tolist()
        return list(zip(pixel[first[:-1]].tolist(), ends, ends[1:], strict=False))
