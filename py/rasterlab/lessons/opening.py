"""A lighthouse, drawn by NumPy."""

import rasterlab as rl
from rasterlab.lessons import sample

sketch = rl.Sketch(640, 480, background="#101828", antialias="still")
x = sketch.angle("Rotate X", 20)
y = sketch.angle("Rotate Y", -20)
z = sketch.angle("Rotate Z", 0)
fade_depth = sketch.slider("Fade depth", 0, 100, 0, unit="%")
shading = sketch.choice("Shading", ["phong", "gouraud", "flat", "unlit", "wireframe", "points"])
shapes = {"Lighthouse": sample, "Torus": rl.torus, "Sphere": rl.sphere, "Cube": rl.cube}
model = sketch.model("Model", shapes)
shadows = sketch.toggle("Shadows", True)
orbit = sketch.orbit(yaw=y, pitch=x)

DISTANCE = 3.6
camera = rl.Camera(eye=(0, 0, DISTANCE), fov=30)
sky = rl.AmbientLight("#b4c4ff", 0.5)


@sketch.draw
def draw(canvas, time):
    changes = {"shading": shading.value}
    if fade_depth.value:  # the fade moves in from behind the model towards the eye
        solid = DISTANCE + 0.6 - 1.6 * fade_depth.value / 100
        changes["fade"] = rl.DepthFade(0, 0.1, solid, solid + 1)

    sun = rl.DirectionalLight((-1, 0.9, 0.7), "#ffe6c0", 0.85, shadows=shadows.value)
    scene = rl.Scene(lights=[sky, sun])
    turn = rl.rotate_z(z.value) @ orbit.matrix
    scene.add(model.value, transform=turn @ rl.fit(model.value), **changes)
    canvas.render(scene, camera)
