"""A short cut for colours that are finished at the corners: step all channels in one integer.

Where a triangle is small, or its colour hardly changes, perspective correction moves no channel by
half a level. Its colour is then linear along a span, and the four channels, each in a lane with
8 bits of fraction, take one addition a pixel.
"""

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Packed

from .indexing import interleave, ramps, repeat, rounded
from .interpolate import along
from .spans import Spans
from .triangles import Triangles

_ONE = 255 * 256
_ALLOWED_ERROR = 124  # In 1/256 of a level: just under a half.


class SteppedColors:
    def __init__(self, triangles: Triangles, colors: Floats, perspective: bool) -> None:
        """`colors` is (3, C, T), from 0 to 1 at each corner."""
        gradients, colors = triangles.gradients, np.multiply(colors, _ONE, dtype=np.float32)
        start, first, second = colors[0] + 128, colors[1] - colors[0], colors[2] - colors[0]
        spread = (np.abs(first) + np.abs(second) + np.abs(second - first)).max(axis=0) / 2
        self.flat: Packed | None = None
        self.exact_enough = spread < 1
        """(T,) whether a triangle may take the short cut."""
        self.worthwhile = self.all_exact = bool(self.exact_enough.all())
        if self.all_exact:
            self.flat = packed.high_bytes(_in_lanes(start) + _alpha(start))
            return

        # Each rounded slope is out by up to 1/2 for each pixel from the anchor. And where w varies
        # by a factor r, a straight line is out by at most (r - 1) / 4 of the change in colour.
        error = gradients.extent / 2
        if perspective:
            q0, q1, q2 = triangles.nearness
            least = np.minimum(np.minimum(q0, q1), q2)
            error += spread * (np.maximum(np.maximum(q0, q1), q2) - least) / (4 * least)
        varies = ~self.exact_enough
        self.exact_enough |= error < _ALLOWED_ERROR
        self.all_exact, area = bool(self.exact_enough.all()), gradients.size
        self.worthwhile = self.all_exact or area @ self.exact_enough > area.sum() / 2
        if not self.worthwhile:
            return

        across, down = gradients.slopes(first * varies, second * varies)
        i, j = np.rint(gradients.i), np.rint(gradients.j)  # The anchor: a pixel near corner 0.
        origin = _in_lanes(start + across * (i - gradients.i) + down * (j - gradients.j))
        across, down = _in_lanes(across), _in_lanes(down)
        origin += _alpha(start) - across * i.astype(np.int64) - down * j.astype(np.int64)
        self.planes = interleave([origin, across, down], np.int64)

    def along(self, spans: Spans) -> Packed:
        """(F,) colours. Those of triangles that are not `exact_enough` mean nothing."""
        if self.flat is not None:
            return repeat(self.flat[spans.triangle], spans.bounds)
        return packed.high_bytes(ramps(*along(self.planes, spans), spans.bounds))


def _in_lanes(channels: Floats) -> Array:
    """(C, T) numbers, rounded, as (T,) integers. A negative one borrows from the next lane."""
    whole = rounded(channels.astype(float, copy=False))
    whole -= rounded(np.zeros(1))
    wide: Array = whole[0]
    for lane in range(1, len(whole)):
        wide += whole[lane] << 16 * lane
    return wide


def _alpha(channels: Floats) -> np.int64:
    """The fourth lane, for colours that have only three."""
    return np.int64(-256 << 48 if len(channels) == 3 else 0)
