import sys
from base64 import b64decode

import numpy as np
import pytest

from rasterlab.files import MemoryFolder
from rasterlab.sketch import Figure, SketchError, model_source

TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"


def drawing(*lines, options=""):
    """A sketch whose draw function's body starts at line 5."""
    head = f"import rasterlab as rl\nsketch = rl.Sketch(4, 4, {options})\n@sketch.draw\n"
    return head + "def draw(canvas, time):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (drawing("pass", "1 / 0"), 6, "ZeroDivisionError: division by zero"),
        (drawing("pass", "x = (1 +"), 6, "SyntaxError"),
        (drawing("canvas.pset(1, 1, 'rde')"), 5, "rde"),
        (drawing("draw(canvas, time)"), 5, "RecursionError"),
        (drawing("raise SystemExit"), 5, "SystemExit"),
        (drawing("sketch.toggle('Late')"), 5, "outside the draw function"),
        (
            drawing(
                "def shader(frag):",
                "    return (1, 1, 1) if frag.depth > 1 else (0, 0, 0)",
                "scene = rl.Scene()",
                "scene.add(rl.cube(), shader=shader)",
                "canvas.render(scene)",
            ),
            6,
            "np.where",
        ),
        ("x = 1", None, "there is no sketch"),
    ],
)
def test_an_error_is_at_the_readers_line_without_our_frames(source, line, message):
    stdout = sys.stdout
    with pytest.raises(SketchError) as caught:
        Figure(source, "mine.py").frame()
    error = caught.value
    assert error.line == line
    assert message in error.message
    assert error.trace.count("File ") == error.trace.count('File "mine.py"') <= 8
    assert sys.stdout is stdout


def test_what_was_printed_comes_with_the_error():
    with pytest.raises(SketchError) as caught:
        Figure(drawing("print('so far')", "1 / 0")).frame()
    assert caught.value.output == "so far\n"


def test_printing_is_capped():
    figure = Figure("print('hello')\n" + drawing("if time: print('x' * 99_999)"))
    assert figure.frame().output == "hello\n"
    assert figure.frame(1).output == "x" * 10_000 + "\n… and 90,000 more characters\n"
    assert figure.frame().output == ""


def test_the_canvas_arrives_cleared():
    figure = Figure(drawing("canvas.pset(time, 0, 'red')", options="'blue'"))
    figure.frame(0)
    assert figure.frame(1).canvas.pixels[0, :2].tolist() == [[0, 0, 255, 255], [255, 0, 0, 255]]


def test_a_plain_script_shows_its_canvas():
    source = "import rasterlab as rl\nc = rl.Canvas(2, 1)\nc.pset(1, 0, 'red')"
    assert Figure(source).frame().canvas.pixels.tolist() == [[[0, 0, 0, 255], [255, 0, 0, 255]]]


def test_readouts_take_their_kind_from_the_value():
    figure = Figure(
        drawing(
            "sketch.readout('n', -0.001, 'm')",
            "sketch.readout('m', rl.translate(5, 0, 0), digits=0)",
            "sketch.readout('t', {'p': (1, 2.5)})",
            "sketch.readout('p', rl.Pictures({'c': rl.Canvas(1, 1, 'red')}))",
            "if time: sketch.readout('late', 'yes')",
        )
    )
    assert figure.frame(1).readouts[-1] == {"kind": "text", "label": "late", "text": "yes"}
    number, matrix, table, pictures = figure.frame(0).readouts
    assert number == {"kind": "number", "label": "n", "text": "0.00 m"}
    assert matrix["rows"][0] == ["1", "0", "0", "5"]
    assert table["rows"] == [["p", "(1, 2.50)"]]
    assert b64decode(pictures["pictures"][0]["rgba"]) == bytes([255, 0, 0, 255])


def test_paths_resolve_in_the_figures_folder_and_warnings_show():
    folder = MemoryFolder({"a.obj": b"mtllib gone.mtl\n" + TRIANGLE})
    for source in drawing("pass") + "rl.load('a.obj')", drawing("rl.load('a.obj')"):
        figure = Figure(source, folder=folder)
        figure.frame()
        (warning,) = figure.frame().warnings
        assert "gone.mtl" in warning

    figure = Figure(drawing("pass") + "sketch.model('M', ['a.obj', rl.cube])", folder=folder)
    assert "gone.mtl" in figure.frame().warnings[0]
    assert figure.frame(0, {"M": "Model 2"}).warnings == []


@pytest.mark.parametrize("size", [(120, 90), (40, 160)])
def test_the_viewer_shows_the_whole_model_whatever_its_name(size):
    name = 'it\'s "{odd}".obj'
    figure = Figure(model_source(name, *size), folder=MemoryFolder({name: TRIANGLE}))
    for yaw in 0, 60, 180:
        lit = figure.frame(0, {"Orbit": (yaw, 0)}).canvas.pixels[..., :3].any(axis=2)
        assert lit.sum() == lit[1:-1, 1:-1].sum() > min(size) ** 2 / 12


def test_the_viewer_smooths_stills_and_hurries_while_dragged():
    figure = Figure(model_source("a.obj", 60, 60), folder=MemoryFolder({"a.obj": TRIANGLE}))

    def shades(*events):
        frame = figure.frame(0, {}, events, live=True)
        return frame.draft, len(np.unique(frame.canvas.pixels[..., 0])) > 2

    figure.restore({"Shading": "unlit"})
    assert shades() == (False, True)
    assert shades({"type": "drag", "dx": 1, "dy": 0}) == (True, False)
    assert shades() == (False, True)
