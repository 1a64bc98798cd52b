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


def between(start: Vertex, end: Vertex, depth: float) -> Vertex:
    """The point at which the edge from `start` to `end` reaches a depth."""
    t = (depth - start.depth) / (end.depth - start.depth)
    color = [p + t * (q - p) for p, q in zip(start.color, end.color)]
    return Vertex(start.x + t * (end.x - start.x), start.y + t * (end.y - start.y), depth, color)


def clip(triangle: Sequence[Vertex], near: float) -> Iterator[Sequence[Vertex]]:
    """Cut off whatever is nearer than `near`. That leaves no triangle, one or two."""
    kept = []
    for i in range(3):
        start, end = triangle[i], triangle[(i + 1) % 3]
        if start.depth >= near:
            kept.append(start)
        if (start.depth >= near) != (end.depth >= near):
            kept.append(between(start, end, near))
    for i in range(2, len(kept)):
        yield kept[0], kept[i - 1], kept[i]


def interpolate(triangle: Sequence[Vertex], weights: Sequence[float]) -> tuple[float, Color]:
    """The depth and colour of a triangle at a pixel, from that pixel's barycentric weights.

    Perspective squeezes the far part of a triangle into fewer pixels. Dividing each weight by
    its corner's depth undoes that.
    """
    a, b, c = triangle
    # Only a faulty fill gives a pixel outside, with a negative weight. Count it as on the edge.
    u = max(weights[0], 0) / a.depth
    v = max(weights[1], 0) / b.depth
    w = max(weights[2], 0) / c.depth
    depth = 1 / (u + v + w)
    return depth, [(u * p + v * q + w * r) * depth for p, q, r in zip(a.color, b.color, c.color)]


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
            weights = edges.barycentric(a, b, c, (x + 0.5, y + 0.5))
            depth, (red, green, blue, alpha) = interpolate(triangle, weights)
            if depth > far or depth > nearest[y][x]:
                continue
            alpha *= fade(depth)
            if round(alpha) == 255:
                picture[y][x] = round(red), round(green), round(blue), 255
                nearest[y][x] = depth
            else:
                translucent.append((depth, x, y, (red, green, blue, alpha)))

    # Blending depends on order, so translucent fragments wait, and then go from far to near.
    for depth, x, y, color in sorted(translucent, key=lambda fragment: -fragment[0]):
        if depth <= nearest[y][x]:
            picture[y][x] = blend.over(color, picture[y][x])
    return picture
