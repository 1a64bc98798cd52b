"""What each bench_NAME.py gets as `run(bench)`: pages, Python in the browser, and a report."""

import json
from contextlib import ExitStack
from pathlib import Path

from rasterlab.hosts.serve import Server
from rasterlab.hosts.site import folder_files, site_files

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SHARED = ROOT.parent / "shared"
HEAD = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
ELEMENT = '<script type="module" src="static/rasterlab.js"></script>'

# Takes the place of the worker's program, to run Python in the real runtime with no figure.
CONSOLE = """
import js, json
from _boot import started
from pyodide.code import eval_code
from pyodide.ffi import create_proxy

names = {"__name__": "console"}
js.runPython = create_proxy(lambda code: json.dumps(eval_code(code, names)))
started()
"""


def as_files(contents):
    """A table of files for the server, from {path: text or bytes}."""
    encoded = {path: b.encode() if isinstance(b, str) else b for path, b in contents.items()}
    return {path: lambda body=body: body for path, body in encoded.items()}


class Bench(ExitStack):
    def __init__(self, browser, only=""):
        super().__init__()
        self.browser, self.only, self.verdicts = browser, only, []
        self.shared = SHARED if SHARED.is_dir() else None

    def wants(self, label):
        """Whether the command line asks for this row. Commas mean "or", and pluses "and"."""
        return any(
            all(word in label for word in any_of.split("+")) for any_of in self.only.split(",")
        )

    def row(self, label, value, unit, *, at_least=None, at_most=None, note=""):
        """Print one figure, and hold it against its target if it has one."""
        verdict = ""
        if at_least is not None or at_most is not None:
            met = value >= at_least if at_most is None else value <= at_most
            target = f">= {at_least:g}" if at_most is None else f"<= {at_most:g}"
            verdict = f"{'ok' if met else 'MISSED':6} {target}"
            self.verdicts.append((label, met))
        print(f"  {label:50} {value:9.2f} {unit:4} {verdict:14} {note}".rstrip(), flush=True)

    def new_page(self):
        """A page with an empty cache. Close it when done, so that it takes no more CPU."""
        page = self.browser.new_page(viewport={"width": 1400, "height": 1000})
        self.callback(page.close)
        page.set_default_timeout(120_000)
        return page

    def page(self, body="", files=None):
        """Open a page that has <raster-lab>. Beside it are the site, `files` (path -> text or
        bytes), this folder as bench/ and three.js as three/."""
        served = site_files() | folder_files(HERE, "bench/")
        for part in ("build/", "examples/jsm/renderers/"):
            served |= folder_files(ROOT / "node_modules" / "three" / part, f"three/{part}")
        served |= as_files({"bench.html": HEAD + ELEMENT + body, **(files or {})})
        page = self.new_page()
        page.goto(self.enter_context(Server(lambda: served)).url + "bench.html")
        return page

    def python(self):
        """A function that runs code in a browser's worker, and returns its last expression."""
        page = self.page(files={"static/boot.py": CONSOLE})
        with page.expect_worker() as started:
            page.evaluate(
                "import('./static/boot.js').then(boot => boot.startWorker()).then(_ => 0)"
            )
        return lambda code: json.loads(started.value.evaluate("code => runPython(code)", code))

    def hosts(self):
        """For each of "native" and "browser", a function that evaluates text in cases.py."""
        source, names, in_browser = (HERE / "cases.py").read_text(), {}, self.python()
        exec(source, names)
        in_browser(source)
        return {"native": lambda code: eval(code, names), "browser": in_browser}


def call(page, module, function, *arguments):
    """Call a function that one of this folder's JavaScript modules exports."""
    script = "async ([url, name, args]) => (await import(url))[name](...args)"
    return page.evaluate(script, [f"./bench/{module}", function, list(arguments)])
