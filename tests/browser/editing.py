"""Drives the editor as a reader would, on a sketch whose one colour tells which code is running."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def program(red, extra=""):
    """Fills the canvas with (red, 0, the Blue slider). `extra` is line 7, inside draw."""
    return (
        "import rasterlab as rl\n"
        "sketch = rl.Sketch(8, 6)\n"
        'blue = sketch.slider("Blue", 0, 255, 0, step=1)\n'
        "@sketch.draw\n"
        "def draw(canvas, time):\n"
        f"    canvas.clear(({red}, 0, blue.value))\n"
        f"    {extra or 'pass'}\n"
    )


def inline(source, attributes=""):
    return (
        f'<raster-lab editable loading="eager" {attributes}>'
        f'<script type="text/python">{source}</script></raster-lab>'
    )


def revisit(page, body):
    """New elements in the same page: all that a reload does to figures, without booting Python."""
    page.evaluate("body => { document.body.innerHTML = body }", body)


class Editing:
    def __init__(self, page, index=0):
        self.page = page
        self.figure = page.locator("raster-lab").nth(index)
        self.code = self.figure.get_by_role("textbox", name="Python code")
        self.stop = self.figure.get_by_role("button", name="Stop")
        self.notices = self.figure.locator(".editor-notices")

    def button(self, name):
        return self.figure.locator(".editor").get_by_role("button", name=name, exact=True)

    def open(self):
        self.figure.get_by_role("button", name="Edit").click()
        self.code.wait_for()
        return self

    @property
    def text(self):
        return "\n".join(self.code.locator(".cm-line").all_text_contents())

    def type(self, source):
        self.code.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        expect(self.code.locator(".cm-line")).to_have_text(source.split("\n"))

    def run(self, source):
        self.type(source)
        self.code.press("Control+Enter")

    def set_blue(self, value):
        self.figure.get_by_role("slider", name="Blue").fill(str(value))

    def expect_colour(self, red, blue=0):
        self.page.wait_for_function(
            """([figure, colour]) => figure.dataset.state === "ready" &&
                figure.canvas.getContext("2d").getImageData(0, 0, 1, 1).data.join() === colour""",
            arg=[self.figure.element_handle(), f"{red},0,{blue},255"],
            polling=20,
        )

    def share(self):
        self.button("Share").click()
        field = self.figure.get_by_label("Share link")
        expect(field).to_be_visible()
        return field.input_value()

    def restore(self, label):
        self.figure.get_by_text("Other versions (").click()
        self.figure.get_by_role("listitem").filter(has_text=label).get_by_text("Restore").click()
