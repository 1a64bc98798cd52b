"""Write a shader."""

import numpy as np

import rasterlab as rl

# A shader gets many fragments at once: frag.normal is three arrays, with one entry for each.
# It returns red, green and blue from 0 to 1.


def toon(frag):
    """Round the brightness to a few levels, and ink the outline."""
    facing = rl.clamp(rl.dot(frag.normal, LIGHT), 0, 1)
    level = 0.3 + 0.7 * np.ceil(facing * amount.value) / amount.value
    level = np.where(rl.dot(frag.normal, frag.view) < 0.25, 0.1, level)
    return level, 0.55 * level, 0.3 * level


def stripes(frag):
    """Choose a colour by uv, and let the built-in lighting do the rest."""
    u, v = frag.uv
    white = rl.smoothstep(-0.15, 0.15, np.sin(2 * np.pi * (3 * amount.value * u + 2 * v)))
    return rl.phong(frag, color=(0.9 + 0.1 * white, 0.2 + 0.8 * white, 0.15 + 0.8 * white))


def rim_light(frag):
    """Glow where the surface turns away from the eye."""
    rim = rl.clamp(1 - rl.dot(frag.normal, frag.view), 0, 1) ** (6 / amount.value)
    return 0.05 + 0.6 * rim, 0.08 + 1.3 * rim, 0.2 + 1.6 * rim


sketch = rl.Sketch(480, 360, background="#2a3044", antialias="still")
shader = sketch.choice("Shader", {"toon": toon, "stripes": stripes, "rim light": rim_light})
amount = sketch.slider("Amount", 1, 8, 3)
orbit = sketch.orbit(pitch=45)

LIGHT = (-0.6, 0.64, 0.48)
TORUS = rl.torus()
camera = rl.Camera(eye=(0, 0, 4.8), fov=36)


@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    scene.add(TORUS, rl.Material(shader=shader.value), transform=orbit.matrix)
    canvas.render(scene, camera)
