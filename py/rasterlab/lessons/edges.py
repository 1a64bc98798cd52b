"""Inside three edges."""

import numpy as np

import rasterlab as rl
from rasterlab.classic.edges import barycentric, edge, is_top_left

sketch = rl.Sketch(800, 600)
corners = sketch.point("A", 400, 100), sketch.point("B", 100, 500), sketch.point("C", 700, 500)
probe = sketch.point("Probe", 480, 400)
show = sketch.choice("Show", ["triangle", "half-planes", "barycentric colours"])
size = sketch.choice("Pixel size", [1, 5, 10, 20])
neighbours = sketch.toggle("Two that share an edge")
strict = sketch.toggle("Fault: test > 0")
loose = sketch.toggle("Fault: test >= 0")

SQUARE = [((40, 40), (240, 40), (240, 240)), ((40, 40), (240, 240), (40, 240))]


def half_plane(a, b, p):
    """Is p on the inner side of the edge from a to b? On the edge, the top-left rule decides."""
    if strict.value:
        return edge(a, b, p) > 0
    if loose.value or is_top_left(a, b):
        return edge(a, b, p) >= 0
    return edge(a, b, p) > 0


def half_planes(a, b, c, p):
    if edge(a, b, c) < 0 and not strict.value:  # anticlockwise: go round the other way
        b, c = c, b
    return half_plane(a, b, p), half_plane(b, c, p), half_plane(c, a, p)


def inside(a, b, c, p):
    first, second, third = half_planes(a, b, c, p)
    return first & second & third


@sketch.draw
def draw(canvas, time):
    a, b, c = (corner.value for corner in corners)
    grid = rl.Canvas(800 // size.value, 600 // size.value)
    # The functions above work for one point or, as here, for every pixel's centre at once.
    x = (np.arange(grid.width) + 0.5) * size.value
    y = (np.arange(grid.height) + 0.5) * size.value
    centres = x[None, :], y[:, None]

    if show.value == "half-planes":  # one in red, one in green, one in blue
        for channel, plane in enumerate(half_planes(a, b, c, centres)):
            grid.pixels[..., channel] = plane * np.uint8(150) + 40
    elif show.value == "triangle":
        grid.pixels[..., 0] = inside(a, b, c, centres) * np.uint8(255)
    elif edge(a, b, c) != 0:
        rows, columns = np.nonzero(inside(a, b, c, centres))
        for channel, weight in enumerate(barycentric(a, b, c, (x[columns], y[rows]))):
            grid.pixels[rows, columns, channel] = 255 * weight + 0.5

    if neighbours.value or strict.value or loose.value:
        for half in SQUARE:  # translucent, so that a pixel drawn twice is brighter
            rows, columns = np.nonzero(inside(*half, centres))
            grid.pset(columns, rows, (255, 255, 255, 128))

    if canvas.keep_shapes:  # an invisible copy, for Inspect to explain
        grid.keep_shapes = True
        x1, y1, x2, y2, x3, y3 = np.ravel([a, b, c]) / size.value
        grid.fill_triangle(x1, y1, x2, y2, x3, y3, (0, 0, 0, 0))

    canvas.paste(grid, scale=size.value)
    p = probe.value
    products = {"A to B": edge(a, b, p), "B to C": edge(b, c, p), "C to A": edge(c, a, p)}
    sketch.readout("Cross products at the probe", products)
    sketch.readout("The probe is", "inside" if inside(a, b, c, p) else "outside")
