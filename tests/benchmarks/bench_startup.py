"""A cold start to the first live frame, against stock PyScript importing NumPy.

All come gzipped from the same server, to a browser with an empty cache. Stock PyScript only has
to import NumPy in a worker. A tutorial's page also loads Rasterlab and draws a lesson; the front
page lays out the course, and loads and draws a textured, shadowed model.
"""

import gzip
import threading
import time
from functools import cache
from statistics import median

from rasterlab.hosts.serve import Handler, Server
from rasterlab.hosts.site import folder_files, site_files
from tests.benchmarks.harness import ELEMENT, HEAD, ROOT, as_files
from tools.runtime import fetch

# name -> bytes a second, seconds that each request waits, runs
NETWORKS = {"loopback": (float("inf"), 0, 5), "20 Mbit/s": (20e6 / 8, 0.02, 3)}
PAGES = {"embedded figure": "tutorial.html", "front page": "index.html"}
STOCK = "stock.html"
TUTORIAL = f'{ELEMENT}<raster-lab lesson="cube"></raster-lab>'
STOCK_PAGE = """
<script type="module">
  import { PyWorker } from "./pyscript/core.js";
  const version = new URL("pyodide/pyodide.mjs", location.href).href;
  const files = { [new URL("numpy.whl", location.href)]: "/lib/python3.14/site-packages/*" };
  window.started = customElements.whenDefined("py-script")
    .then(() => PyWorker("main.py", { version, config: { sync_main_only: true, files } }))
    .then(() => performance.now());
</script>
"""
# Set going before the page's own scripts, so that it times the frame and not our question.
OURS_READY = """
window.started = customElements.whenDefined("raster-lab").then(async () => {
  while (!document.querySelector("raster-lab")) await new Promise((next) => setTimeout(next, 10));
  await document.querySelector("raster-lab").ready;
  return performance.now();
});
"""


@cache
def gzipped(body):
    return gzip.compress(body, 6)


class SlowHandler(Handler):
    def send(self, status, body, headers):
        time.sleep(self.server.latency)
        super().send(status, gzipped(body), {**headers, "Content-Encoding": "gzip"})

    def send_body(self, body):
        for start in range(0, len(body), 32_768):
            piece = body[start : start + 32_768]
            self.server.carry(len(piece))
            super().send_body(piece)


class SlowServer(Server):
    """All of its connections share one line, and it counts the bytes that cross it."""

    handler = SlowHandler

    def __init__(self, files, speed, latency):
        super().__init__(lambda: files)
        self.speed, self.latency = speed, latency
        self.line, self.free_at, self.sent = threading.Lock(), 0, 0

    def carry(self, size):
        with self.line:
            self.sent += size
            self.free_at = arrival = max(self.free_at, time.perf_counter()) + size / self.speed
        time.sleep(max(0, arrival - time.perf_counter()))


def stock_files():
    wheels = fetch.wheels(ROOT / "tools" / "runtime" / "wheels.txt")
    numpy = next(wheel for wheel in wheels if wheel.name.startswith("numpy-"))
    return (
        folder_files(fetch.NODE_MODULES / "pyodide", "pyodide/")
        | folder_files(fetch.NODE_MODULES / "@pyscript" / "core" / "dist", "pyscript/")
        | {"numpy.whl": numpy.read_bytes}
        | as_files({STOCK: HEAD + STOCK_PAGE, "main.py": "import numpy"})
    )


def cold_start(bench, server, path):
    """Seconds and megabytes."""
    server.sent = 0
    with bench.new_page() as page:
        if path != STOCK:
            page.add_init_script(f"if (window === top) {{ {OURS_READY} }}")
        page.goto(server.url + path)
        seconds = page.evaluate("window.started") / 1000
    return seconds, server.sent / 1e6


def run(bench):
    files = site_files() | stock_files() | as_files({PAGES["embedded figure"]: HEAD + TUTORIAL})
    files = as_files({name: read() for name, read in files.items()})
    paths = [*PAGES.values(), STOCK]
    with SlowServer(files, *NETWORKS["loopback"][:2]) as server:  # so that all is gzipped already
        sizes = {path: cold_start(bench, server, path)[1] for path in paths}
    for name, path in PAGES.items():
        note = f"stock {sizes[STOCK]:.1f} MB"
        bench.row(f"{name}: download, gzipped", sizes[path], "MB", at_most=8, note=note)

    for network in filter(bench.wants, NETWORKS):
        speed, latency, runs = NETWORKS[network]
        with SlowServer(files, speed, latency) as server:
            turns = [[cold_start(bench, server, path)[0] for path in paths] for _ in range(runs)]
        *times, stock = map(median, zip(*turns))
        for name, ours in zip(PAGES, times):
            label, note = f"{name}: share of stock, {network}", f"{ours:.2f} s; stock {stock:.2f} s"
            bench.row(label, ours / stock, "", at_most=0.5, note=note)
