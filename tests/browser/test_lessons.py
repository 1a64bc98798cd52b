"""The lessons in a real browser, against the same lessons run natively."""

import re

import pytest
from playwright.sync_api import expect

from rasterlab import lessons
from rasterlab.sketch import Figure
from rasterlab.testing import assert_same_picture
from tests.browser.pages import readout
from tests.support.controls import changes

ALL = [*lessons.NAMES, "opening"]


def native(name, time=0, values=None):
    return Figure(lessons.source(name)).frame(time, values).canvas


def assert_native(pixels, name, time=0, values=None):
    # A processor's vector instructions round the last bit of a float differently from WebAssembly.
    assert_same_picture(pixels, native(name, time, values), tolerance=1, max_pixels=8)


def show(lab, name):
    return lab.add(f'<raster-lab lesson="{name}" grow></raster-lab>')


@pytest.mark.parametrize("name", ALL)
def test_a_lesson_equals_its_native_frames(lab, name):
    figure = show(lab, name)
    for time in 1.25, 0:
        assert_native(figure.render(time), name, time)


@pytest.mark.parametrize("name", ALL)
def test_every_control_changes_the_picture(lab, name):
    figure = show(lab, name)
    before, defaults = figure.render(0.5), figure.values()
    description = Figure(lessons.source(name)).describe()
    controls = {control["key"]: control for control in description["controls"]}
    for values in changes(description):
        ((key, value),) = values.items()
        kind, label = controls[key]["kind"], controls[key]["label"]
        if kind == "button":
            figure.press(label)
        elif kind in ("keys", "orbit"):
            figure.element.locator("canvas").first.click()
            for _ in range(4):
                lab.page.keyboard.press(controls[key]["keys"][0])
            figure.settle()
        else:
            figure.set(label, value)
        assert (figure.render(0.5) != before).any(), values
        assert_same_picture(figure.render(0.5, defaults), before)


@pytest.mark.parametrize("slider", ["Rotate X", "Rotate Y", "Rotate Z", "Fade depth"])
def test_the_openings_sliders_do_what_they_do_natively(lab, slider):
    figure = show(lab, "opening")
    figure.set(slider, 70)
    assert_native(figure.render(), "opening", values={slider: 70})


def test_a_tap_on_a_key_is_one_step(lab):
    figure = show(lab, "fade")
    figure.element.locator("canvas").first.click()
    lab.page.keyboard.press("z")
    figure.settle()
    assert float(figure.control("Wall z").input_value()) == 101.4


def test_the_first_lesson_reports_its_frame_rate(lab):
    figure = show(lab, "point")
    rate = re.compile(r"[1-9]\d* frames a second")
    expect(readout(figure, "Frame rate")).to_have_text(rate, timeout=60_000)
