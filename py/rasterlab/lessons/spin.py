"""Making it move."""

from math import cos, sin

import rasterlab as rl

sketch = rl.Sketch(800, 600)
speed = sketch.slider("Radians an update", -0.1, 0.1, 0.05, step=0.005)
about_origin = sketch.toggle("Fault: turn about the origin")

TRIANGLE = (400, 100), (100, 500), (700, 500)
angle = 0.0


@sketch.update
def update(dt):
    """Runs sixty times a second, however fast or slowly the frames are drawn."""
    global angle
    angle += speed.value


def turn(point, pivot):
    """Move the pivot to the origin, turn there, and move back."""
    x, y = point[0] - pivot[0], point[1] - pivot[1]
    return pivot[0] + x * cos(angle) - y * sin(angle), pivot[1] + x * sin(angle) + y * cos(angle)


@sketch.draw
def draw(canvas, time):
    pivot = (0, 0) if about_origin.value else (400, 300)
    a, b, c = (turn(corner, pivot) for corner in TRIANGLE)
    canvas.fill_triangle(*a, *b, *c, "red")
    sketch.readout("Angle", angle, "radians")
    sketch.readout("Frame rate", sketch.fps, "frames a second", digits=0)
