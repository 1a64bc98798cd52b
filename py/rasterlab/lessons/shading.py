"""Flat, Gouraud and Phong."""

import rasterlab as rl

sketch = rl.Sketch(660, 260)
lamp = sketch.point("Light", 250, 40)
detail = sketch.slider("Segments", 6, 40, 12)
shininess = sketch.slider("Shininess", 2, 120, 40)
too_short = sketch.toggle("Fault: do not renormalise")

camera = rl.Camera(eye=(0, 1.5, 5), fov=29)
panel = rl.Canvas(220, 260)


def phong(frag):
    """Light every pixel. A mix of unit normals is shorter than 1, so stretch it back first."""
    normal = frag.mixed_normal if too_short.value else rl.normalize(frag.mixed_normal)
    return rl.phong(frag, normal=normal)


@sketch.draw
def draw(canvas, time):
    ball = rl.sphere(segments=int(detail.value))
    ball = rl.Mesh(
        ball.positions, ball.faces, ball.normals, attributes={"mixed_normal": ball.normals}
    )
    light = rl.PointLight(((lamp.x - 330) / 30, (170 - lamp.y) / 30, 4), intensity=0.85)
    paint = rl.Material(color="#e8552f", specular=0.8, shininess=shininess.value)
    materials = (
        paint.replace(shading="flat"),  # light once a triangle
        paint.replace(shading="gouraud"),  # light the corners, and mix their colours
        paint.replace(shader=phong),  # mix the corners' normals, and light each pixel
    )
    for column, material in enumerate(materials):
        scene = rl.Scene(lights=[rl.AmbientLight(intensity=0.18), light])
        scene.add(ball, material)
        panel.clear()
        panel.render(scene, camera)
        canvas.paste(panel, 220 * column, 0)
    sketch.readout("From the left", "flat, Gouraud, Phong")
