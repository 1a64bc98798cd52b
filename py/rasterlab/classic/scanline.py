"""Fill a triangle row by row: find where each row enters and leaves it, and fill between."""

from collections.abc import Callable, Iterator
from math import ceil

from rasterlab.classic.edges import Point, snap


def centres(start: float, end: float) -> range:
    """The pixels whose centres lie from `start` up to, but not including, `end`.

    >>> list(centres(0.7, 3.5))
    [1, 2]
    """
    return range(ceil(start - 0.5), ceil(end - 0.5))


def is_level(p: Point, q: Point) -> bool:
    """A level edge runs along the rows and crosses none."""
    return p[1] == q[1]


def crossing(p: Point, q: Point, y: float) -> float:
    """The x at which the edge from p to q reaches the height y."""
    return p[0] + (y - p[1]) * (q[0] - p[0]) / (q[1] - p[1])


def fill(
    x1: float, y1: float, x2: float, y2: float, x3: float, y3: float,
    skip: Callable[[Point, Point], bool] = is_level,
    span: Callable[[float, float], range] = centres,
) -> Iterator[tuple[int, int]]:  # fmt: skip
    """Cross each row with the three edges. Two of them meet it: fill from one to the other.

    >>> list(fill(0, 0, 3, 0, 0, 3))
    [(0, 0), (1, 0), (0, 1)]
    """
    a, b, c = snap(x1, y1), snap(x2, y2), snap(x3, y3)
    top, bottom = min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
    for y in centres(top, bottom):
        crossings = []
        for p, q in (a, b), (b, c), (c, a):
            if skip(p, q):
                continue
            if min(p[1], q[1]) <= y + 0.5 < max(p[1], q[1]):
                crossings.append(crossing(p, q, y + 0.5))
        if len(crossings) == 2:
            left, right = sorted(crossings)
            for x in span(left, right):
                yield x, y


def fill_with_tables(
    x1: float, y1: float, x2: float, y2: float, x3: float, y3: float,
    skip: Callable[[Point, Point], bool] = is_level,
    span: Callable[[float, float], range] = centres,
) -> Iterator[tuple[int, int]]:  # fmt: skip
    """Walk down each edge once, noting the leftmost and rightmost x of every row. Then fill.

    >>> list(fill_with_tables(0, 0, 3, 0, 0, 3))
    [(0, 0), (1, 0), (0, 1)]
    """
    a, b, c = snap(x1, y1), snap(x2, y2), snap(x3, y3)
    left: dict[int, float] = {}
    right: dict[int, float] = {}
    for p, q in (a, b), (b, c), (c, a):
        if skip(p, q):
            continue
        for y in centres(min(p[1], q[1]), max(p[1], q[1])):
            x = crossing(p, q, y + 0.5)
            left[y] = min(x, left.get(y, x))
            right[y] = max(x, right.get(y, x))
    for y in sorted(left):
        for x in span(left[y], right[y]):
            yield x, y
