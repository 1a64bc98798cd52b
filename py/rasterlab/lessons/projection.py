"""Dividing by distance."""

from itertools import combinations, product

import rasterlab as rl
from rasterlab.classic.project import orthographic, perspective

sketch = rl.Sketch(320, 240, scale=2)
distance = sketch.slider("Distance", 200, 2000, 800)
focal = sketch.slider("Focal length", 100, 1000, 424)
kind = sketch.choice("Projection", ["perspective", "orthographic"])
no_aspect = sketch.toggle("Fault: ignore the aspect ratio")
orbit = sketch.orbit()

CORNERS = list(product((-100, 100), repeat=3))
# An edge joins two corners that differ along one axis only.
EDGES = [(a, b) for a, b in combinations(CORNERS, 2) if sum(a[i] != b[i] for i in range(3)) == 1]


def project(corner):
    x, y, z, _ = orbit.matrix @ (*corner, 1)
    if no_aspect.value:  # a square picture, stretched to fill a wide canvas
        x *= 320 / 240
    if kind.value == "orthographic":
        return orthographic(x, y, focal.value / distance.value, 320, 240)
    return perspective(x, y, distance.value - z, focal.value, 320, 240)


@sketch.draw
def draw(canvas, time):
    on_canvas = {corner: project(corner) for corner in CORNERS}
    for a, b in sorted(EDGES, key=lambda ends: ends[0][2] + ends[1][2]):  # the far face first
        color = {-200: "deepskyblue", 0: "gray", 200: "white"}[a[2] + b[2]]
        canvas.line(*on_canvas[a], *on_canvas[b], color)

    for name, z in ("Near corners (white), x", 100), ("Far corners (blue), x", -100):
        sketch.readout(name, (on_canvas[-100, 100, z][0], on_canvas[100, 100, z][0]))
