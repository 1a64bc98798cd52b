"""A lighthouse, drawn by NumPy."""

import rasterlab as rl
from rasterlab.lessons import sample

sketch = rl.Sketch(640, 480, background="#101828")
x = sketch.angle("Rotate X", 22)
y = sketch.angle("Rotate Y", -28)
z = sketch.angle("Rotate Z", 0)
fade_depth = sketch.slider("Fade depth", 0, 100, 0, unit="%")
shading = sketch.choice("Shading", ["phong", "gouraud", "flat", "unlit", "wireframe", "points"])
shapes = {"Torus": rl.torus(), "Sphere": rl.sphere(), "Cube": rl.cube()}
checks = rl.Material(texture=rl.checker(8, ("#d8cfbc", "#c8371a"), size=256))
models = {name: rl.Model([rl.Part(mesh, checks)]) for name, mesh in shapes.items()}
model = sketch.model("Model", {"Lighthouse": sample} | models)
shadows = sketch.toggle("Shadows", True)
smooth = sketch.toggle("Smooth edges")
orbit = sketch.orbit(yaw=y, pitch=x)

DISTANCE = 3.6
camera = rl.Camera(eye=(0, 0, DISTANCE), fov=34)
sky = rl.AmbientLight("#c4d0ff", 0.56)


@sketch.draw
def draw(canvas, time):
    changes = {"shading": shading.value}
    if fade_depth.value:  # the fade moves in from behind the model towards the eye
        solid = DISTANCE + 0.3 - 1.5 * fade_depth.value / 100
        changes["fade"] = rl.DepthFade(0, 0.1, solid, solid + 0.9)

    sun = rl.DirectionalLight((-0.9, 0.9, 0.9), "#ffe2b0", 0.8, shadows=shadows.value)
    scene = rl.Scene(lights=[sky, sun])
    turn = rl.rotate_z(z.value) @ orbit.matrix
    scene.add(model.value, transform=turn @ rl.fit(model.value), **changes)
    canvas.antialias = smooth.value
    canvas.render(scene, camera)
