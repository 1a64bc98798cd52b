"""The memory behind a canvas, read and written a set of spans at a time."""

import numpy as np

from rasterlab.arrays import Packed

from .blend import over
from .depthbuffer import DepthBuffer
from .regions import Spans, Tile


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
            # Copying one row down is quicker than filling.
            row = np.full(stale.right - stale.left, background, np.uint32)
            self.colors[stale.top : stale.bottom, stale.left : stale.right] = row
        self.background, self.painted = background, None
        self.depths.clear()

    def touch(self, box: Tile) -> None:
        """Note that pixels in this box are about to change."""
        self.painted = box if self.painted is None else Tile.around([self.painted, box])

    def put(self, spans: Spans, colors: Packed) -> None:
        """Write (F,) colours to spans that are in reading order and do not overlap."""
        if not self.depth_only:
            pixels, index = spans.select(self.colors)
            pixels[index] = colors

    def blend(self, spans: Spans, colors: Packed) -> None:
        if not self.depth_only:
            pixels, index = spans.select(self.colors)
            pixels[index] = over(colors, pixels[index])
