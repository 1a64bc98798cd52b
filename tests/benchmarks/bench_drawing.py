"""2D drawing, against bare NumPy and against a JavaScript scanline fill."""

import json

import numpy as np

from tests.benchmarks.harness import call

TRIANGLES_SKETCH = """
import json
import numpy as np
import rasterlab as rl
from rasterlab import files

triangles = np.array(json.loads(files.read("triangles.json")))
sketch = rl.Sketch(320, 200)

@sketch.draw
def draw(canvas, time):
    canvas.fill_triangle(*(triangles[:, :6] + time).T, triangles[:, 6:])
"""


def run(bench):
    for host, evaluate in bench.hosts().items():
        for color in ((255, 128, 0), "red"):
            label = f"pset {color} / element write, {host}"
            if bench.wants(label):
                calls = ("pset_loop", 5000, color), ("bare_write_loop", 5000)
                ours, bare = evaluate(f"milliseconds(*{calls})")
                note = f"{ours / 5:.2f} us; NumPy {bare / 5:.2f} us"
                bench.row(label, ours / bare, "x", at_most=5, note=note)
        for side in (8, 60, 440):
            label = f"{side} px triangle / bounding-box fill, {host}"
            if bench.wants(label):
                calls = ("one_triangle", side), ("bounding_box_fill", side)
                ours, bare = evaluate(f"milliseconds(*{calls})")
                note = f"{ours * 1000:.0f} us; NumPy {bare * 1000:.0f} us"
                bench.row(label, ours / bare, "x", at_most=1, note=note)

    label = "1,000 random triangles against fillRect"
    if bench.wants(label):
        triangles = np.random.default_rng(1).integers(0, [320, 200] * 3 + [256] * 3, (1000, 9))
        files = {"triangles.json": json.dumps(triangles.tolist()), "sketch.py": TRIANGLES_SKETCH}
        result = call(bench.page(files=files), "scanline.js", "race")
        assert result["agreement"] > 0.98, f"the pictures differ: {result}"
        note = f"{result['ours']:.1f} ms; JavaScript {result['theirs']:.0f} ms"
        bench.row(label, result["theirs"] / result["ours"], "x", at_least=10, note=note)
