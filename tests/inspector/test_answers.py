"""What the Inspect panel is told. The pipeline's own account is tested with the core."""

import base64
import json

import numpy as np
import pytest

from rasterlab import lessons
from rasterlab.inspection import VIEWS
from rasterlab.sketch import Figure
from rasterlab.sketch.inspector import MOST_LAYERS, answer
from tests.inspector.scenes import FLAT, PANES


def opened(code):
    figure = Figure("import rasterlab as rl" + code)
    figure.frame()
    assert answer(figure, {"open": True}) == {"redraw": True}
    figure.frame()
    return figure


def pixel(figure, x, y):
    return answer(figure, {"open": True, "pixel": [x, y]})["pixel"]


def facts(layer):
    return {fact["name"]: fact["value"] for fact in layer["facts"]}


def test_every_outcome_is_listed_nearest_first_with_its_reason():
    told = pixel(opened(PANES), 36, 28)
    layers = told["layers"]
    assert [(layer["outcome"], layer["aside"]) for layer in layers] == [
        ("discarded", "depth 2.000"),
        ("culled", "depth 3.000"),
        ("blended", "depth 4.000"),
        ("drawn", "depth 5.000"),
        ("hidden", "depth 6.000"),
    ]
    assert told["summary"] == (
        "You see one translucent fragment over triangle 0 of “<b>wall</b>”. "
        "Also here: 1 hidden, 1 culled, 1 discarded."
    )
    assert told["chosen"] == 2
    assert "20% solid" in layers[2]["reason"]
    assert told["color"]["value"] == "204, 0, 51, 255"  # a fifth blue, over red
    assert facts(layers[2])["Fade alpha"] == "0.200"
    assert facts(layers[3])["Texel"] == "255, 0, 0, 255"
    assert {"Ambient", "Diffuse", "Specular"} <= facts(layers[4]).keys()


def test_two_triangles_that_share_an_edge_through_the_centre():
    told = pixel(opened(FLAT), 10, 10)
    upper, lower = told["layers"]
    assert (upper["outcome"], lower["outcome"]) == ("inside", "outside")
    assert "keeps it" in upper["reason"] and "leaves it to the neighbour" in lower["reason"]
    # From (4, 4) along (20, 0), the centre is 6.5 down; from (24, 4) along (0, 20), 13.5 left.
    assert list(facts(upper).values())[:3] == ["+130", "+270", "0"]


@pytest.mark.parametrize(
    ("at", "words"), [((28, 1), "set directly"), ((1, 1), "background"), ((5, 20), "inside one")]
)
def test_a_2d_pixel_says_where_it_came_from(at, words):
    assert words in pixel(opened(FLAT), *at)["summary"]


def test_a_2d_figure_offers_no_views_and_no_stages():
    told = answer(opened(FLAT), {"view": "depth"})
    assert [each["name"] for each in told["view"]["choices"] if each["available"]] == ["picture"]
    assert (told["view"]["picture"], told["stages"]) == (None, [])


@pytest.mark.parametrize("name", VIEWS)
def test_a_view_is_the_canvass_own(name):
    figure = opened(PANES)
    view = answer(figure, {"view": name})["view"]
    assert base64.b64decode(view["picture"]["rgba"]) == figure.canvas.view(name).pixels.tobytes()
    assert "{" not in view["caption"]


def test_shapes_are_remembered_only_while_it_is_open():
    figure = opened(FLAT)
    assert answer(figure, {"open": False}) == {"redraw": False}
    assert figure.frame().canvas.explain(10, 10).shapes == ()


def test_a_long_list_is_cut_and_says_so():
    code = FLAT + "    canvas.fill_triangle([0] * 100, 0, 3, 0, 0, 3, 'red')"
    told = pixel(opened(code), 0, 0)
    assert len(told["layers"]) == MOST_LAYERS
    assert f"The first {MOST_LAYERS} of 100" in told["summary"]


@pytest.mark.parametrize("name", [*lessons.NAMES, "opening", "steps/line", "exercises/shade"])
def test_every_lesson_can_be_inspected_without_changing_its_picture(name):
    figure = Figure(lessons.source(name))
    plain = figure.frame().canvas.pixels.copy()
    answer(figure, {"open": True})
    canvas = figure.frame().canvas
    for x, y in (
        np.random.default_rng(0).integers(0, (canvas.width, canvas.height), (4, 2)).tolist()
    ):
        told = json.loads(json.dumps(pixel(figure, x, y), allow_nan=False))
        assert told["color"]["value"] == ", ".join(map(str, plain[y, x]))
    json.dumps(answer(figure, {"view": "depth"}), allow_nan=False)
    assert np.array_equal(canvas.pixels, plain)
