"""What the light cannot see."""

import rasterlab as rl

sketch = rl.Sketch(660, 320, background="#14161e", antialias="still")
around = sketch.angle("Light angle", -55)
height = sketch.slider("Light height", 15, 85, 45, unit="°")
kind = sketch.choice("Light", {"directional": rl.DirectionalLight, "point": rl.PointLight})
shadows = sketch.toggle("Shadows", True)
orbit = sketch.orbit(yaw=-15, pitch=30)

THINGS = [
    (rl.quad(5, 5, "floor"), "#e6dcc8", rl.identity()),
    (rl.cube(1), "#e8552f", rl.translate(-1, 0.5, 0.9) @ rl.rotate_y(25)),
    (rl.sphere(0.55, 24), "#f4c04a", rl.translate(1, 0.55, 0.9)),
    (rl.torus(0.7, 0.22, 32), "#4a9be8", rl.translate(0, 1.2, -0.8) @ rl.rotate_x(70)),
]
view = rl.Canvas(420, 320, background=sketch.background)


@sketch.draw
def draw(canvas, time):
    place = rl.rotate_y(around.value) @ rl.rotate_x(-height.value) @ (0, 0, 5, 1)
    light = kind.value(place[:3], intensity=0.85, shadows=shadows.value)
    scene = rl.Scene(lights=[rl.AmbientLight("#c0ccff", 0.35), light])
    for mesh, color, transform in THINGS:
        scene.add(mesh, color=color, transform=transform)

    _, up, back = orbit.matrix[:3, :3]  # turn the camera, so the light stays with the scene
    view.antialias = canvas.antialias
    view.clear()
    view.render(scene, rl.Camera(eye=9.8 * back, up=up, fov=34))
    canvas.paste(view)
    # The same scene from the light, as depths. Whatever is hidden there is in shadow here.
    canvas.paste(rl.shadow_map(scene, light, size=220), 428, 50)
