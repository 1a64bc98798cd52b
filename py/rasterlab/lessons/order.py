"""Order matters."""

import numpy as np

import rasterlab as rl

sketch = rl.Sketch(640, 320)
COMPARISONS = {
    "X then Y, against Y then X": lambda x, y, move: ([x, y], [y, x]),
    "two in turn, against one combined": lambda x, y, move: ([x, y], [y @ x]),
    "turn then move, against move then turn": lambda x, y, move: ([y, move], [move, y]),
}
compare = sketch.choice("Compare", COMPARISONS)
angle = sketch.angle("Angle", 60)

CUBE = rl.cube(12)
CORNERS = np.vstack([CUBE.positions.T, np.ones(len(CUBE.positions))])
AXIS_COLORS = np.array([(240, 84, 60), (110, 200, 100), (70, 140, 255)])
FACE_COLORS = abs(CUBE.normals) @ AXIS_COLORS  # a face starts on the axis of its colour
LIGHTS = [rl.AmbientLight(intensity=0.6), rl.DirectionalLight((1, 3, 2), intensity=0.5)]
camera = rl.Camera(eye=(22, 26, 56), fov=43, far=200)
axes_x, axes_y, _ = camera.project(np.vstack([(0, 0, 0), 20 * np.eye(3)]), 318, 320)
panel = rl.Canvas(318, 320, background="#14161e")


def apply(matrices, points):
    for matrix in matrices:
        points = matrix @ points
    return points


@sketch.draw
def draw(canvas, time):
    degrees = angle.value + 30 * time
    sides = compare.value(rl.rotate_x(degrees), rl.rotate_y(degrees), rl.translate(15, 0, 0))

    for name, left, matrices in zip(("Left", "Right"), (0, 322), sides, strict=True):
        scene = rl.Scene(lights=LIGHTS)
        cube = rl.Mesh(apply(matrices, CORNERS)[:3].T, CUBE.faces, colors=FACE_COLORS)
        scene.add(cube, shading="flat")
        panel.clear()
        panel.line(axes_x[0], axes_y[0], axes_x[1:], axes_y[1:], AXIS_COLORS)
        panel.render(scene, camera)
        canvas.paste(panel, left, 0)
        whole = apply(matrices, rl.identity())
        sketch.readout(name, whole)

    sketch.readout("Right, for row vectors (Direct3D)", whole.T)
