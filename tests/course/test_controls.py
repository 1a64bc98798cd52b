import json

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.sketch import Figure

EVERYTHING = """
import rasterlab as rl
sketch = rl.Sketch(270, 20)
size = sketch.slider("Size", 0, 10, 3, key="size")
turn = sketch.angle("Turn")
on = sketch.toggle("On")
fruit = sketch.choice("Fruit", {"Apple": 1, "Pear": 2})
go = sketch.button("Go", lambda: print("went"))
spot = sketch.point("Spot", 4, 5)
note = sketch.text("Note", "hi")
model = sketch.model("Model", {"Cube": rl.cube, "Quad": rl.quad()})
keys = sketch.keys("Keys", "a")
keys.moves(size, "y", "z", 1.4)
orbit = sketch.orbit(yaw=turn)

@sketch.draw
def draw(canvas, time):
    sketch.readout("Pressed", str(go.pressed))
    sketch.readout("A", str(keys["A"]))
"""
TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


@pytest.fixture
def figure():
    return Figure(EVERYTHING)


def values(figure):
    return {control["key"]: control["value"] for control in figure.describe()["controls"]}


def send(figure, *events):
    return figure.frame(0, {}, events, live=True)


def key(way, name):
    return {"type": f"key{way}", "key": name}


def test_the_description_is_json(figure):
    description = figure.describe()
    assert json.loads(json.dumps(description)) == description
    assert values(figure) == {
        "size": 3, "Turn": 0, "On": False, "Fruit": "Apple", "Go": 0, "Spot": [4, 5],
        "Note": "hi", "Model": "Cube", "Keys": [], "Orbit": [0, 0],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("control", "given", "text", "expected"),
    [
        ("size", 7.0, "7", 7),
        ("turn", 270, "270", -90),
        ("on", True, "true", True),
        ("fruit", "Pear", "pear", 2),
        ("go", True, "1", 1),
        ("spot", (9, 99), "9, 99", (9, 20)),
        ("note", "a\nb", "a\nb", "a\nb"),
        ("keys", ["A"], "a", ["a"]),
        ("orbit", [10, 20], "10,20", [10, 20]),
    ],
)
def test_every_kind_is_set_by_a_value_or_its_text(control, given, text, expected):
    for value in given, text:
        figure = Figure(EVERYTHING)
        figure.frame(0, {figure.namespace[control].key: value})
        assert figure.namespace[control].value == expected


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"Szie": 1}, 'no control "Szie"; it has "size", "Turn"'),
        ({"size": 11}, "from 0 to 10, not 11"),
        ({"size": float("nan")}, "needs a number, not nan"),
        ({"On": "maybe"}, "true or false"),
        ({"Fruit": "Plum"}, "one of 'Apple', 'Pear'"),
        ({"Spot": 3}, "two numbers"),
        ({"Keys": ["q"]}, "some of the keys"),
        ({"Go": -1}, "a count of presses"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(figure, bad, message):
    before = values(figure)
    with pytest.raises(rl.RasterlabError, match=message):
        figure.frame(0, {"Note": "changed"} | bad)
    assert values(figure) == before


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda s: s.slider("A", 5, 5), "minimum below"),
        (lambda s: s.slider("A", 0, 1, 2), "from 0 to 1"),
        (lambda s: s.slider("A", 0, 1, step=0), "step above 0"),
        (lambda s: s.slider(0, 1, 2), "label and key must be text"),
        (lambda s: s.choice("A", []), "at least one"),
        (lambda s: s.choice("A", "abc"), "a list of options"),
        (lambda s: (s.toggle("A"), s.toggle("A")), "two controls"),
        (lambda s: bool(s.toggle("A")), r"read its \.value"),
        (lambda s: s.draw(lambda canvas: None), r"def draw\(canvas, time\)"),
        (lambda s: s.update(3), r"def update\(dt\)"),
        (lambda s: s.frame(), "draws nothing"),
        (lambda s: s.frame("soon"), "time must be"),
        (lambda s: s.frame(0, [1]), "values must"),
        (lambda s: s.readout("A", np.zeros((99, 99))), "the limit is"),
        (lambda s: rl.Sketch(8, 8, scale=0), "scale must"),
    ],
)
def test_bad_declarations_are_explained(declare, message):
    with pytest.raises(rl.RasterlabError, match=message):
        declare(rl.Sketch(8, 8))


def test_a_slider_of_whole_numbers_can_count():
    sketch = rl.Sketch(8, 8)
    count, share = sketch.slider("Count", 1, 5, 3), sketch.slider("Share", 0, 1, 1)
    count.value = 4.0
    assert list(range(count.value)) == [0, 1, 2, 3]
    assert share.step == 0.01


def test_a_point_on_a_magnified_grid_counts_in_cells():
    point = rl.Sketch(100, 60).point("P", 99, 1.5, zoom=10, origin=(20, 0))
    assert point.value == (8, 1.5)
    assert (point.describe()["zoom"], point.describe()["origin"]) == (10, [20, 0])


def test_restoring_skips_what_no_longer_fits_and_presses_nothing(figure):
    figure.restore({"size": 99, "Gone": 1, "On": True, "Go": 4, "Keys": ["a"], "Model": "Mine"})
    assert figure.frame().output == ""
    assert values(figure) == values(Figure(EVERYTHING)) | {"On": True, "Go": 4}


def test_a_press_lasts_one_frame(figure):
    pressed, after = send(figure, {"type": "press", "key": "Go"}), send(figure)
    assert (pressed.output, pressed.readouts[0]["text"]) == ("went\n", "True")
    assert (after.output, after.readouts[0]["text"]) == ("", "False")


def test_a_tap_is_one_step_and_is_never_missed(figure):
    frame = send(figure, key("down", "Z"), key("up", "z"), key("down", "a"), key("up", "a"))
    assert (frame.values, frame.busy) == ({"size": 4.4}, False)
    assert frame.readouts[1]["text"] == "True"
    assert send(figure).readouts[1]["text"] == "False"


def test_a_held_key_moves_sixty_steps_a_second(figure, monkeypatch):
    monkeypatch.setattr("rasterlab.sketch.player.perf_counter", lambda: now)
    now = 0
    assert send(figure, key("down", "ArrowRight")).busy
    now = 0.2 + 0.5  # the pause before a key counts as held, and half a second
    assert send(figure).values["Turn"] == 2.5 * (1 + 30)
    assert not send(figure, key("up", "ArrowRight")).busy


def test_a_drag_moves_the_sliders_behind_the_orbit(figure):
    frame = send(figure, {"type": "drag", "dx": 200, "dy": 10})
    assert frame.values == {"Turn": -160, "Orbit": [-160, 10]}


def test_opened_files_join_the_choice_and_bad_ones_leave_it(figure):
    def drop(files):
        return send(figure, {"type": "files", "key": "Model", "files": files})

    opened = drop({"mine.obj": b"mtllib gone.mtl\n" + TRIANGLE})
    assert opened.values == {"Model": "Your model"}
    assert opened.description["controls"][7]["options"] == ["Cube", "Quad", "Your model"]
    assert "gone.mtl" in opened.warnings[0]

    mine = figure.namespace["model"].value
    refused = drop({"bad.obj": b"v 0 0 0\nf 1 2 9\n"})
    assert "bad.obj" in refused.warnings[0]
    assert figure.namespace["model"].value is mine
    assert figure.frame(0, {"Model": "Cube"}).warnings == []
