"""Frames a second that each lesson can draw at its defaults, from el.render() to the canvas.

Animated lessons must reach 60. For the others, this is how smoothly they follow a drag.
"""

from rasterlab import lessons
from rasterlab.sketch import Figure
from tests.benchmarks.harness import call


def run(bench):
    page = bench.page()
    for name in filter(bench.wants, ["opening", *lessons.NAMES]):
        about = Figure(lessons.source(name)).describe()
        pace = {"step": 1 / 60, "frames": 6, "rounds": 7 if about["animated"] else 3}
        ms = call(page, "timing.js", "timeVariants", {"lesson": name}, {"ms": {}}, pace)["ms"]
        note = f"{ms:5.1f} ms at {about['width']}x{about['height']}"
        bench.row(name, 1000 / ms, "fps", at_least=60 if about["animated"] else None, note=note)
