"""A cold start to the front page's first live frame, against stock PyScript importing NumPy.

Both come gzipped from the same server, to a browser with an empty cache. Stock PyScript only has
to import NumPy in a worker; we also load Rasterlab and a model, and draw.
"""

import gzip
import threading
import time
from functools import cache
from statistics import median

from rasterlab.hosts.serve import Handler, Server
from rasterlab.hosts.site import folder_files, site_files
from tests.benchmarks.harness import HEAD, ROOT, as_files
from tools.runtime import fetch

# name -> bytes a second, seconds that each request waits, runs
NETWORKS = {"loopback": (float("inf"), 0, 5), "20 Mbit/s": (20e6 / 8, 0.02, 3)}
STOCK_PAGE = """
<script type="module">
  import { PyWorker } from "./pyscript/core.js";
  const version = new URL("pyodide/pyodide.mjs", location.href).href;
  const files = { [new URL("numpy.whl", location.href)]: "/lib/python3.14/site-packages/*" };
  window.started = customElements.whenDefined("py-script")
    .then(() => PyWorker("main.py", { version, config: { sync_main_only: true, files } }));
</script>
"""
STOCK_READY = "window.started.then(() => performance.now())"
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
        | as_files({"index.html": HEAD + STOCK_PAGE, "main.py": "import numpy"})
    )


def cold_start(bench, server, is_ours):
    """Seconds and megabytes."""
    server.sent = 0
    with bench.new_page() as page:
        if is_ours:
            page.add_init_script(f"if (window === top) {{ {OURS_READY} }}")
        page.goto(server.url)
        seconds = page.evaluate("window.started" if is_ours else STOCK_READY) / 1000
    return seconds, server.sent / 1e6


def run(bench):
    # A first run, off the clock, leaves the server no work of its own: posters, reading, gzip.
    sites = [as_files({n: read() for n, read in f.items()}) for f in (site_files(), stock_files())]
    for files, is_ours in zip(sites, (True, False)):
        with SlowServer(files, *NETWORKS["loopback"][:2]) as server:
            cold_start(bench, server, is_ours)

    for network, (speed, latency, runs) in NETWORKS.items():
        if not bench.wants(network):
            continue
        servers = [bench.enter_context(SlowServer(files, speed, latency)) for files in sites]
        turns = [
            (*cold_start(bench, servers[0], True), *cold_start(bench, servers[1], False))
            for _ in range(runs)
        ]
        ours, our_size, stock, stock_size = map(median, zip(*turns))
        note = f"{ours:.2f} s; stock {stock:.2f} s"
        bench.row(f"share of stock's time, {network}", ours / stock, "", at_most=0.5, note=note)
    bench.row("download, gzipped", our_size, "MB", at_most=8, note=f"stock {stock_size:.1f} MB")
