"""Source-over: lay a translucent colour on what is already there."""

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Packed

from . import tiles


def over(source: Packed, behind: Packed) -> Packed:
    """(F,) colours laid on (F,) others."""
    result = source.copy()
    for start in range(0, len(source), tiles.CHUNK):
        front, back = result[start : start + tiles.CHUNK], behind[start : start + tiles.CHUNK]
        sheer = front < packed.OPAQUE
        if (count := np.count_nonzero(sheer)) > len(front) * 0.7:
            front[:] = _mix(front, back)
        elif count:
            front[sheer] = _mix(front[sheer], back[sheer])
    return result


def _mix(source: Packed, behind: Packed) -> Packed:
    """source x alpha + behind x (1 - alpha), rounded to the nearest level."""
    if not packed.all_opaque(behind):
        return _mix_with_translucent(source, behind)
    back = packed.widen(behind)
    total = packed.widen(source | packed.OPAQUE)
    total -= back
    total *= packed.channels(source)[3].astype(np.int64)
    back *= 255
    total += back
    # For a 16-bit t, (t + 128 + (t + 128) / 256) / 256 is t / 255, rounded.
    total += packed.HALVES
    carry = total >> 8
    carry &= packed.LOW_BYTES
    total += carry
    return packed.high_bytes(total)


def _mix_with_translucent(source: Packed, behind: Packed) -> Packed:
    """Each colour counts by how much of the pixel it covers, and the sum is the new alpha."""
    front, back = (packed.channels(colors).astype(float, order="C") for colors in (source, behind))
    covered = front[3] / 255
    showing = back[3] / 255 * (1 - covered)
    alpha = covered + showing
    mixed = (front * covered + back * showing) / np.maximum(alpha, 1e-9)
    mixed[3] = alpha * 255
    result = np.empty_like(source)
    packed.channels(result)[:] = mixed + 0.5
    return np.where(covered > 0, result, behind)
