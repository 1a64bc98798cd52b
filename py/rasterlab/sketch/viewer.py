"""The sketch behind `<raster-lab model=...>` and `rasterlab render MODEL`."""

from __future__ import annotations

import math
import os

SOURCE = """\
import rasterlab as rl

sketch = rl.Sketch({width}, {height}, antialias="still")
model = sketch.model("Model", {path!r})
orbit = sketch.orbit(yaw=-30, pitch=20)
zoom = sketch.slider("Zoom", 0.5, 4.0, 1.0)
shadings = ["as loaded", "phong", "gouraud", "flat", "unlit", "wireframe", "points"]
shading = sketch.choice("Shading", shadings)


@sketch.draw
def draw(canvas, time):
    changes = {{}} if shading.value == "as loaded" else {{"shading": shading.value}}
    scene = rl.Scene()
    scene.add(model.value, transform=orbit.matrix @ rl.fit(model.value), **changes)
    canvas.render(scene, rl.Camera(eye=(0, 0, 3.6), fov=min({fov:.3g} / zoom.value, 170)))
"""


def model_source(path: str | os.PathLike[str], width: int = 640, height: int = 480) -> str:
    """The model fills a sphere of radius 1, and the shorter side of the picture just holds it."""
    half_height = 0.3 * max(1, height / width)  # at distance 1
    fov = 2 * math.degrees(math.atan(half_height))
    return SOURCE.format(path=os.fspath(path), width=width, height=height, fov=fov)
