"""The stepper shows the classic code itself, with the variables that it really has."""

import inspect
import sys
from itertools import pairwise

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import lessons
from rasterlab.classic import edges, line, scanline
from rasterlab.diagram import RED
from rasterlab.sketch import Figure
from rasterlab.stepping.tracing import trace

STEPPERS = {
    "line": (line, list(line.bresenham(2, 3, 16, 9)), 30),
    "scanline": (scanline, list(scanline.fill(7.5, 1, 2, 9.5, 17, 12)), 30),
    "edges": (edges, list(edges.fill(6.5, 1, 12, 8, 1.5, 6)), 42),
}


def stepper(name):
    return Figure(lessons.source(f"steps/{name}"))


def press(figure, button):
    return figure.frame(events=[{"type": "press", "key": button}], live=True)


def painted(canvas, cell):
    """The squares that are red, judged by most of their area."""
    inner = canvas.pixels[cell // 2 : -cell // 2, cell // 2 : -cell // 2, :3]
    red = (inner == RED).all(axis=2).reshape(len(inner) // cell, cell, -1, cell).mean(axis=(1, 3))
    return {(int(x), int(y)) for y, x in np.argwhere(red > 0.4)}


def state(frame):
    readouts = {readout["label"]: readout for readout in frame.readouts}
    code = readouts["About to run"]
    return code["source"].splitlines()[code["line"] - 1], dict(readouts["Variables"]["rows"])


@pytest.mark.parametrize("name", STEPPERS)
def test_next_pixel_goes_through_the_classic_codes_pixels_in_order(name):
    module, pixels, cell = STEPPERS[name]
    figure = stepper(name)
    assert painted(figure.frame(values={"Step": 1}).canvas, cell) == set()
    for count, (x, y) in enumerate(pixels[:15], 1):
        frame = press(figure, "Next pixel")
        current, variables = state(frame)
        assert current.strip() == "yield x, y"
        assert (variables["x"], variables["y"]) == (str(x), str(y))
        assert painted(frame.canvas, cell) == set(pixels[:count])

    last = figure.sketch.controls["Step"].max
    assert painted(figure.frame(values={"Step": last}).canvas, cell) == set(pixels)
    for step in range(1, int(last), 7):
        assert state(figure.frame(values={"Step": step}))[0] in inspect.getsource(module)


def test_bresenhams_error_grows_by_dy_and_falls_by_dx():
    steps, _ = trace(line.bresenham, (2, 3, 16, 9))
    at_pixels = [now for before, now in pairwise(steps) if now.drawn > before.drawn]
    assert [step.variables["error"] for step in at_pixels[:5]] == [0, 6, -2, 4, -4]


def test_each_step_keeps_a_list_as_it_was_then():
    steps, _ = trace(scanline.fill, (0, 0, 4, 0, 0, 1))
    seen = {tuple(step.variables.get("crossings", ())) for step in steps}
    assert seen == {(), (2,), (2, 0)}


def test_the_edge_test_shows_its_three_cross_products():
    figure = stepper("edges")
    figure.frame(values={"Step": 1})
    press(figure, "Next pixel")
    _, variables = state(press(figure, "Back"))
    assert variables["p"] == "(6.5, 1.5)"
    assert [variables[name] for name in ("ab", "bc", "ca")] == ["2.75", "57.25", "2.5"]


def test_dragging_a_point_refits_the_scrubber():
    figure = stepper("line")
    figure.frame(values={"Step": 90})
    frame = figure.frame(values={"B": [3, 4]}, live=True)
    assert painted(frame.canvas, 30) == {(2, 3), (3, 4)}
    scrubber = frame.description["controls"][0]
    assert scrubber["value"] == scrubber["max"] < 30


def test_it_starts_paused_and_plays_six_steps_a_second():
    figure = stepper("line")
    assert figure.describe()["paused"]
    assert figure.frame(2, {"Step": 1}).values["Step"] == 13


def test_a_function_in_the_figure_itself_can_be_stepped_through():
    source = "import rasterlab as rl\ndef row(x, y):\n    for i in range(x):\n        yield i, y\n"
    figure = Figure(source + "sketch = rl.stepper(row, [(5, 2)])")
    assert state(figure.frame(values={"Step": 4})) == ("        yield i, y", {"i": "1"})


def test_tracing_leaves_a_debugger_or_coverage_in_place():
    before = sys.gettrace()
    trace(line.bresenham, (0, 0, 1, 1))
    assert sys.gettrace() is before


def endless(x, y):
    while True:
        x += 1
    yield


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((endless, [(1, 1)]), "does the loop end"),
        ((max, [(1, 1)]), "follows Python functions"),
        ((line.bresenham, [(1, 1), (99, 1)]), "points on a grid"),
        ((line.bresenham, [1, 1, 5, 5]), "points on a grid"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(rl.RasterlabError, match=words):
        rl.stepper(*arguments)
