import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rasterlab as rl
from rasterlab.sketch import Figure

# State kept in every way that people keep it.
STATEFUL = """
import random
from dataclasses import dataclass
import numpy as np
import rasterlab as rl

sketch = rl.Sketch(4, 4)
speed = sketch.slider("Speed", 0, 5, 1)
driven = sketch.slider("Driven", 0, 1000, 0)

@dataclass(slots=True)
class Ball:
    x: "float" = 0
    def move(self):
        global bounces
        self.x += speed.value
        bounces += 1

balls, bounces, trail, table, heat = [Ball()], 0, [], {"n": 0}, np.zeros(2)
first = balls[0]
dice, generator = random.Random(1), np.random.default_rng(1)

def counter():
    count = 0
    def tick():
        nonlocal count
        count += 1
        return count
    return tick
tick = counter()

@sketch.update
def update(dt):
    for ball in balls:
        ball.move()
    trail.append((dice.random(), generator.random(), tick()))
    table["n"] += 1
    heat[:] += dt
    driven.value += 1

@sketch.draw
def draw(canvas, time):
    sketch.readout("All", [first.x, bounces, trail[-1:], table["n"], heat, driven.value], digits=9)
"""
moments = st.tuples(st.sampled_from([0, 0.1, 0.5, 0.51, 2]), st.sampled_from([1, 3]))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(moments, min_size=2, max_size=5))
def test_an_exact_frame_does_not_depend_on_earlier_ones(history):
    figure = Figure(STATEFUL)
    for time, speed in history:
        fresh = Figure(STATEFUL).frame(time, {"Speed": speed})
        assert figure.frame(time, {"Speed": speed}).readouts == fresh.readouts
        assert figure.namespace["first"].x == speed * int(time * 60)


@pytest.mark.parametrize("rate", [7, 30, 60, 144])
def test_sixty_updates_a_second_at_any_frame_rate(rate):
    figure = Figure(STATEFUL)
    for frame in range(2 * rate + 1):
        figure.frame(frame / rate, live=True)
    assert figure.namespace["bounces"] == 120
    assert figure.namespace["heat"][0] == pytest.approx(2)


def test_a_live_change_acts_from_now_on_and_an_exact_frame_from_the_start():
    figure = Figure(STATEFUL)
    figure.frame(1, live=True)
    figure.frame(2, {"Speed": 3}, live=True)
    assert figure.namespace["first"].x == 60 + 3 * 60
    figure.frame(2)
    assert figure.namespace["first"].x == 3 * 120


@pytest.fixture
def walker():
    """A sketch with no source text, as in a notebook, and a log of its updates."""
    sketch = rl.Sketch(200, 1)
    speed = sketch.slider("Speed", 0, 5, 1)
    x = 0

    @sketch.update
    def update(dt):
        nonlocal x
        x += speed.value
        print(end=".")

    @sketch.draw
    def draw(canvas, time):
        canvas.pset(x, 0, "red")

    return sketch


def red_at(canvas):
    return np.argmax(canvas.pixels[0, :, 0])


def test_frames_are_separate_pictures_and_leave_no_values_behind(walker):
    frames = [walker.frame(1, {"Speed": 2}), walker.frame(1), walker.frame(0.5)]
    assert [red_at(frame) for frame in frames] == [120, 60, 30]


def test_a_value_set_in_code_lasts(walker):
    walker.frame(1, {"Speed": 2})
    walker.controls["Speed"].value = 3
    assert [red_at(walker.frame(time)) for time in (1, 0.5)] == [180, 90]


def test_a_constant_changed_between_frames_is_kept():
    figure = Figure(STATEFUL.replace("bounces += 1", "bounces += STEP") + "STEP = 1")
    figure.frame(1)
    figure.namespace["STEP"] = 2
    figure.frame(1)
    assert figure.namespace["bounces"] == 120


def test_frames_in_order_run_each_update_once(walker, capsys):
    for frame in range(31):
        walker.frame(frame / 30, {"Speed": 2})
    assert capsys.readouterr().out == "." * 60


@pytest.mark.parametrize(
    ("draw", "animated"),
    [
        (lambda canvas, time: canvas.clear(), False),
        (lambda canvas, t: canvas.pset(t, t, "red"), True),
        (lambda canvas, time: [canvas.pset(x, time, "red") for x in range(3)], True),
        (lambda canvas, time: lambda: time, True),
        (lambda *arguments: None, True),
    ],
)
def test_only_a_sketch_that_uses_time_is_animated(draw, animated):
    sketch = rl.Sketch(4, 4)
    sketch.draw(draw)
    assert sketch.describe()["animated"] is animated
