"""A whole 3D renderer in plain loops: clip, project, cull, fill, interpolate, test depth, blend."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from rasterlab.classic import blend, edges
from rasterlab.classic.project import focal_length, perspective

Color = Sequence[float]  # red, green, blue and alpha, from 0 to 255
Fill = Callable[..., Iterable[tuple[int, int]]]


class Vertex(NamedTuple):
    """A corner as the eye sees it (see `project.seen_from`), and its colour."""

    x: float
    y: float
    depth: float
    color: Color


def mix(vertices: Sequence[Vertex], weights: Sequence[float]) -> Vertex:
    """The vertex that is so much of each of these."""
    totals = [0.0] * 7
    for (x, y, depth, color), weight in zip(vertices, weights, strict=True):
        for i, value in enumerate((x, y, depth, *color)):
            totals[i] += weight * value
    return Vertex(totals[0], totals[1], totals[2], totals[3:])


def clip(triangle: Sequence[Vertex], near: float) -> Iterator[Sequence[Vertex]]:
    """Cut off whatever is nearer than `near`. That leaves no triangle, one or two."""
    kept = []
    for i in range(3):
        start, end = triangle[i], triangle[(i + 1) % 3]
        if start.depth >= near:
            kept.append(start)
        if (start.depth >= near) != (end.depth >= near):
            t = (near - start.depth) / (end.depth - start.depth)
            kept.append(mix((start, end), (1 - t, t)))
    for i in range(2, len(kept)):
        yield kept[0], kept[i - 1], kept[i]


def interpolate(triangle: Sequence[Vertex], weights: Sequence[float]) -> Vertex:
    """The point of the triangle behind a pixel, from that pixel's barycentric weights.

    Perspective squeezes the far part of a triangle into fewer pixels. Dividing each weight by
    its corner's depth undoes that. (A stray pixel from outside is pulled back to the edge.)
    """
    shares = [max(weights[i], 0) / triangle[i].depth for i in range(3)]
    total = sum(shares)
    return mix(triangle, [share / total for share in shares])


def render(
    triangles: Iterable[Sequence[Vertex]],
    width: int,
    height: int,
    *,
    fov: float = 50,
    near: float = 0.1,
    far: float = 100,
    cull: bool = True,
    background: Color = (0, 0, 0, 255),
    project: Callable[..., edges.Point] = perspective,
    fill: Fill | None = None,
    fade: Callable[[float], float] = lambda depth: 1.0,
) -> list[list[Color]]:
    """Draw triangles, and return the picture as rows of colours.

    `project`, `fill` and `fade` are stages that you can replace with your own.
    """
    fill = fill or partial(edges.fill, size=(width, height))
    focal = focal_length(fov, height)
    picture = [[background] * width for _ in range(height)]
    nearest = [[inf] * width for _ in range(height)]  # the depth buffer
    translucent = []

    for triangle in (piece for whole in triangles for piece in clip(whole, near)):
        a, b, c = (edges.snap(*project(v.x, v.y, v.depth, focal, width, height)) for v in triangle)
        clockwise = edges.edge(a, b, c)
        if clockwise == 0 or (cull and clockwise > 0):  # seen edge-on, or from behind
            continue
        for x, y in fill(*a, *b, *c):
            if not (0 <= x < width and 0 <= y < height):
                continue
            point = interpolate(triangle, edges.barycentric(a, b, c, (x + 0.5, y + 0.5)))
            if point.depth > min(far, nearest[y][x]):
                continue
            red, green, blue, alpha = point.color
            color = red, green, blue, alpha * fade(point.depth)
            if round(color[3]) == 255:
                picture[y][x] = [round(level) for level in color]
                nearest[y][x] = point.depth
            else:
                translucent.append((point.depth, x, y, color))

    # Blending depends on order, so translucent fragments wait, and then go from far to near.
    for depth, x, y, color in sorted(translucent, key=lambda fragment: -fragment[0]):
        if depth <= nearest[y][x]:
            picture[y][x] = blend.over(color, picture[y][x])
    return picture
