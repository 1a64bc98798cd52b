"""A model is a text file."""

from functools import lru_cache

import rasterlab as rl
from rasterlab.formats import load_files
from rasterlab.lessons import sample

HOUSE = """\
# v x y z: a vertex. They count from 1.
v -1 0  1
v  1 0  1
v  1 0 -1
v -1 0 -1
v -1 1.3  1
v  1 1.3  1
v  1 1.3 -1
v -1 1.3 -1
v  0 2.3  1
v  0 2.3 -1
# f: a face, by its corners, anticlockwise
f 1 2 6 9 5
f 3 4 8 10 7
f 2 3 7 6
f 4 1 5 8
f 6 7 10 9
f 8 5 9 10
f 4 3 2 1
"""

sketch = rl.Sketch(480, 360, antialias="still")
text = sketch.text("OBJ text", HOUSE)
chosen = sketch.model("Model", {"The text": None, "Lighthouse": sample})
wireframe = sketch.toggle("Wireframe")
orbit = sketch.orbit(yaw=-30, pitch=15)
camera = rl.Camera(eye=(0, 0, 3.6), fov=34)


@lru_cache(maxsize=1)  # read it again only when it changes
def read(text):
    return load_files({"text.obj": text.encode()})


@sketch.draw
def draw(canvas, time):
    try:
        model = chosen.value or read(text.value)
    except rl.RasterlabError as error:
        sketch.readout("The file", rl.Verdict(False, str(error)))
        return

    scene = rl.Scene()
    shading = "wireframe" if wireframe.value else "phong"
    paint = None if chosen.value else rl.Material(color="#ffb060", cull="none")
    scene.add(model, paint, orbit.matrix @ rl.fit(model), shading=shading)
    canvas.render(scene, camera)

    sketch.readout("Triangles", sum(len(part.mesh.faces) for part in model.parts))
    for name, start in chosen.previews.items():
        sketch.readout(f"The start of {name}", rl.Code(start))
