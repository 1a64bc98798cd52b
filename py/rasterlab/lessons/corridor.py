"""The endless corridor."""

import rasterlab as rl
from rasterlab.lessons import bricks

sketch = rl.Sketch(640, 480)
speed = sketch.slider("Speed", -6.0, 6.0, 2.0, step=0.1)
far = sketch.slider("Fade in from", 8.0, 24.0, 14.0, step=0.1)
near = sketch.slider("Fade out by", 0.5, 3.0, 1.6, step=0.1)

TILE, TILES = 2, 14
LENGTH = TILE * TILES
WALL = rl.quad(LENGTH, 4, "wall", uv=(0, 0, TILES, 2))
FLOOR = rl.quad(3, LENGTH, "floor", uv=(0, 0, 1.5, TILES))
BRICKS = rl.Texture(bricks(), filter="nearest")
TILING = rl.checker(4, ("#d8cdb8", "#3d4658"), filter="nearest")
SURFACES = [
    (WALL, BRICKS, rl.translate(-1.5, 1, 0)),
    (WALL, BRICKS, rl.translate(1.5, 1, 0) @ rl.rotate_y(180)),
    (FLOOR, TILING, rl.translate(0, -1, 0)),
]
camera = rl.Camera(eye=(0, 0, 0), target=(0, 0, -1), fov=60)
travelled = 0.0


@sketch.update
def update(dt):
    global travelled
    travelled += speed.value * dt


@sketch.draw
def draw(canvas, time):
    # After one tile the corridor looks as it did at first, so it can jump back unseen.
    slide = rl.translate(0, 0, travelled % TILE - LENGTH / 2)
    fade = rl.DepthFade(near.value, near.value + 1, far.value / 2, far.value)
    scene = rl.Scene()
    for mesh, texture, place in SURFACES:
        scene.add(mesh, transform=slide @ place, shading="unlit", texture=texture, fade=fade)
    canvas.render(scene, camera)
