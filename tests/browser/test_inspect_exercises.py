"""The exercises and the steppers in a page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from rasterlab import lessons
from rasterlab.exercises import EXERCISES
from rasterlab.sketch import Figure as Native
from rasterlab.testing import assert_same_picture
from tests.browser.pages import axe_violations, readout

PATIENCE = 60_000


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_draws_and_checks_as_it_does_natively(lab, name):
    figure = lab.add(f'<raster-lab lesson="exercises/{name}" grow></raster-lab>')
    native = Native(lessons.source(f"exercises/{name}"))
    goal = {"Show": "The goal"}
    assert_same_picture(figure.render(values=goal), native.frame(values=goal).canvas, tolerance=1)

    figure.press("Check")
    verdict = native.frame(values={"Check": True}).readouts[0]
    assert readout(figure, "Result").text_content() == verdict["text"]
    expect(readout(figure, "Compared").locator("canvas")).to_have_count(3)


def test_a_reader_is_told_the_mistake_mends_it_and_passes(lab):
    figure = lab.add('<raster-lab lesson="exercises/project" editable grow></raster-lab>')
    start = figure.pixels()
    figure.element.get_by_role("button", name="Edit").click()

    def run(formula):
        figure.element.locator(".cm-content").click()
        lab.page.keyboard.press("ControlOrMeta+a")
        lab.page.keyboard.insert_text(
            "import rasterlab as rl\n"
            f"sketch = rl.exercise('project').sketch(lambda x, y, d, f, w, h: {formula})"
        )
        lab.page.keyboard.press("ControlOrMeta+Enter")

    result = readout(figure, "Result")
    figure.press("Check")
    expect(result).to_contain_text("No perspective divide")
    run("(w / 2 + f * x / d, h / 2 + f * y / d)")
    expect(result).not_to_contain_text("No perspective divide", timeout=PATIENCE)
    expect(result).to_contain_text("Y flipped")
    assert axe_violations(lab.page) == []
    run("(w / 2 + f * x / d, h / 2 - f * y / d)")
    expect(result).to_contain_text("Correct on all", timeout=PATIENCE)
    assert not np.array_equal(figure.pixels(), start)
    lab.page.evaluate("localStorage.clear()")


@pytest.mark.parametrize("name", ["line", "scanline", "edges"])
def test_a_stepper_shows_the_line_and_the_variables_of_each_step(lab, name):
    figure = lab.add(f'<raster-lab lesson="steps/{name}" grow></raster-lab>')
    native = Native(lessons.source(f"steps/{name}"))
    figure.set("Step", 20)
    figure.control("Step").press("ArrowRight")
    figure.settle()
    figure.control("Forward").tap()
    figure.settle()

    frame = native.frame(values={"Step": 22})
    assert_same_picture(figure.pixels(), frame.canvas, tolerance=1)
    _, variables, code = frame.readouts
    current = readout(figure, "About to run").locator("[aria-current]")
    assert current.text_content() == code["source"].splitlines()[code["line"] - 1]
    cells = readout(figure, "Variables").locator("td").all_text_contents()
    assert cells == [cell for row in variables["rows"] for cell in row]
    assert axe_violations(lab.page) == []


def test_dragging_an_end_traces_the_new_line(lab):
    figure = lab.add('<raster-lab lesson="steps/line" grow></raster-lab>')
    canvas = figure.element.locator(".picture > canvas").bounding_box()
    cell = canvas["width"] / 20
    mouse = lab.page.mouse
    mouse.move(canvas["x"] + 17 * cell, canvas["y"] + 10 * cell)
    mouse.down()
    for column in (14, 10, 6):  # the scrubber is refitted at each, and the drag must survive it
        mouse.move(canvas["x"] + column * cell, canvas["y"] + 12 * cell)
        figure.settle()
    mouse.up()
    expect(readout(figure, "Call")).to_contain_text("bresenham(2, 3, 5, 11)")
