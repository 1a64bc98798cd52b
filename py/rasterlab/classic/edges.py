"""Fill a triangle by asking, for each pixel near it, which side of each edge its centre is on."""

from collections.abc import Callable, Iterator
from math import ceil, floor

Point = tuple[float, float]


def snap(x: float, y: float) -> Point:
    """Round a corner to 1/256 of a pixel.

    Floats hold such numbers and their products exactly (up to 100,000 pixels out), so a centre
    that lies on an edge gives exactly zero, and two triangles never disagree about it.
    """
    return floor(x * 256 + 0.5) / 256, floor(y * 256 + 0.5) / 256


def edge(a: Point, b: Point, p: Point) -> float:
    """The cross product (b - a) x (p - a): positive when p is to the right of a walk from a to b.

    >>> edge((0, 0), (4, 0), (1, 3))
    12
    """
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def is_top_left(a: Point, b: Point) -> bool:
    """Going clockwise round a triangle, a left edge runs up and a top edge runs right."""
    return b[1] < a[1] or (b[1] == a[1] and b[0] > a[0])


def covers(a: Point, b: Point, c: Point, p: Point) -> bool:
    """Is p inside? A point on an edge counts only for a top or left edge, so it has one owner."""
    if edge(a, b, c) < 0:  # anticlockwise: go round the other way
        b, c = c, b
    ab, bc, ca = edge(a, b, p), edge(b, c, p), edge(c, a, p)
    return (
        (ab > 0 or (ab == 0 and is_top_left(a, b)))
        and (bc > 0 or (bc == 0 and is_top_left(b, c)))
        and (ca > 0 or (ca == 0 and is_top_left(c, a)))
    )


def fill(
    x1: float, y1: float, x2: float, y2: float, x3: float, y3: float,
    inside: Callable[[Point, Point, Point, Point], bool] = covers,
    size: Point | None = None,
) -> Iterator[tuple[int, int]]:  # fmt: skip
    """Test the centre of every pixel in the triangle's bounding box.

    >>> list(fill(0, 0, 3, 0, 0, 3))
    [(0, 0), (1, 0), (0, 1)]
    """
    a, b, c = snap(x1, y1), snap(x2, y2), snap(x3, y3)
    left, right = min(x1, x2, x3), max(x1, x2, x3)
    top, bottom = min(y1, y2, y3), max(y1, y2, y3)
    if size:  # skip what is off the canvas
        left, right = max(left, 0), min(right, size[0])
        top, bottom = max(top, 0), min(bottom, size[1])
    for y in range(floor(top), ceil(bottom)):
        for x in range(floor(left), ceil(right)):
            if inside(a, b, c, (x + 0.5, y + 0.5)):
                yield x, y


def barycentric(a: Point, b: Point, c: Point, p: Point) -> tuple[float, float, float]:
    """How much of a, b and c it takes to mix p: each weight is the share of the area opposite.

    >>> barycentric((0, 0), (4, 0), (0, 4), (1, 2))
    (0.25, 0.25, 0.5)
    """
    whole = edge(a, b, c)
    return edge(b, c, p) / whole, edge(c, a, p) / whole, edge(a, b, p) / whole
