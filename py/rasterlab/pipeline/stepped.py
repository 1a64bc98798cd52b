"""A short cut for colours that are finished at the corners: step all channels in one integer.

Where a triangle is small, or its colour hardly changes, perspective correction moves no channel by
a whole level. Its colour is then linear along a span, and the four channels, each in a lane with
8 bits of fraction, take one addition a pixel.
"""

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Packed

from .indexing import interleave, rounded
from .interpolate import along
from .regions import Spans
from .triangles import Triangles

_ALLOWED_ERROR = 0.98  # In levels. So a colour is at most one from the exactly rounded one.
_LARGEST = 248  # Pixels. Beyond, rounded slopes could carry a channel out of its lane.
_FRACTION_BITS = 8
_ZERO = rounded(np.zeros(1), _FRACTION_BITS)


class SteppedColors:
    def __init__(self, triangles: Triangles, colors: Floats, perspective: bool) -> None:
        """`colors` is (3, C, T), from 0 to 255 at each corner."""
        gradients = triangles.gradients
        spread = _ranges(colors).view(np.int64).max(axis=0).view(float)  # Quicker as integers.
        self.flat: Packed | None = None
        self.exact_enough = level = spread < 1 / 256
        """(T,) whether a triangle may take the short cut."""
        self.worthwhile = self.all_exact = np.count_nonzero(level) == len(level)
        if self.all_exact:
            self.flat = packed.high_bytes(_in_lanes(colors[:1] + 0.5)[0] + _alpha(colors))
            return

        # Each rounded slope is out by up to 1/512 for each pixel from the anchor. And where w
        # varies by a factor r, a straight line is out by (r - 1) / 4 of the change at most.
        error = gradients.extent / 512
        if perspective:
            least = triangles.nearness.view(np.int64).min(axis=0).view(float)
            error += spread * _ranges(triangles.nearness) / (4 * least)
        self.exact_enough = level | (error < _ALLOWED_ERROR) & (gradients.extent < _LARGEST)
        self.all_exact, area = np.count_nonzero(self.exact_enough) == len(level), gradients.size
        self.worthwhile = self.all_exact or area @ self.exact_enough > area.sum() / 2
        if not self.worthwhile:
            return

        slopes = gradients.slopes(colors)
        slopes[1:, :, level.nonzero()[0]] = 0
        i, j = np.rint(gradients.i), np.rint(gradients.j)  # The anchor: a pixel near corner 0.
        start = slopes[0]
        start += slopes[1] * (i - gradients.i)
        start += slopes[2] * (j - gradients.j)
        origin, across, down = lanes = _in_lanes(slopes)
        origin += (packed.HALVES >> 16 * (4 - colors.shape[1])) + _alpha(colors)
        origin -= across * i.astype(np.int64) + down * j.astype(np.int64)
        self.planes = interleave(lanes, np.int64)

    def along(self, spans: Spans) -> Packed:
        """(F,) colours. Those of triangles that are not `exact_enough` mean nothing."""
        if self.flat is not None:
            return spans.repeat(self.flat[spans.triangle])
        return packed.high_bytes(spans.ramps(*along(self.planes, spans)))


def _ranges(corners: Floats) -> Floats:
    """The greatest less the least of three. Comparing floats is slow, so this adds distances."""
    total: Floats = np.abs(corners[1] - corners[0])
    total += np.abs(corners[2] - corners[0])
    total += np.abs(corners[2] - corners[1])
    total *= 0.5
    return total


def _in_lanes(levels: Floats) -> Array:
    """(N, C, T) levels, used up, as (N, T) integers. A negative one borrows from the next lane."""
    whole = rounded(levels, _FRACTION_BITS)
    wide: Array = whole[:, 0] - _ZERO
    for lane in range(1, whole.shape[1]):
        wide += whole[:, lane] << 16 * lane  # Which also shifts the float's exponent away.
    return wide


def _alpha(colors: Floats) -> np.int64:
    """The fourth lane, for (3, C, T) colours that have only three."""
    return np.int64(-256 << 48 if colors.shape[1] == 3 else 0)
