"""What is in front."""

import numpy as np

import rasterlab as rl

sketch = rl.Sketch(480, 360)
method = sketch.choice("Method", ["depth buffer", "painter's order", "show the depths"])
distance = sketch.slider("Camera distance", 0.5, 8.0, 3.4)
near = sketch.slider("Near plane", 0.1, 4.0, 2.0)
no_clipping = sketch.toggle("Fault: no clipping")
orbit = sketch.orbit(yaw=15, pitch=12)

TRIANGLES = [  # three that pass through one another
    ([(-1.6, -0.9, 0.7), (1.3, -0.6, -0.9), (-0.6, 1.3, 0.1)], (255, 110, 80)),
    ([(-1.4, -0.5, -0.9), (1.6, -0.9, 0.8), (0.7, 1.3, 0)], (80, 170, 255)),
    ([(-1.7, 0.5, -0.4), (0, -0.4, 1.3), (1.7, 0.4, -0.6)], (255, 214, 100)),
]
for x in range(-3, 3):  # floorboards, which run on behind the camera
    a, b, c, d = (x, -1, 9), (x + 1, -1, 9), (x + 1, -1, -3), (x, -1, -3)
    color = (72, 76, 92) if x % 2 else (48, 50, 64)
    TRIANGLES += [([a, b, c], color), ([a, c, d], color)]

camera = rl.Camera(eye=(0, 0, 0), target=(0, 0, -1), near=0.01)


def clip(corners):
    """Cut away what is nearer than the near plane. That leaves 0, 3 or 4 corners."""
    kept = []
    for p, q in zip(corners, [*corners[1:], corners[0]], strict=True):
        p_beyond, q_beyond = -p[2] - near.value, -q[2] - near.value
        if p_beyond >= 0:
            kept.append(p)
        if p_beyond * q_beyond < 0:  # this edge crosses the plane
            kept.append(p + (q - p) * p_beyond / (p_beyond - q_beyond))
    return kept


def unclipped(corners):
    """Dividing by a negative distance lands a corner where the opposite point would be."""
    return [p if p[2] < 0 else -p - (0, 0, 0.02) for p in corners]


@sketch.draw
def draw(canvas, time):
    turn = orbit.matrix[:3, :3]
    pieces = []
    for corners, color in TRIANGLES:
        seen = list(np.array(corners) @ turn.T - (0, 0, distance.value))
        kept = unclipped(seen) if no_clipping.value else clip(seen)
        pieces += [([kept[0], kept[i - 1], kept[i]], color) for i in range(2, len(kept))]

    if method.value == "painter's order":  # the farthest first, each one over those before it
        for corners, color in sorted(pieces, key=lambda piece: np.mean(piece[0], axis=0)[2]):
            x, y, _ = camera.project(corners, canvas.width, canvas.height)
            canvas.fill_triangle(x[0], y[0], x[1], y[1], x[2], y[2], color)
        return

    scene = rl.Scene()  # render() keeps the nearest depth so far at each pixel
    points = [corner for corners, _ in pieces for corner in corners]
    colors = [color for corners, color in pieces for _ in corners]
    mesh = rl.Mesh(points, np.arange(len(points)).reshape(-1, 3), colors=colors)
    scene.add(mesh, shading="unlit", cull="none")
    canvas.render(scene, camera)
    if method.value == "show the depths":
        canvas.pixels[..., :3] = 255 / (1 + (canvas.depth[..., None] / distance.value) ** 3)
