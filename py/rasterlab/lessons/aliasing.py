"""Jaggies and shimmer."""

import rasterlab as rl

sketch = rl.Sketch(160, 120, background="#9cc8ee", scale=4)
mipmaps = sketch.toggle("Mipmaps", True)
antialias = sketch.toggle("Anti-aliasing", True)

FLOOR = rl.quad(200, 200, "floor", uv=(0, 0, 50, 50))
BOARDS = {on: rl.checker(4, ("white", "black"), size=64, mipmaps=on) for on in (False, True)}
SPOKE = rl.Mesh([(0, 0, 0), (1, -0.08, 0), (1, 0.08, 0)], [(0, 1, 2)])
camera = rl.Camera(eye=(0, 1, 0), target=(0, 1.4, -4), far=200)


@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    slide = rl.translate(0.3, 0, 0.3 * time % 2)
    scene.add(FLOOR, transform=slide, shading="unlit", texture=BOARDS[mipmaps.value])
    for spoke in range(9):
        place = rl.translate(0, 2.05, -4) @ rl.rotate_z(40 * spoke + 4 * time)
        scene.add(SPOKE, transform=place, shading="unlit", color="#c8371a")

    canvas.antialias = antialias.value  # several samples in each pixel, averaged
    canvas.render(scene, camera)
