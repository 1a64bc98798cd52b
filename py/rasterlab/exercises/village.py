"""The scene that the exercises draw: the plain-loop renderer, with one stage swapped out."""

from collections.abc import Iterator
from functools import cache
from math import cos, sin, tau
from typing import Any, NamedTuple

from rasterlab.canvas import Canvas
from rasterlab.classic import edges, project, rotate, shade
from rasterlab.classic.render import Vertex, render
from rasterlab.classic.vectors import Vector, cross, subtract
from rasterlab.exercises.answers import Function

SKY = (24, 28, 40, 255)
LIGHT = (-2, 3, 4)  # towards it, with z towards the eye
AMBIENT = 0.3
DISTANCE = 9.5
FOV = 36
TILT = 24
TURN = -32

GRASS, EARTH, PINE = (132, 186, 104), (150, 108, 78), (58, 142, 104)
WALL, ROOF, STONE = (250, 236, 208), (232, 84, 52), (190, 196, 210)


class Face(NamedTuple):
    corners: list[Vector]  # anticlockwise from outside
    color: Vector


def ring(sides: int, x: float, y: float, z: float, radius: float) -> list[Vector]:
    angles = [tau * (i + 0.5) / sides for i in range(sides)]
    return [(x + radius * cos(angle), y, z - radius * sin(angle)) for angle in angles]


def walls(low: list[Vector], high: list[Vector], color: Vector) -> Iterator[Face]:
    for i in range(len(low)):
        yield Face([low[i - 1], low[i], high[i], high[i - 1]], color)


def cone(base: list[Vector], tip: Vector, color: Vector) -> Iterator[Face]:
    for i in range(len(base)):
        yield Face([base[i - 1], base[i], tip], color)


@cache
def village() -> list[Face]:
    """A house, a tower and three trees on a floating island."""
    lawn = ring(7, 0, -0.4, 0, 3)
    faces = [Face(lawn, GRASS), *walls(ring(7, 0, -1.3, 0, 2.3), lawn, EARTH)]
    for sides, x, z, radius, eaves, top, wall, roof in (
        (4, 0.5, 0.8, 1.0, 0.55, 1.35, WALL, ROOF),
        (6, -0.9, -0.9, 0.55, 1.5, 2.5, STONE, ROOF),
        (5, -1.7, 0.9, 0.2, -0.1, 1.2, EARTH, PINE),
        (5, 1.9, -0.6, 0.2, -0.1, 1.4, EARTH, PINE),
        (5, 0.6, -1.9, 0.2, -0.1, 1.0, EARTH, PINE),
    ):
        faces += walls(ring(sides, x, -0.4, z, radius), ring(sides, x, eaves, z, radius), wall)
        faces += cone(ring(sides, x, eaves, z, radius + 0.3), (x, top, z), roof)
    return faces


def turned(turn: float, turner: Function = rotate.x_then_y) -> Iterator[Face]:
    """The village turned on the spot, and then tilted towards the eye.

    `turner` turns about x first and y second, so it is given the axes in another order (y, x, -z).
    One call then does both turns, and a mistake in their order shows.
    """
    for corners, color in village():
        points = [turner(y, x, -z, turn, TILT) for x, y, z in corners]
        yield Face([(x, y, -z) for y, x, z in points], color)


def draw(
    canvas: Canvas,
    turn: float,
    turner: Function = rotate.x_then_y,
    brightness: Function = shade.lambert,
    **stages: Any,
) -> None:
    triangles = []
    for corners, color in turned(turn, turner):
        for i in range(2, len(corners)):
            a, b, c = triangle = corners[0], corners[i - 1], corners[i]
            if not any(cross(subtract(b, a), subtract(c, a))):
                continue  # squashed flat by a faulty turn
            level = AMBIENT + (1 - AMBIENT) * brightness(*triangle, LIGHT)
            lit = (*(min(max(level * channel, 0), 255) for channel in color), 255)
            triangles.append([Vertex(x, y, DISTANCE - z, lit) for x, y, z in triangle])
    size = canvas.width, canvas.height
    canvas.pixels[:] = render(triangles, *size, fov=FOV, near=1, background=SKY, **stages)


def with_line(canvas: Canvas, line: Function, turn: float = TURN) -> None:
    """The edges of the faces that face the eye."""
    width, height = canvas.width, canvas.height
    lens = project.focal_length(FOV, height), width, height
    canvas.clear(SKY)
    for corners, color in turned(turn):
        points = [project.perspective(x, y, DISTANCE - z, *lens) for x, y, z in corners]
        if edges.edge(*points[:3]) < 0:
            ends = [(int(x), int(y)) for x, y in points]
            for i, end in enumerate(ends):
                for x, y in line(*ends[i - 1], *end):
                    canvas.pset(x, y, color)


def with_fill(canvas: Canvas, fill: Function, turn: float = TURN) -> None:
    draw(canvas, turn, fill=fill)


def with_project(canvas: Canvas, projection: Function, turn: float = TURN) -> None:
    def within_reach(*arguments: float) -> edges.Point:
        x, y = projection(*arguments)
        return min(max(x, -1e5), 1e5), min(max(y, -1e5), 1e5)

    # A flipped picture turns every face round, so the depth buffer alone decides what shows.
    draw(canvas, turn, project=within_reach, cull=False)


def with_rotate(canvas: Canvas, turner: Function, turn: float = TURN) -> None:
    draw(canvas, turn, turner=turner)


def with_shade(canvas: Canvas, brightness: Function, turn: float = TURN) -> None:
    draw(canvas, turn, brightness=brightness)


def with_fade(canvas: Canvas, fade: Function, turn: float = TURN) -> None:
    distances = DISTANCE - 2.5, DISTANCE - 1.5, DISTANCE - 0.5, DISTANCE + 1.5
    draw(canvas, turn, fade=lambda depth: min(max(fade(depth, *distances), 0), 1))
