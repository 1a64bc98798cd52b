"""Two ways to find the pixels between two pixels, both ends included."""

from collections.abc import Iterator
from math import floor


def blend_ends(x1: int, y1: int, x2: int, y2: int, steps: int = 0) -> Iterator[tuple[int, int]]:
    """Mix the two ends in changing proportions, and take the nearest pixel each time.

    >>> list(blend_ends(0, 0, 4, 1))
    [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1)]
    """
    # One step for each pixel of the longer side. Any fewer would leave gaps.
    steps = steps or max(abs(x2 - x1), abs(y2 - y1), 1)
    for step in range(steps + 1):
        t = step / steps
        x = x1 * (1 - t) + x2 * t
        y = y1 * (1 - t) + y2 * t
        yield floor(x + 0.5), floor(y + 0.5)


def bresenham(x1: int, y1: int, x2: int, y2: int) -> Iterator[tuple[int, int]]:
    """Walk along the longer side, and step aside whenever the true line is half a pixel away.

    >>> list(bresenham(0, 0, 4, 1))
    [(0, 0), (1, 0), (2, 1), (3, 1), (4, 1)]
    """
    dx, dy = abs(x2 - x1), abs(y2 - y1)
    step_x = 1 if x2 > x1 else -1
    step_y = 1 if y2 > y1 else -1
    x, y = x1, y1
    error = 0  # how far off the true line we are, times the longer side
    if dx >= dy:  # shallow: one pixel in each column
        for _ in range(dx + 1):
            yield x, y
            x += step_x
            error += dy
            if 2 * error >= dx:
                y += step_y
                error -= dx
    else:  # steep: one pixel in each row
        for _ in range(dy + 1):
            yield x, y
            y += step_y
            error += dx
            if 2 * error >= dy:
                x += step_x
                error -= dy
