"""A figure that fails says what happened, and takes no other figure with it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import rasterlab as rl
from rasterlab import images
from rasterlab.testing import Figure, FigureFailed, assert_same_picture
from tests.browser.pages import RED, inline
from tests.browser.test_element_controls import GREEN, OBJ, VIEWER, open_files

HANGS_ABOVE_100 = RED + "    while red.value > 100: pass"


def error_box(figure):
    return figure.element.locator('[part="error"]')


@pytest.mark.parametrize(
    ("html", "explanation"),
    [
        ('<raster-lab src="missing.py"></raster-lab>', "missing.py: the server answered 404"),
        ('<raster-lab src="blank.html"></raster-lab>', "a web page, not Python"),
        ('<raster-lab model="missing.obj"></raster-lab>', "missing.obj: file not found"),
        ('<raster-lab lesson="teapot"></raster-lab>', "no lesson 'teapot'"),
        ("<raster-lab></raster-lab>", "nothing to draw"),
        (inline(RED, 'values="Red=3"'), "must be JSON"),
        (inline(RED, """values='{"Rde": 3}'"""), 'no control "Rde"'),
        (inline("\nif True\n"), "SyntaxError"),
        (inline("\nraise SystemExit"), "SystemExit"),
        (inline("\nraise KeyboardInterrupt"), "KeyboardInterrupt"),
        (inline("\ndef again(): again()\nagain()"), "RecursionError"),
    ],
    ids=lambda text: "" if "<" in text else text,
)
def test_a_figure_that_cannot_start_says_why(lab, html, explanation):
    figure = lab.add(html, wait=False)
    with pytest.raises(FigureFailed, match=explanation):
        figure.wait()
    assert figure.state == "error"
    assert explanation in error_box(figure).inner_text()


def test_an_error_names_its_line_keeps_the_picture_and_can_be_left_behind(lab):
    figure = lab.sketch(RED + "    1 / (red.value - 50)")
    figure.element.evaluate("it => it.addEventListener('error', (e) => window.seen = e.detail)")
    with pytest.raises(FigureFailed):
        figure.set("Red", 50)
    assert lab.page.evaluate("[seen.type, seen.line]") == ["python", 8]
    assert "on line 8" in error_box(figure).inner_text()
    assert "rasterlab/" not in error_box(figure).inner_text()
    assert (figure.state, figure.pixels()[0, 0, 0]) == ("error", 10)

    figure.set("Red", 60)
    assert (figure.state, figure.pixels()[0, 0, 0]) == ("ready", 60)
    assert not error_box(figure).is_visible()


def test_try_again_finds_a_file_that_has_arrived(lab, pages):
    figure = lab.add('<raster-lab src="late.py"></raster-lab>', wait=False)
    expect(error_box(figure)).to_be_visible()
    pages["late.py"] = "import rasterlab as rl" + RED
    figure.control("Try again").click()
    figure.wait()
    assert figure.pixels()[0, 0, 0] == 10


def test_an_endless_loop_is_stopped_and_the_others_keep_their_values_and_models(lab, pages):
    pages["again.obj"] = OBJ
    viewer, neighbour = lab.sketch(VIEWER), lab.sketch(RED)
    open_files(viewer, {"shape.obj": OBJ, "paint.mtl": GREEN})
    neighbour.set("Red", 123)
    opened = viewer.pixels()

    # Loading one file over and over reports progress, but makes none.
    with pytest.raises(FigureFailed, match="10 seconds without progress"):
        lab.sketch("\nwhile True: rl.load('again.obj')")
    assert (viewer.state, neighbour.state) == ("ready", "ready")
    assert neighbour.render()[0, 0, 0] == 123
    assert_same_picture(viewer.render(), opened)
    assert len(lab.page.workers) == 1


def test_a_long_load_that_reports_progress_is_left_alone(lab):
    figure = lab.sketch(
        """
        import time
        for step in range(12):
            rl.files.report("Reading big.obj", step / 12)
            time.sleep(1)
        canvas = rl.Canvas(1, 1, "lime")
        """,
        wait=False,
    )
    expect(figure.element.get_by_text("Reading big.obj")).to_be_visible(timeout=60_000)
    figure.wait()
    assert figure.pixels().tolist() == [[[0, 255, 0, 255]]]


def test_stop_ends_a_loop_and_nothing_reruns_it_unasked(lab):
    figure, neighbour = lab.sketch(HANGS_ABOVE_100), lab.sketch(RED)
    figure.control("Red").fill("200")
    neighbour.control("Red").fill("33")
    figure.control("Stop").click()
    expect(error_box(figure)).to_contain_text("stopped")
    neighbour.settle()
    assert neighbour.pixels()[0, 0, 0] == 33

    figure.control("Red").fill("201")
    neighbour.set("Red", 34)
    expect(error_box(figure)).to_contain_text("This figure was stopped")
    figure.control("Red").fill("20")
    figure.control("Try again").click()
    expect(figure.element).to_have_attribute("data-state", "ready", timeout=60_000)
    assert figure.pixels()[0, 0, 0] == 20


def test_a_crash_of_the_interpreter_is_survived(lab):
    neighbour = lab.sketch(RED)
    neighbour.set("Red", 44)
    with pytest.raises(FigureFailed, match="crashed"):
        lab.sketch("\nimport os\nos.abort()")
    assert neighbour.render()[0, 0, 0] == 44
    lab.errors = [error for error in lab.errors if "fatally failed" not in error]  # its last words


def test_the_poster_stays_when_python_cannot_start_and_a_retry_can_succeed(page, pages, publish):
    pages["poster.png"] = images.encode_png(rl.Canvas(32, 24, "teal").pixels)
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(publish(inline(RED, 'poster="poster.png" alt="Teal"')))
    figure = Figure(page, wait=False)
    with pytest.raises(FigureFailed, match=r"\.wasm"):
        figure.wait()
    assert "Python could not start" in error_box(figure).inner_text()
    poster = figure.element.get_by_role("img", name="Teal")
    assert poster.get_attribute("src") == "poster.png"

    page.context.unroute("**/*.wasm")
    figure.control("Try again").click()
    expect(figure.element).to_have_attribute("data-state", "ready", timeout=90_000)
    assert poster.evaluate("node => node.localName") == "canvas"


def test_a_lesson_has_its_poster_before_python_starts(page, publish):
    page.context.route("**/pyscript.toml", lambda route: None)
    page.goto(publish('<raster-lab lesson="point"></raster-lab>'))
    poster = page.locator('[part="poster"]')
    poster.wait_for()
    assert poster.evaluate("image => [image.naturalWidth, image.width]") == [320, 640]
    assert page.get_by_role("progressbar").is_visible()


@pytest.mark.parametrize("name", ["index.html", "embed.html"])
def test_our_pages_explain_a_file_address(page, name):
    page.goto((Path(__file__).resolve().parents[2] / name).as_uri())
    assert page.get_by_text("file://").first.is_visible()
