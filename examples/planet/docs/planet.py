import numpy as np

import rasterlab as rl

HEIGHTS = [-0.5, -0.01, 0.0, 0.06, 0.3, 0.5, 0.62]  # above the sea
COLORS = ["#12397a", "#3aa0d8", "#ead9a0", "#6db351", "#2f7a45", "#8a7866", "white"]

sketch = rl.Sketch(720, 400, background="#0b1020", antialias="still")
seed = sketch.slider("World", 1, 20, 13, step=1)
sea = sketch.slider("Sea level", -0.5, 0.5, 0.0)
orbit = sketch.orbit(yaw=20, pitch=20)
ball = rl.sphere(segments=128)


def terrain(points):
    """A height for each of the (V, 3) points, mostly between -1 and 1."""
    random = np.random.default_rng(int(seed.value))
    height = np.zeros(len(points))
    for k in np.geomspace(2, 30, 32):
        direction = random.normal(size=3)
        direction *= k / np.linalg.norm(direction)
        height += np.sin(points @ direction + random.uniform(0, 2 * np.pi)) / k
    return height / 2.5


def ground(frag):
    channels = np.transpose([rl.parse_color(color)[:3] for color in COLORS]) / 255
    return rl.phong(frag, color=[np.interp(frag.height, HEIGHTS, each) for each in channels])


@sketch.draw
def draw(canvas, time):
    height = terrain(ball.positions) - sea.value
    positions = ball.positions * (1 + 0.07 * np.maximum(height, 0))[:, None]
    planet = rl.Mesh(positions, ball.faces, attributes={"height": height})

    scene = rl.Scene([rl.AmbientLight("#9fb4ff", 0.3), rl.DirectionalLight((2, 1, 2))])
    scene.add(planet, rl.Material(shader=ground, specular=0.05), transform=orbit.matrix)
    canvas.render(scene, rl.Camera(eye=(0, 0, 4), fov=36))
