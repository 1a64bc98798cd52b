"""A picture on a triangle."""

import numpy as np

import rasterlab as rl

sketch = rl.Sketch(480, 360)
facing = sketch.choice("Facing", ["screen", "wall", "floor"], "floor")
last_u = sketch.slider("Largest u", 0.1, 2.0, 0.7637, step=0.0001)
filtering = sketch.choice("Filter", ["nearest", "bilinear"])
diagonal = sketch.toggle("Show the two triangles")
affine = sketch.toggle("Fault: affine interpolation")
orbit = sketch.orbit(yaw=-30, pitch=38)

# A 16 x 16 image: squares that grow redder with u and greener with v, under a letter F.
row, column = np.mgrid[:16, :16]
IMAGE = np.dstack([70 + 12 * column, 220 - 10 * row, 230 - 9 * column])
IMAGE[(row // 2 + column // 2) % 2 == 1] //= 2
IMAGE[3:13, 3:5] = IMAGE[3:5, 3:10] = IMAGE[7:9, 3:8] = 255

camera = rl.Camera(eye=(0, 0, 0), target=(0, 0, -1), fov=56)


@sketch.draw
def draw(canvas, time):
    quad = rl.quad(2, 2, facing.value, uv=(0, 0, last_u.value, 1))
    corners = quad.positions @ orbit.matrix[:3, :3].T - (0, 0, 2.9)
    if affine.value:  # flatten the quad onto the screen: the same outline, but no depth is left
        corners /= -corners[:, 2:]

    texture = rl.Texture(IMAGE, filter=filtering.value)
    scene = rl.Scene()
    mesh = rl.Mesh(corners, quad.faces, uvs=quad.uvs)
    scene.add(mesh, shading="unlit", texture=texture, cull="none")
    if diagonal.value:
        scene.add(mesh, shading="wireframe", cull="none")
    canvas.render(scene, camera)

    canvas.paste(texture.texels, 8, 8, scale=4)  # the whole image, and how much of it is used
    canvas.fill_rect(8, 75, 64 * min(last_u.value, 1), 2, "white")
