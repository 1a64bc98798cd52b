"""The exercises as sketches: a scene drawn with the reader's function, and the Check button."""

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import lessons
from rasterlab.classic import line
from rasterlab.exercises import EXERCISES, village
from rasterlab.sketch import Figure, SketchError
from tests.exercises.readers_answers import RIGHT, slope


def readouts(frame):
    return {readout["label"]: readout for readout in frame.readouts}


@pytest.mark.parametrize("name", EXERCISES)
def test_the_starting_code_draws_something_but_does_not_pass(name):
    figure = Figure(lessons.source(f"exercises/{name}"))
    start = figure.frame()
    assert not start.readouts
    picture = start.canvas.pixels.copy()
    assert (picture != village.SKY).any()

    checked = readouts(figure.frame(events=[{"type": "press", "key": "Check"}]))
    assert not checked["Result"]["ok"]
    captions = [each["caption"].split(":")[0] for each in checked["Compared"]["pictures"]]
    assert captions == ["Expected", "Actual", "Difference"]
    assert not np.array_equal(figure.frame(values={"Show": "The goal"}).canvas.pixels, picture)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_right_answer_draws_the_goal(name):
    function = [each for exercise, each in RIGHT if exercise == name][2]
    sketch = rl.exercise(name).sketch(function)
    drawn, goal = (
        sketch.frame(values={"Show": show}).pixels for show in ("Your function", "The goal")
    )
    assert (goal != village.SKY).any(axis=2).mean() > 0.04
    assert (np.abs(drawn.astype(int) - goal).max(axis=2) <= 1).mean() > 0.99
    assert not np.array_equal(sketch.frame(values={"Turn": 60}).pixels, drawn)


def test_the_order_of_the_turns_shows_in_the_scene():
    exercise = rl.exercise("rotate")
    turn = exercise.solution
    report = exercise.check(lambda x, y, z, a, b: turn(*turn(x, y, z, 0, b), a, 0))
    assert (report.pictures["Expected"] != report.pictures["Actual"]).any(axis=2).mean() > 0.1


def test_lines_that_raise_are_left_out_and_reported():
    sketch = rl.exercise("line").sketch(
        lambda x1, y1, x2, y2: slope(x1, y1, x2, y2) if x1 == x2 else line.bresenham(x1, y1, x2, y2)
    )
    assert (sketch.frame().pixels != village.SKY).any(axis=2).sum() > 500
    assert "ZeroDivisionError" in sketch.readouts["While drawing"]["text"]


def test_a_typing_slip_is_an_error_at_the_readers_line():
    source = lessons.source("exercises/shade").replace("return 1", "return brihgtness")
    with pytest.raises(SketchError, match="brihgtness") as raised:
        Figure(source).frame()
    assert "brihgtness" in source.splitlines()[raised.value.line - 1]


@pytest.mark.parametrize(
    ("name", "function"),
    [("project", lambda *_: 1), ("rotate", lambda *_: (1, 2)), ("shade", lambda *_: None)],
)
def test_answers_that_the_scene_cannot_use_still_leave_check_working(name, function):
    sketch = rl.exercise(name).sketch(function)
    sketch.frame(values={"Check": True})
    assert not sketch.readouts["While drawing"]["ok"]
    assert "cases fail" in sketch.readouts["Result"]["text"]


def test_an_authors_exercise_needs_no_scene():
    def square(side):
        return [(x, y) for x in range(side) for y in range(side)]

    sketch = rl.Exercise(square, [1, 2, 30], pixels=True).sketch(lambda side: square(side - 1))
    picture = sketch.frame(values={"Check": True}).pixels
    assert (picture != picture[-1, -1]).any(axis=2).sum() == 29 * 29
    assert "leaves out (0, 0)" in sketch.readouts["Result"]["text"]

    sketch = rl.Exercise(abs, [-3, 1]).sketch(round)
    sketch.frame()
    assert sketch.readouts["round(-3)"]["text"] == "-3"
