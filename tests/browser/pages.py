"""Helpers for putting figures in a page."""

import textwrap
from pathlib import Path

from rasterlab.testing import Figure

AXE = Path(__file__).resolve().parents[2] / "node_modules/axe-core/axe.min.js"
VIEWPORT = {"width": 1280, "height": 720}

# The whole canvas shows the slider's value as red, so one pixel tells what Python saw.
RED = """
sketch = rl.Sketch(32, 24)
red = sketch.slider("Red", 0, 255, 10)

@sketch.draw
def draw(canvas, time):
    canvas.clear((red.value, 0, 0))
"""

# Its read-out counts the frames that Python has drawn.
COUNTER = """
sketch = rl.Sketch(32, 24, animated=True)
frames = 0

@sketch.draw
def draw(canvas, time):
    global frames
    frames += 1
    sketch.readout("Frames", str(frames))
"""


def document(body, head="", script="static/rasterlab.js"):
    return f"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Chapter</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
{head}<script type="module" src="{script}"></script></head>
<body><main><h1>Chapter</h1>{body}</main></body></html>"""


def program(code):
    return "import rasterlab as rl" + textwrap.dedent(code)


def inline(code, attributes=""):
    """An element whose code is indented as an author of HTML would indent it."""
    script = textwrap.indent(program(code), "      ")
    return f'<raster-lab {attributes}><script type="text/python">\n{script}  </script></raster-lab>'


def readout(figure, label):
    return figure.element.locator(f'[data-label="{label}"] [part="value"]')


def frames_drawn(figure):
    return int(readout(figure, "Frames").text_content())


def pass_frames(page, count=20):
    """Time to show that something does not happen, measured by the browser's own frames."""
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame) }", count)


def axe_violations(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("async () => (await axe.run()).violations")
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]


class Lab:
    """A page to add figures to, which notes its workers and its uncaught errors."""

    def __init__(self, page, url):
        self.page = page
        self.errors = []
        self.workers = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("worker", lambda worker: self.workers.append(worker))
        page.goto(url)

    def add(self, html, wait=True):
        """Append some HTML, and return its last figure."""
        self.page.locator("main").evaluate(
            "(main, html) => main.insertAdjacentHTML('beforeend', html)", html
        )
        figures = self.page.locator("raster-lab")
        return Figure(self.page, figures.nth(figures.count() - 1), wait=wait)

    def sketch(self, code, attributes="", wait=True):
        return self.add(inline(code, attributes), wait)

    def reset(self):
        self.page.evaluate("document.body.innerHTML = '<main><h1>Chapter</h1></main>'")
        self.page.set_viewport_size(VIEWPORT)
        self.page.emulate_media(color_scheme="light", reduced_motion="no-preference")
        errors, self.errors = self.errors, []
        return errors
