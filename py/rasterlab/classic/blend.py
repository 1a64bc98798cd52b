"""How transparent a fragment is, and what it does to the pixel behind it."""

from collections.abc import Sequence
from math import floor


def fade(
    depth: float, near_clear: float, near_solid: float, far_solid: float, far_clear: float
) -> float:
    """Alpha at a depth: 0, 1, 1 and 0 at the four distances, and straight lines between them.

    >>> [fade(depth, 1, 3, 7, 11) for depth in (0, 2, 5, 10, 12)]
    [0.0, 0.5, 1.0, 0.25, 0.0]
    """
    if near_solid <= depth <= far_solid:
        return 1.0
    if near_clear < depth < near_solid:
        return (depth - near_clear) / (near_solid - near_clear)
    if far_solid < depth < far_clear:
        return (far_clear - depth) / (far_clear - far_solid)
    return 0.0


def over(source: Sequence[float], behind: Sequence[float]) -> tuple[int, ...]:
    """Source-over: lay one RGBA colour (0 to 255) on another, rounding to the nearest level.

    >>> over((255, 0, 0, 51), (0, 0, 255, 255))
    (51, 0, 204, 255)
    """
    front = source[3] / 255  # how much of the pixel the source covers
    back = behind[3] / 255 * (1 - front)  # how much still shows what was there
    if front + back == 0:
        return 0, 0, 0, 0
    rgb = [(source[i] * front + behind[i] * back) / (front + back) for i in range(3)]
    return tuple(floor(level + 0.5) for level in (*rgb, 255 * (front + back)))
