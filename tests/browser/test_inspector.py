"""The Inspect panel, worked as a reader would: by mouse, finger and keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from rasterlab.sketch import Figure as Native
from rasterlab.testing import Figure
from tests.browser.pages import COUNTER, axe_violations, frames_drawn, inline, pass_frames, program
from tests.inspector.scenes import FLAT, PANES

READ_CANVAS = "c => [...c.getContext('2d').getImageData(0, 0, c.width, c.height).data]"


class Panel:
    def __init__(self, figure):
        self.figure = figure
        self.toggle()
        self.wait()

    def toggle(self):
        self.figure.element.get_by_role("button", name="Inspect").click()

    def find(self, name):
        return self.figure.element.locator(f".inspector-{name}")

    def wait(self):
        idle = ".inspector:not([aria-busy]) .inspector-summary:not(:empty)"
        self.figure.element.locator(idle).wait_for()

    def pick(self, x, y, how="click"):
        picker = self.find("picker")
        zoom = picker.bounding_box()["width"] / self.figure.pixels().shape[1]
        getattr(picker, how)(position={"x": (x + 0.5) * zoom, "y": (y + 0.5) * zoom})
        self.wait()

    def position(self):
        return [int(field.input_value()) for field in self.find("position input").all()]

    def outcomes(self):
        return self.find("outcome").all_text_contents()

    def outline(self):
        return self.find("picker path").first.get_attribute("d")


def test_nothing_is_fetched_until_it_is_opened(page, publish):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    probe = 'import sys; sketch.readout("Loaded", str("rasterlab.inspection" in sys.modules))'
    page.goto(publish(inline(f"{PANES}    {probe}\n")))
    figure = Figure(page)
    loaded = figure.element.locator('[data-label="Loaded"]')
    expect(loaded).to_contain_text("False")
    assert not [url for url in asked if "/inspector/" in url]

    Panel(figure)
    expect(loaded).to_contain_text("True")
    assert [url for url in asked if "/inspector/" in url]


@pytest.mark.parametrize("how", ["click", "tap"])
def test_a_pixel_gets_its_fragments_its_triangle_and_a_magnifier(lab, how):
    panel = Panel(lab.sketch(PANES))
    panel.pick(46, 38, how)
    assert panel.position() == [46, 38]
    assert panel.outcomes() == ["discarded", "culled", "blended", "drawn", "hidden"]
    expect(panel.find("color")).to_have_text("204, 0, 51, 255")
    expect(panel.find("title").nth(3)).to_have_text("triangle 0 of “<b>wall</b>”")
    assert set(panel.outline().strip("MZ").split("L")) == {"16,40", "48,40", "48,8"}
    magnified = np.reshape(panel.find("magnifier canvas").evaluate(READ_CANVAS), (11, 11, 4))
    assert np.array_equal(magnified, panel.figure.pixels()[33:44, 41:52])

    panel.pick(2, 2, how)
    expect(panel.find("summary")).to_contain_text("the background shows")
    assert (panel.outcomes(), panel.outline()) == ([], "")


def test_the_keyboard_alone_is_enough(lab):
    figure, keys = lab.sketch(PANES), lab.page.keyboard
    panel = Panel(figure)
    panel.find("picker").press("Escape")
    expect(panel.find("picker")).to_be_hidden()
    keys.press("Enter")  # focus went back to the button
    expect(panel.find("picker")).to_be_focused()
    for key in ("ArrowRight", "ArrowDown", "Shift+ArrowLeft", "Shift+ArrowLeft"):
        keys.press(key)
    panel.wait()
    assert (panel.position(), panel.outcomes()) == ([13, 25], [])

    panel.find("position input").first.fill("9999")
    assert panel.position() == [63, 25]
    panel.find("position input").first.fill("40")
    expect(panel.find("outcome")).to_have_count(5)


def test_2d_triangles_show_their_edge_values_and_are_outlined_in_turn(lab):
    panel = Panel(lab.sketch(FLAT))
    panel.pick(10, 10)
    assert panel.outcomes() == ["inside", "outside"]
    assert panel.find("layers [open] dd").all_text_contents()[:3] == ["+130", "+270", "0"]
    assert panel.outline() == "M4,4L24,4L24,24Z"
    panel.find("layers summary").last.click()
    expect(panel.find("picker path").first).to_have_attribute("d", "M4,4L24,24L4,24Z")
    expect(panel.figure.control("Depth")).to_be_disabled()
    expect(panel.find("stages")).to_be_hidden()


def test_views_and_stage_counts_equal_the_native_ones(lab):
    panel = Panel(lab.sketch(PANES))
    picture, native = panel.figure.pixels(), Native(program(PANES)).frame().canvas
    for name in ("depth", "normals", "uv", "triangle", "overdraw"):
        panel.find(f'choices [value="{name}"]').check()
        panel.wait()
        assert panel.find("view").evaluate(READ_CANVAS) == native.view(name).pixels.ravel().tolist()
    rows = panel.find("stages tbody tr").all_text_contents()
    assert len(rows) == len(native.stats())
    for row, stage in zip(rows, native.stats()):
        assert f"{stage.count:,} " in row and row.endswith(" ms")

    panel.toggle()
    expect(panel.find("view")).to_be_hidden()
    assert np.array_equal(panel.figure.pixels(), picture)


def test_it_follows_the_controls(lab):
    panel = Panel(lab.sketch(PANES))
    panel.figure.set("Solid at", 4)
    expect(panel.find("color")).to_have_text("0, 0, 255, 255")
    assert panel.outcomes() == ["discarded", "culled", "drawn", "hidden", "hidden"]


def test_opening_it_holds_a_moving_picture_still(lab):
    figure = lab.sketch(COUNTER)
    Panel(figure)
    figure.settle()
    drawn = frames_drawn(figure)
    pass_frames(lab.page)
    assert frames_drawn(figure) == drawn


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_it_fits_and_has_no_accessibility_violations(lab, width, scheme):
    lab.page.set_viewport_size({"width": width, "height": 900})
    lab.page.emulate_media(color_scheme=scheme)
    lab.page.evaluate("document.querySelector('main').style.colorScheme = 'light dark'")
    lab.page.evaluate("document.querySelector('main').style.background = 'Canvas'")
    lab.page.evaluate("document.querySelector('main').style.color = 'CanvasText'")
    figure = lab.sketch(PANES)
    Panel(figure)
    assert axe_violations(lab.page) == []
    assert figure.element.locator(".inspector").evaluate("e => e.scrollWidth <= e.clientWidth")
