"""Filling row by row."""

import random

import rasterlab as rl
from rasterlab.classic.scanline import centres, fill, fill_with_tables, is_level

sketch = rl.Sketch(320, 200, scale=2)
seed = sketch.slider("Seed", 0, 99, 90)
method = sketch.choice("Method", {"cross each row": fill, "edge tables": fill_with_tables})
size = sketch.slider("Pixel size", 1, 8, 1)
skip_upright = sketch.toggle("Fault: skip edges with equal x")
ignore_centres = sketch.toggle("Fault: ignore pixel centres")


@sketch.button("New triangles")
def next_seed():
    seed.value = (seed.value + 1) % 100


def is_upright(p, q):
    return p[0] == q[0]


def whole_pixels(left, right):
    return range(int(left) + 1, int(right))


def five_triangles(dice):
    """All random, except that the last has an upright edge and shares another with the fourth."""
    triangles = [[dice.randrange(limit) for limit in (320, 200) * 3] for _ in range(5)]
    x1, y1, x2, y2, _, _ = triangles[3]
    triangles[4][:5] = x1, y1, x2, y2, x2
    return triangles


@sketch.draw
def draw(canvas, time):
    skip = is_upright if skip_upright.value else is_level
    span = whole_pixels if ignore_centres.value else centres
    zoom = int(size.value)
    grid = rl.Canvas(320 // zoom, 200 // zoom)
    grid.keep_shapes = canvas.keep_shapes  # true while Inspect is open
    dice = random.Random(seed.value)

    for triangle in five_triangles(dice):
        color = tuple(dice.randrange(70, 256, 5) for _ in "rgb")
        corners = [number / zoom for number in triangle]
        pixels = list(method.value(*corners, skip, span))
        for x, y in pixels:
            grid.pset(x, y, color)
        if method.value is fill_with_tables:  # show the two tables: one entry a row in each
            left, right = {y: x for x, y in reversed(pixels)}, {y: x for x, y in pixels}
            for y in left:
                grid.pset(left[y], y, "white")
                grid.pset(right[y], y, "yellow")
        if grid.keep_shapes:  # an invisible copy, for Inspect to explain
            x1, y1, x2, y2, x3, y3 = corners
            grid.fill_triangle(x1, y1, x2, y2, x3, y3, (0, 0, 0, 0))

    canvas.paste(grid, scale=zoom)
