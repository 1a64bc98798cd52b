"""Rasterlab's side of the race. race.js builds the same scene from the same files."""

import json

import rasterlab as rl
from rasterlab import files

setup = json.loads(files.read("scene.json"))
mesh = rl.Mesh(**setup["mesh"])
nearest = rl.Texture("../texture.png", filter="nearest")
materials = {
    "gouraud": rl.Material(shading="gouraud", color="#e0a060"),
    "textured": rl.Material(shading="unlit", texture=nearest),
    "phong": rl.Material(shading="phong", texture=nearest),
    "bilinear": rl.Material(shading="phong", texture=rl.Texture("../texture.png")),
}
camera = rl.Camera(eye=(0, 0, 3), target=(0, 0, 0), fov=40, near=0.1, far=100)

sketch = rl.Sketch(640, 480)
material = sketch.choice("Material", materials)


@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    for x, y, z, phase in setup["places"]:
        turn = rl.rotate_x(20 + phase) @ rl.rotate_y(60 * time + phase)
        scene.add(mesh, material.value, transform=rl.translate(x, y, z) @ turn)
    canvas.render(scene, camera)
