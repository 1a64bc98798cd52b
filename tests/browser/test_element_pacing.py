"""When figures work and when they rest, and how they sit in the page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from rasterlab import images
from rasterlab.testing import Figure
from tests.browser.pages import COUNTER, RED, frames_drawn, inline, pass_frames, readout

COUNT_WORK = """() => {
    window.work = 0;
    const hooks = [[window, "requestAnimationFrame"], [window, "setTimeout"],
                   [window, "setInterval"], [MessagePort.prototype, "postMessage"]];
    const originals = hooks.map(([owner, name]) => owner[name]);
    hooks.forEach(([owner, name], i) => owner[name] = function (...all) {
        work++;
        return originals[i].apply(this, all);
    });
    return new Promise((resolve) => originals[1].call(window, () => {
        hooks.forEach(([owner, name], i) => owner[name] = originals[i]);
        resolve(work);
    }, 400));
}"""


def assert_plays(figure):
    expect(readout(figure, "Frames")).not_to_have_text(str(frames_drawn(figure)), timeout=30_000)


def assert_rests(figure):
    page = figure.element.page
    pass_frames(page, 5)
    figure.settle()
    assert page.evaluate(COUNT_WORK) == 0


def test_a_still_figure_does_no_work(lab):
    figure = lab.sketch(RED)
    figure.set("Red", 3)
    assert_rests(figure)


def test_play_and_pause(lab):
    figure = lab.sketch(COUNTER)
    assert_plays(figure)
    figure.press("Pause")
    assert_rests(figure)
    figure.press("Play")
    assert_plays(figure)


def test_reduced_motion_starts_paused(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    figure = lab.sketch(COUNTER)
    assert_rests(figure)
    assert frames_drawn(figure) == 1
    figure.press("Play")
    assert_plays(figure)


def test_a_figure_rests_off_screen_and_in_a_hidden_tab(lab):
    figure = lab.sketch(COUNTER)
    lab.add('<div style="height: 4000px"></div>')
    lab.page.evaluate("scrollTo(0, 2000)")
    assert_rests(figure)
    lab.page.evaluate("scrollTo(0, 0)")
    assert_plays(figure)

    change = """(state) => {
        Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    lab.page.evaluate(change, "hidden")
    try:
        assert_rests(figure)
    finally:
        lab.page.evaluate(change, "visible")
    assert_plays(figure)


def test_a_slow_figure_does_not_starve_a_quick_one(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 1400})
    slow = lab.sketch(COUNTER + "    __import__('time').sleep(0.3)")
    quick = lab.sketch(COUNTER)
    start, before = frames_drawn(slow), frames_drawn(quick)
    for _ in range(4):
        assert_plays(slow)
    # Taking turns would give them a frame each.
    assert frames_drawn(quick) - before > 2 * (frames_drawn(slow) - start)


def test_a_hurried_frame_is_smoothed_once_the_input_stops(lab):
    figure = lab.sketch("""
    sketch = rl.Sketch(8, 8, antialias="still")
    sketch.slider("Any", 0, 9)
    sketch.draw(lambda canvas, time: print(canvas.antialias))
    """)
    figure.control("Any").fill("4")
    expect(figure.element.locator('[part="output"]')).to_have_text("True False True")
    assert_rests(figure)


@pytest.mark.parametrize("width", [360, 720, 1280])
def test_nothing_shifts_while_figures_start_or_fail(lab, width):
    lab.page.set_viewport_size({"width": width, "height": 3000})
    wide = RED.replace("32, 24", "90, 20") + "for n in range(20): sketch.toggle(str(n))"
    html = '<raster-lab lesson="fade"></raster-lab>' + inline(wide) + inline("\n1 / 0")
    html += inline("\ncanvas = rl.Canvas(10, 50)") + "<p>The chapter goes on.</p>"
    before, after, shifts = lab.page.evaluate(
        """async (html) => {
            const main = document.querySelector("main");
            main.innerHTML = html;
            const tops = () => [...main.children].map((it) => it.getBoundingClientRect().top);
            const before = tops(), shifts = [];
            await new Promise(requestAnimationFrame);
            const observer = new PerformanceObserver((list) => shifts.push(...list.getEntries()));
            observer.observe({type: "layout-shift"});
            await Promise.allSettled([...main.children].map((it) => it.ready));
            for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
            observer.disconnect();
            return [before, tops(), JSON.stringify(shifts.flatMap((shift) => shift.sources))];
        }""",
        html,
    )
    assert (after, shifts) == (before, "[]")


@pytest.mark.parametrize("attributes", ["", "grow"])
def test_a_wide_figure_has_its_controls_beside_the_picture(lab, attributes):
    figure = lab.sketch(RED, attributes)
    canvas, tray = (figure.element.locator(f'[part="{part}"]') for part in ("canvas", "tray"))
    boxes = canvas.bounding_box(), tray.bounding_box()
    assert [(box["x"], box["width"]) for box in boxes] == [(8, 640), (648, 400)]


def test_figures_shrink_to_fit_a_grid(lab):
    grid = '<div style="display: grid; grid-template-columns: repeat(4, 1fr)">{}</div>'
    assert lab.add(grid.format(4 * inline(RED))).element.bounding_box()["width"] == 1264 / 4


def test_controls_that_do_not_fit_are_one_press_away(lab):
    lab.page.set_viewport_size({"width": 360, "height": 700})
    figure = lab.sketch(RED + "for n in range(20): sketch.toggle(str(n))")
    tray = figure.element.locator('[part="tray"]')
    hidden_height = "tray => tray.scrollHeight - tray.clientHeight"
    assert tray.evaluate(hidden_height) > 0
    figure.press("More")
    assert tray.evaluate(hidden_height) == 0


@pytest.mark.parametrize(("density", "width"), [(3, 360), (1.5, 700)])
def test_pixels_are_equal_squares_on_dense_screens(browser, publish, density, width):
    stripes = "\ncanvas = rl.Canvas(96, 48, 'blue')\ncanvas.pixels[:, ::2] = 255, 0, 0, 255\n"
    screen = {"viewport": {"width": width, "height": 800}, "device_scale_factor": density}
    with browser.new_context(**screen) as context:
        page = context.new_page()
        page.goto(publish(inline(stripes)))
        middle = Figure(page).element.locator("canvas").bounding_box()
        shot = images.decode(page.screenshot(), "screenshot.png")
    row = shot[round((middle["y"] + middle["height"] / 2) * density), :, :3]
    red, blue = (row == (255, 0, 0)).all(axis=1), (row == (0, 0, 255)).all(axis=1)
    starts, ends = np.flatnonzero(np.diff(red, prepend=False)).reshape(-1, 2).T
    assert len(starts) == 48
    assert len(set(ends - starts)) == 1
    assert red.sum() == blue.sum() == 48 * (starts[1] - starts[0]) / 2  # nothing blended between
