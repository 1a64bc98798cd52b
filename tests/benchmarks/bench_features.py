"""Each public feature, small and large: milliseconds in the browser, and natively."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import cases

MESH_SIZES = (500, 50_000)
# label -> its two sizes, the case and the case's other arguments
FEATURES = {
    "pset, a loop of {:,}": ((100, 100_000), "pset_loop"),
    "pset, a batch of {:,}": ((100, 1_000_000), "pset_batch"),
    "line, a loop of {:,}": ((10, 1000), "line_loop"),
    "line, a batch of {:,}": ((10, 10_000), "line_batch"),
    "fill_triangle, a loop of {:,}": ((10, 1000), "triangle_loop"),
    "fill_triangle, a batch of {:,}": ((10, 50_000), "triangle_batch"),
    "translucent triangles, a batch of {:,}": ((10, 10_000), "triangle_batch", 128),
    "points, {:,} triangles": (MESH_SIZES, "shaded", "points"),
    "wireframe, {:,} triangles": (MESH_SIZES, "shaded", "wireframe"),
    "hidden lines, {:,} triangles": (MESH_SIZES, "shaded", "wireframe", {"hide_lines": True}),
    "flat, {:,} triangles": (MESH_SIZES, "shaded", "flat"),
    "phong, {:,} triangles": (MESH_SIZES, "shaded", "phong"),
    "two-sided, {:,} triangles": (MESH_SIZES, "shaded", "phong", {"cull": "none"}),
    "translucent, {:,} triangles": (MESH_SIZES, "shaded", "phong", {"opacity": 0.5}),
    "explain, {:,} triangles": (MESH_SIZES, "explain"),
    "depth view, {:,} triangles": (MESH_SIZES, "view", "depth"),
    "overdraw view, {:,} triangles": (MESH_SIZES, "view", "overdraw"),
    "stats, {:,} triangles": (MESH_SIZES, "stats"),
    "load an OBJ of {:,} triangles": (MESH_SIZES, "load"),
    "PNG, {:,} pixels wide": ((320, 2048), "png"),
}
COMMANDS = [
    "lessons",
    "render point -o point.png",
    "render large.obj -o large.png",
    "render cube -o cube.gif",
    "build site",
]


def run(bench):
    hosts = bench.hosts()
    for template, (sizes, case, *arguments) in FEATURES.items():
        for size in sizes:
            if bench.wants(label := template.format(size)):
                code = f"milliseconds({(case, size, *arguments)}, budget=0.15)[0]"
                native = f"natively {hosts['native'](code):.2f} ms"
                bench.row(label, hosts["browser"](code), "ms", note=native)

    with TemporaryDirectory() as folder:
        Path(folder, "large.obj").write_bytes(cases.obj_file(500_000))
        for command in COMMANDS:
            if bench.wants(label := f"rasterlab {command}"):
                start = time.perf_counter()
                words = [sys.executable, "-m", *label.split()]
                subprocess.run(words, cwd=folder, check=True, capture_output=True)
                bench.row(label, time.perf_counter() - start, "s")
