"""A textured Phong model on a floor, with one effect at a time."""

import json

import numpy as np

import rasterlab as rl
from rasterlab import files

mesh = rl.Mesh(**json.loads(files.read("mesh.json")))
texture = rl.Texture("texture.png")
slopes = 60 * np.sin(np.mgrid[:256, :256] / 4)
bumps = rl.Texture(np.dstack([*(128 + slopes), np.full((256, 256), 235)]).astype(np.uint8))
plain = rl.Material(texture=texture)
mipmapped = rl.Material(texture=rl.Texture("texture.png", mipmaps=True))
sun, lamp = (-1, 2, 1), (-1.5, 2.5, 1.5)


def toon(frag):
    return frag.color[:3] * np.ceil(3 * rl.clamp(rl.dot(frag.normal, frag.view), 0, 1)) / 3


# name -> what differs from the plain scene
EFFECTS = {
    "textured Phong": {},
    "shadows, directional": {"light": rl.DirectionalLight(sun, shadows=True)},
    "shadows, mipmaps, plain floor": {
        "light": rl.DirectionalLight(sun, shadows=True),
        "material": mipmapped,
        "floor": rl.Material(),
    },
    "shadows, point": {"light": rl.PointLight(lamp, shadows=True)},
    "normal map": {"material": plain.replace(normal_map=bumps)},
    "specular map": {"material": plain.replace(specular_map=texture)},
    "mipmaps": {"material": mipmapped},
    "anti-aliasing": {"antialias": True},
    "linear light": {"linear_light": True},
    "depth fade": {"material": plain.replace(fade=rl.DepthFade(0.1, 0.2, 3, 6))},
    "vertex function": {"material": plain.replace(vertex=lambda v: v.position + 0.02 * v.normal)},
    "toon shader": {"material": plain.replace(shader=toon)},
    "untextured Phong": {"material": rl.Material()},
    "one-line shader": {"material": rl.Material(shader=lambda frag: (*(frag.normal / 2 + 0.5),))},
}
floor = rl.quad(4, 4, facing="floor")
camera = rl.Camera(eye=(0, 1, 3), target=(0, -0.1, 0), fov=40)

sketch = rl.Sketch(640, 480)
effect = sketch.choice("Effect", EFFECTS)


@sketch.draw
def draw(canvas, time):
    get = effect.value.get
    lights = [get("light", rl.DirectionalLight(sun)), rl.AmbientLight()]
    scene = rl.Scene(lights, linear_light=get("linear_light", False))
    material = get("material", plain)
    scene.add(mesh, material, transform=rl.rotate_y(60 * time))
    scene.add(floor, get("floor", material), transform=rl.translate(0, mesh.bounds[0][1], 0))
    canvas.antialias = get("antialias", False)
    canvas.render(scene, camera)
