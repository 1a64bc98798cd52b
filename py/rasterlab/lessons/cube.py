"""A turning cube."""

import numpy as np

import rasterlab as rl

sketch = rl.Sketch(320, 240, scale=2)
spin = sketch.toggle("Spin", True)
about_x = sketch.angle("Rotate X")
about_y = sketch.angle("Rotate Y")
about_z = sketch.angle("Rotate Z")
sketch.orbit(yaw=about_y, pitch=about_x)  # dragging, and the arrow keys
sketch.keys("Q and E turn about Z").moves(about_z, less="e", more="q", step=2.5)

# One corner in each column: x, y, z and a 1, by which a matrix can move it too.
SIDES = -100, 100
CORNERS = np.array([(x, y, z, 1) for x in SIDES for y in SIDES for z in SIDES]).T
STARTS = [0, 2, 4, 6, 0, 1, 4, 5, 0, 1, 2, 3]
ENDS = [1, 3, 5, 7, 2, 3, 6, 7, 4, 5, 6, 7]


@sketch.draw
def draw(canvas, time):
    sketch.animated = spin.value
    turn_x = rl.rotate_x(about_x.value)
    turn_y = rl.rotate_y(about_y.value + (72 * time if spin.value else 0))
    turn_z = rl.rotate_z(about_z.value)
    matrix = rl.translate(0, 0, -800) @ turn_z @ turn_x @ turn_y  # read it from the right

    x, y, z, _ = matrix @ CORNERS
    sx, sy = 160 + 424 * x / -z, 120 - 424 * y / -z
    canvas.line(sx[STARTS], sy[STARTS], sx[ENDS], sy[ENDS], "magenta")

    sketch.readout("move @ Z @ X @ Y", matrix)
    for name, turn in ("Y", turn_y), ("X", turn_x), ("Z", turn_z):
        sketch.readout(name, turn)
