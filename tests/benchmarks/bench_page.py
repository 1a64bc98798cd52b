"""Ten live figures on one page, all on screen, and nine of them animated."""

from tests.benchmarks.harness import call

FRAME_MS = 1000 / 60
LAYOUT = "<style>body { display: grid; grid-template-columns: repeat(5, 20%) }</style>"
SKETCH = """
import rasterlab as rl

sketch = rl.Sketch(320, 240, animated={animated})
level = sketch.slider("Level", 0, 255, 0, 1)
torus, material = rl.torus(), rl.Material(texture=rl.checker())
camera = rl.Camera(eye=(0, 2, 4), target=(0, 0, 0))

@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    scene.add(torus, material, transform=rl.rotate_x(60 * time + level.value))
    canvas.render(scene, camera)
    canvas.pset(0, 0, (level.value, 0, 0))  # shows which input this frame answers
"""


def run(bench):
    sources = [SKETCH.format(animated=index > 0) for index in range(10)]
    result = call(bench.page(LAYOUT), "page.js", "tenFigures", sources)
    note = f"{result['longTasks']} over 50 ms; this is the longest gap between timers"
    bench.row("longest main-thread task", result["longestGap"], "ms", at_most=50, note=note)
    for key, label in (("median", "median"), ("slow", "95th percentile")):
        frames, note = result[key] / FRAME_MS, f"{result[key]:.1f} ms"
        bench.row(f"slider to picture in 60 Hz frames, {label}", frames, "", at_most=2, note=note)
    bench.row("the slowest animated figure", result["slowestRate"], "fps")
