"""The depths that a canvas keeps from one render to the next.

Most pictures are a single render whose depths nobody reads. So writes are only noted, and carried
out if a second render or `canvas.depth` asks for them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rasterlab.arrays import Bools, Floats

from . import tiles
from .indexing import rows
from .regions import Spans
from .surface import Surface

_MOST_NOTES = 256


class DepthBuffer:
    def __init__(self, width: int, height: int) -> None:
        self._shape = height, width
        self._array: Floats | None = None
        self._notes: list[Callable[[Floats], None]] = []
        self._earlier: Floats | None = None
        self.shared = False
        """Whether a user holds the array, which must then always be up to date."""

    @property
    def array(self) -> Floats:
        """(H, W) float32."""
        if self._array is None:
            self._array = np.full(self._shape, np.inf, np.float32)
        with np.errstate(all="ignore"):
            for note in self._notes:
                note(self._array)
        self._notes.clear()
        return self._array

    def clear(self) -> None:
        self._notes.clear()
        self._earlier = None
        if self.shared:
            self.array.fill(np.inf)
        else:
            self._array = None

    def begin_render(self) -> Floats | None:
        """A copy of the depths so far, which the new render is tested against, if there are any."""
        blank = self._array is None and not self._notes
        self._earlier = None if blank or self.array.min() == np.inf else self.array.copy()
        return self._earlier

    def test(self, surface: Surface, spans: Spans) -> Spans:
        """The parts of spans that nothing from an earlier render hides."""
        if self._earlier is None or not len(spans):
            return spans
        pixels, index = spans.select(self._earlier)
        return spans.where(passes(depths(surface, spans), pixels[index]))

    def write(self, surface: Surface, spans: Spans, where: Bools | None = None) -> None:
        def note(array: Floats) -> None:
            solid = spans if where is None else spans.where(where)
            for chunk in solid.chunks(tiles.CHUNK):
                pixels, index = chunk.select(array)
                pixels[index] = depths(surface, chunk)

        if where is None or where.any():
            self.later(note)

    def later(self, note: Callable[[Floats], None]) -> None:
        self._notes.append(note)
        if self.shared or len(self._notes) > _MOST_NOTES:
            self.array  # noqa: B018  Reading it carries the notes out.


def passes(depth: Any, there: Any) -> Any:
    """With a few float32 roundings of slack, so that at equal depth the later one wins."""
    return depth <= there + np.abs(there) * np.float32(4e-7)


def depths(surface: Surface, spans: Spans) -> Floats:
    """(F,) float32 distance along the view axis."""
    a, b, c = rows(surface.triangles.nearness_rows, spans.triangle).T
    nearness: Floats = spans.repeat(b) * spans.ranges(spans.x)
    nearness += spans.repeat(a + c * spans.y)
    return surface.view.depth(nearness.astype(np.float32))
