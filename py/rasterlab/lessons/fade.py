"""Fading with depth."""

from itertools import pairwise

import numpy as np

import rasterlab as rl
from rasterlab.lessons import bricks

sketch = rl.Sketch(640, 480)
wall_z = sketch.slider("Wall z", -300, 300, 100, step=0.1)
DEPTHS = {"Near clear": -200, "Near solid": -100, "Far solid": 100, "Far clear": 200}
sliders = [sketch.slider(label, -300, 300, z) for label, z in DEPTHS.items()]
at_vertices = sketch.toggle("Fault: alpha at the vertices")
sketch.keys("Z and Y move the wall").moves(wall_z, less="y", more="z", step=1.4)

EYE = 416  # here z grows away from the eye, so the view distance is 416 + z
camera = rl.Camera(eye=(0, 0, EYE), fov=60, near=1, far=1000)
WALL = rl.quad(96, 120, "wall")
BRICKS = rl.Texture(bricks())


def alpha(z):
    """0, up to 255, level, and down to 0: straight lines between the four depths."""
    return np.interp(z, [slider.value for slider in sliders], [0, 255, 255, 0])


def plot(canvas):
    """Alpha against z, with the stretch that the wall covers filled in."""
    z = np.arange(-300, 301)
    ends = wall_z.value - 48, wall_z.value + 48
    on_wall = np.arange(*ends)
    used = np.interp(on_wall, ends, alpha(ends)) if at_vertices.value else alpha(on_wall)
    canvas.line(320 + on_wall, 460, 320 + on_wall, 460 - used / 4, "#c8553a")
    canvas.line(20, 460, 620, 460, "gray")
    x, y = 320 + z, 460 - alpha(z) / 4
    canvas.line(x[:-1], y[:-1], x[1:], y[1:], "white")


def magnify(canvas):
    """The middle of the wall, six times as large."""
    x, _, _ = camera.project([(-100, 0, -wall_z.value)], 640, 480)
    left = max(0, int(x[0]) - 18)
    canvas.fill_rect(379, 131, 218, 218, "#444")
    canvas.paste(canvas.pixels[222:258, left : left + 36], 380, 132, scale=6)


@sketch.draw
def draw(canvas, time):
    for nearer, farther in pairwise(sliders):
        if nearer.value > farther.value:
            problem = f"{nearer.label} ({nearer.value}) is beyond {farther.label} ({farther.value})"
            sketch.readout("The depths are out of order", rl.Verdict(False, problem))
            return

    if at_vertices.value:
        colors = [(255, 255, 255, alpha(wall_z.value - z)) for _, _, z in WALL.positions]
        wall, fade = rl.quad(96, 120, "wall", colors=colors), None
    else:
        wall, fade = WALL, rl.DepthFade(*[EYE + slider.value for slider in sliders])

    scene = rl.Scene()
    material = rl.Material(shading="unlit", texture=BRICKS, fade=fade)
    scene.add(wall, material, transform=rl.translate(-100, 0, -wall_z.value), name="wall")
    canvas.render(scene, camera)
    magnify(canvas)
    plot(canvas)
    sketch.readout("Alpha at the wall's middle", alpha(wall_z.value), digits=0)
