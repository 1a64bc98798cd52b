"""Loading models: against trimesh, at ten times the size, and a million triangles in a page"""

import io
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import trimesh

import rasterlab as rl
from tests.benchmarks.meshes import MODELS, lumpy_ball, mesh_named

OPEN_IN_PAGE = """async (path) => {
  const figure = document.createElement("raster-lab");
  const reports = new Set();
  figure.addEventListener("progress", (event) => reports.add(event.detail.totalProgress));
  figure.setAttribute("loading", "eager");
  figure.setAttribute("src", path);
  const start = performance.now();
  document.body.append(figure);
  await figure.ready;
  const heap = figure.shadowRoot.querySelector('[data-label="Heap"] [part="value"]').textContent;
  return { seconds: (performance.now() - start) / 1000, heap: Number(heap), reports: reports.size };
}"""

VIEWER = """
import pyodide_js
import rasterlab as rl

sketch = rl.Sketch(640, 480, antialias=True)
scene = rl.Scene()
scene.add(rl.load({path!r}))

@sketch.draw
def draw(canvas, time):
    canvas.render(scene)
    assert canvas.pixels[240, 320, :3].any()
    sketch.readout("Heap", str(pyodide_js._module.HEAPU8.length >> 20))
"""


def as_obj(positions, faces, uvs=None, normals=None):
    file = io.BytesIO()
    for keyword, rows in (("v", positions), ("vt", uvs), ("vn", normals)):
        if rows is not None:
            line = keyword + " %.6f" * rows.shape[1] + "\n"
            file.write((line * len(rows) % tuple(rows.ravel().tolist())).encode())
    slots = 1 + (uvs is not None) + (normals is not None)
    line = "f" + (" " + "/".join(["%d"] * slots)) * 3 + "\n"
    file.write((line * len(faces) % tuple((faces + 1).repeat(slots).tolist())).encode())
    return file.getvalue()


def side_by_side(mesh, copies):
    width = np.ptp(mesh.positions[:, 0]) + 1
    positions = [mesh.positions + np.array([width * copy, 0, 0]) for copy in range(copies)]
    faces = [mesh.faces + copy * len(mesh.positions) for copy in range(copies)]
    return as_obj(np.concatenate(positions), np.concatenate(faces))


def best_ms(rounds, *jobs):
    """The least CPU time of each job, with their runs interleaved."""
    times = np.empty((rounds, len(jobs)))
    for row in times:
        for column, job in enumerate(jobs):
            start = time.process_time()
            job()
            row[column] = time.process_time() - start
    return 1000 * times.min(axis=0)


def peak_mib(path):
    tracemalloc.start()
    rl.load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def native(bench, folder):
    one, ten = folder / "one.obj", folder / "ten.obj"
    one.write_bytes(side_by_side(mesh_named("hammer"), 1))
    ten.write_bytes(side_by_side(mesh_named("hammer"), 10))
    hammer = bench.shared / "files/models" / MODELS["hammer"][0] if bench.shared else one

    ours, theirs = best_ms(15, lambda: rl.load(hammer), lambda: trimesh.load(hammer))
    note = f"{ours:.0f} ms against {theirs:.0f} ms"
    bench.row("hammer.obj, speed against trimesh", theirs / ours, "x", at_least=1, note=note)

    small, large = best_ms(5, lambda: rl.load(one), lambda: rl.load(ten))
    bench.row("ten times the size: time", large / small, "x", at_most=12, note=f"{large:.0f} ms")
    small, large = peak_mib(one), peak_mib(ten)
    bench.row("ten times the size: memory", large / small, "x", at_most=12, note=f"{large:.0f} MiB")


def in_browser(bench):
    ball = lumpy_ball(1_005_000)
    assert len(ball.faces) >= 1_000_000
    facets = np.zeros(len(ball.faces), "(3,)<f4,(3,3)<f4,<u2")
    facets["f1"] = ball.positions[ball.faces]
    for label, path, data in [
        (
            "OBJ with uvs and normals",
            "m.obj",
            as_obj(ball.positions, ball.faces, ball.uvs, ball.normals),
        ),
        ("STL", "m.stl", bytes(80) + len(facets).to_bytes(4, "little") + facets.tobytes()),
    ]:
        page = bench.page(files={path: data, "view.py": VIEWER.format(path=path)})
        result = page.evaluate(OPEN_IN_PAGE, "view.py")
        page.close()
        note = f"{len(data) >> 20} MiB file, {result['seconds']:.1f} s from a cold page"
        bench.row(f"million triangles, {label}", result["heap"], "MiB", at_most=1024, note=note)
        bench.row("  steps of progress shown", result["reports"], "", at_least=5)


def run(bench):
    if bench.wants("native: trimesh, ten times the size"):
        with tempfile.TemporaryDirectory() as folder:
            native(bench, Path(folder))
    if bench.wants("browser: million triangles"):
        in_browser(bench)
