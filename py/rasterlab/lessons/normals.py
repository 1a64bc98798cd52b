"""Bumps that are not there."""

import numpy as np

import rasterlab as rl

sketch = rl.Sketch(600, 360)
lamp = sketch.point("Light", 110, 70, area=(0, 0, 420, 360))
strength = sketch.slider("Bump height", -12.0, 12.0, 6.0, step=0.1)
mapped = sketch.toggle("Normal map", True)
orbit = sketch.orbit(yaw=20)

# Heights: a round stud inside a bevelled tile.
y, x = np.mgrid[:80, :80] / 39.5 - 1
STUD = np.sqrt(np.maximum(0.3 - x * x - y * y, 0)) * 3
BEVEL = np.minimum((1 - np.maximum(abs(x), abs(y))) * 5, 1)
HEIGHTS = STUD + BEVEL

QUAD = rl.quad(2, 2, uv=(0, 0, 3, 3))
camera = rl.Camera(eye=(0, 0, 4), fov=36)
view = rl.Canvas(420, 360)


def normal_map(heights):
    """A normal leans away from the slope. Store its x, y and z as red, green and blue."""
    down, across = np.gradient(heights)
    normal = rl.normalize(np.array([-across, down, np.ones_like(heights)]))
    return rl.Texture(np.dstack(normal) * 127.5 + 127.5)


@sketch.draw
def draw(canvas, time):
    bumps = normal_map(HEIGHTS * strength.value)
    light = rl.PointLight(((lamp.x - 210) / 110, (180 - lamp.y) / 110, 1.5))
    scene = rl.Scene(lights=[rl.AmbientLight(intensity=0.15), light])
    material = rl.Material(color="#3fa7a0", specular=0.7, cull="none")
    scene.add(QUAD, material, orbit.matrix, normal_map=bumps if mapped.value else None)

    view.clear()
    view.render(scene, camera)  # still only two flat triangles
    canvas.paste(view)
    canvas.paste(bumps.texels, 424, 100, scale=2)
