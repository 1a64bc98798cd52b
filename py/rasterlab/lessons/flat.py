"""Light on a face."""

import numpy as np

import rasterlab as rl
from rasterlab.classic.shade import face_normal, lambert
from rasterlab.classic.vectors import dot, subtract

sketch = rl.Sketch(640, 360)
light_angle = sketch.angle("Light angle", -50)
show_normals = sketch.toggle("Show normals")
by_light = sketch.toggle("Fault: cull by the light")
by_axis = sketch.toggle("Fault: cull by the z axis")
orbit = sketch.orbit(yaw=10, pitch=20)

EYE = (0, 0, 6)
SHAPES = [  # a mesh, its place and its colour
    (rl.cube(1.4), (-2.9, 0, 0), (255, 122, 89)),
    (rl.sphere(1.4, segments=10), (0, 0, 0), (255, 214, 120)),
    (rl.cube(1.4), (2.9, 0, 0), (110, 190, 255)),
]


def project(point):
    distance = EYE[2] - point[2]
    return 320 + 424 * point[0] / distance, 180 - 424 * point[1] / distance


def is_seen(normal, corner, light):
    if by_light.value:
        return dot(normal, light) > 0
    if by_axis.value:
        return normal[2] > 0
    return dot(normal, subtract(EYE, corner)) > 0  # does it face the eye?


@sketch.draw
def draw(canvas, time):
    light = (rl.rotate_y(light_angle.value) @ (0, 0.6, 0.8, 0))[:3].tolist()
    faces = []
    for mesh, place, color in SHAPES:
        points = mesh.positions @ orbit.matrix[:3, :3].T + place
        for a, b, c in points[mesh.faces].tolist():
            if is_seen(face_normal(a, b, c), a, light):
                brightness = 0.15 + 0.85 * lambert(a, b, c, light)
                lit = [brightness * channel for channel in color]
                canvas.fill_triangle(*project(a), *project(b), *project(c), lit)
                faces.append((a, b, c))

    if show_normals.value:
        for face in faces:
            middle = np.mean(face, axis=0)
            tip = middle + 0.35 * np.array(face_normal(*face))
            canvas.line(*project(middle), *project(tip), "white")
    sketch.readout("Triangles drawn", f"{len(faces)} of {sum(len(s[0].faces) for s in SHAPES)}")
