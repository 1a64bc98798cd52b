"""The sketch behind `<raster-lab model=...>` and `rasterlab render MODEL`."""

from __future__ import annotations

import os

SOURCE = """\
import rasterlab as rl

sketch = rl.Sketch(640, 480, antialias="still")
model = sketch.model("Model", {path!r})
orbit = sketch.orbit(yaw=-30, pitch=20)
zoom = sketch.slider("Zoom", 0.5, 4.0, 1.0)
shadings = ["as loaded", "phong", "gouraud", "flat", "unlit", "wireframe", "points"]
shading = sketch.choice("Shading", shadings)
camera = rl.Camera(eye=(0, 0, 3.6), fov=34)


@sketch.draw
def draw(canvas, time):
    changes = {{}} if shading.value == "as loaded" else {{"shading": shading.value}}
    scene = rl.Scene()
    scene.add(model.value, transform=orbit.matrix @ rl.fit(model.value), **changes)
    canvas.render(scene, camera.replace(fov=camera.fov / zoom.value))
"""


def model_source(path: str | os.PathLike[str]) -> str:
    return SOURCE.format(path=os.fspath(path))
