"""Shadows, maps, smoothing and shaders: spot on a floor at 640x480, both with the effect."""

from tests.benchmarks.harness import HERE, call
from tests.benchmarks.meshes import mesh_json, texture_png

FPS_TARGETS = {"shadows, directional": 30, "shadows, mipmaps, plain floor": 30}
CLOSE_PAIR = "untextured Phong", "one-line shader"  # These need more rounds to tell apart.
OPTIONS = "[...figure.shadowRoot.querySelectorAll('option')].map((option) => option.text)"


def run(bench):
    files = {
        "sketch.py": (HERE / "effects_sketch.py").read_bytes(),
        "mesh.json": mesh_json("spot"),
        "texture.png": texture_png(),
    }
    page = bench.page('<raster-lab id="figure" src="sketch.py"></raster-lab>', files)
    names = filter(bench.wants, page.evaluate(f"figure.ready.then(() => {OPTIONS})"))
    page.evaluate("figure.remove()")  # It is animated, and would take turns with the one timed.
    variants = {name: {"Effect": name} for name in names}
    pace = {"warmUp": 2, "rounds": 9, "frames": 3}
    ms = call(page, "timing.js", "timeVariants", {"src": "sketch.py"}, variants, pace)
    for name, taken in ms.items():
        bench.row(
            name, 1000 / taken, "fps", at_least=FPS_TARGETS.get(name), note=f"{taken:5.1f} ms"
        )
    if set(CLOSE_PAIR) <= ms.keys():
        pair, pace = {name: variants[name] for name in CLOSE_PAIR}, pace | {"rounds": 61}
        ms = call(page, "timing.js", "timeVariants", {"src": "sketch.py"}, pair, pace)
        ratio = ms["one-line shader"] / ms["untextured Phong"]
        bench.row("one-line shader's time / built-in Phong's", ratio, "x", at_most=1)
