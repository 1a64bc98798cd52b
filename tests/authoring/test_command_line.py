import subprocess
import sys
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image, ImageSequence

from rasterlab import lessons
from rasterlab.hosts.cli import main

RED = [255, 0, 0, 255]
RUNNER = """
    import rasterlab as rl
    sketch = rl.Sketch(16, 8, background=BACKGROUND)
    row = sketch.slider("The row", 0, 7, 1)
    @sketch.draw
    def draw(canvas, time):
        assert time < 1.45, "too late"
        canvas.pset(round(10 * time), row.value, "red")
"""


@pytest.fixture
def rasterlab(project, monkeypatch, capsys):
    """Runs the command in this process, and returns its status, output and errors."""
    monkeypatch.chdir(project.folder)
    project.write("runner.py", RUNNER.replace("BACKGROUND", '"black"'))

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def red_pixels(picture):
    return np.argwhere((np.asarray(picture) == RED).all(axis=-1))[:, ::-1].tolist()


def gif_frames(path):
    with Image.open(path) as gif:
        return [(f.convert("RGBA"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]


def test_lessons_are_listed_one_a_line(project):
    names = project.succeed("rasterlab", "lessons").stdout.splitlines()
    assert names == list(lessons.NAMES)
    assert names[:2] == ["point", "line"]


def test_a_lesson_is_drawn_at_its_own_resolution(rasterlab, project):
    assert rasterlab("render", "point", "-o", "out.png") == (0, "", "")
    assert project.picture("out.png").shape == (240, 320, 4)
    assert red_pixels(project.picture("out.png")) == [[160, 120]]


def test_time_values_and_scale(rasterlab, project):
    options = "--time", "0.5", "--set", "The row=3", "--scale", "2"
    rasterlab("render", "runner.py", "-o", "out.png", *options)
    assert red_pixels(project.picture("out.png")) == [[10, 6], [11, 6], [10, 7], [11, 7]]


@pytest.mark.parametrize("setting", ["y = row=5", "row = 5"])
def test_a_control_is_set_by_its_label_or_its_key(rasterlab, project, setting):
    source = (project / "runner.py").read_text()
    project.write("runner.py", source.replace('"The row", 0, 7, 1', '"y = row", 0, 7, key="row"'))
    rasterlab("render", "runner.py", "-o", "out.png", "--set", setting)
    assert red_pixels(project.picture("out.png")) == [[0, 5]]


def test_a_sketch_finds_files_beside_itself_and_may_print(rasterlab, project, viewer):
    project.write("book/view.py", viewer + "print('hello')")
    project.write_model("book/models/red", "red")
    assert rasterlab("render", "book/view.py", "-o", "out.png") == (0, "hello\n", "")
    assert project.picture("out.png")[15, 20].tolist() == RED


def test_a_model_is_framed_and_antialiased(rasterlab, project):
    project.write_model("it's", "red")
    options = "--set", "Shading=unlit", "--size", "120x200"
    assert rasterlab("render", "it's.obj", "-o", "out.png", *options)[0] == 0
    red = project.picture("out.png")[..., 0]
    assert red.shape == (200, 120)
    assert red[100, 60] == 255
    assert not red[[0, -1]].any() and not red[:, [0, -1]].any()
    assert ((red > 0) & (red < 255)).sum() > 50


@pytest.mark.parametrize("subject", ["models/red.obj", "view.py"])
def test_a_missing_texture_is_a_warning(rasterlab, project, viewer, subject):
    project.write("view.py", viewer)
    project.write_model("models/red", "red")
    (project / "models/maps/red.png").unlink()
    status, _, errors = rasterlab("render", subject, "-o", "out.png")
    assert status == 0
    assert errors.startswith("rasterlab: warning:") and "RED.PNG" in errors


@pytest.mark.parametrize("background", ['"black"', "(0, 0, 0, 0)"])
def test_a_gif_holds_each_moment(rasterlab, project, background):
    project.write("runner.py", RUNNER.replace("BACKGROUND", background))
    options = "--time", "0.2", "--duration", "0.5", "--fps", "10", "--set", "The row=4"
    status, _, progress = rasterlab("render", "runner.py", "-o", "out.gif", *options)
    assert status == 0 and "5/5" in progress
    frames = [(red_pixels(picture), ms) for picture, ms in gif_frames(project / "out.gif")]
    assert frames == [([[x, 4]], 100) for x in range(2, 7)]


def test_a_gif_keeps_time_at_a_rate_that_the_format_lacks(rasterlab, project):
    rasterlab("render", "cube", "-o", "out.gif", "--duration", "1", "--fps", "30")
    assert sum(ms for _, ms in gif_frames(project / "out.gif")) == 1000


def test_a_model_makes_one_turn_in_a_gif(rasterlab, project):
    project.write_model("card", "red")
    options = "--duration", "1", "--fps", "4", "--set", "Shading=unlit", "--size", "80x60"
    rasterlab("render", "card.obj", "-o", "out.gif", *options)
    pictures = [np.asarray(picture)[..., 0] for picture, _ in gif_frames(project / "out.gif")]
    widths = [(red > 128).any(axis=0).sum() for red in pictures]
    # Seen from 30 degrees off its normal, then from 60, and again from behind.
    assert widths[0] / widths[1] == pytest.approx(3**0.5, rel=0.15)
    assert widths[2:] == widths[:2]


FAILURES = {
    "no-such-command": "invalid choice",
    "render cube": "--output",
    "render cub -o out.png": "did you mean 'cube'",
    "render missing.py -o out.png": "missing.py",
    "render missing.obj -o out.png": "missing.obj",
    "render page.obj -o out.png": "page.obj",
    "render binary.py -o out.png": "not UTF-8",
    "render empty.py -o out.png": "no sketch",
    "render raises.py -o out.png": "raises.py, line 2: ValueError: two lines",
    "render exits.py -o out.png": "exits.py, line 1: SystemExit",
    "render runner.py -o out.png --time 2": "line 6: AssertionError: too late",
    "render runner.py -o out.png --time nan": "--time",
    "render runner.py -o out.png --set Row=1": 'it has "The row"',
    "render point -o out.png --set X=left": "left",
    "render point -o out.png --set X": "Label=value",
    "render point -o out.png --size 9x9": "--size is for models",
    "render point -o out.png --scale 64": "20480",
    "render point -o out.jpg": ".png or .gif",
    "render point -o nowhere/out.png": "no folder nowhere",
    "render cube -o out.gif --duration 3600": "over the limit",
    "build out.png": "is a file",
    "build site --from nowhere": "no folder 'nowhere'",
    "build site --from .": "separate folders",
    "serve --port 70000": "65535",
}


@pytest.mark.parametrize(("command", "cause"), FAILURES.items(), ids=FAILURES)
def test_a_failure_is_one_line_and_changes_nothing(rasterlab, project, command, cause):
    project.write("out.png", b"an earlier picture")
    project.write("page.obj", "<!DOCTYPE html><html></html>")
    project.write("binary.py", b"\xff\xfe")
    project.write("empty.py", "")
    project.write("raises.py", "import rasterlab\nraise ValueError('two\\nlines')")
    project.write("exits.py", "raise SystemExit(0)")
    before = {path: path.read_bytes() for path in project.folder.iterdir()}
    status, _, errors = rasterlab(*command.split())
    assert status != 0
    [line] = errors.splitlines()
    assert line.startswith("rasterlab: error: ") and cause in line
    assert {path: path.read_bytes() for path in project.folder.iterdir()} == before


@pytest.mark.parametrize(("error", "expected"), [("AssertionError", 1), ("KeyboardInterrupt", 130)])
def test_an_animation_cut_short_keeps_the_old_gif(rasterlab, project, error, expected):
    source = (project / "runner.py").read_text()
    project.write(
        "runner.py", source.replace("assert time < 1.45,", f"if time > 1: raise {error}#")
    )
    project.write("out.gif", b"old")
    assert rasterlab("render", "runner.py", "-o", "out.gif")[0] == expected
    assert (project / "out.gif").read_bytes() == b"old"


def test_a_model_is_not_drawn_over_its_own_texture(rasterlab, project):
    project.write_model("box", "red")
    status, _, errors = rasterlab("render", "box.obj", "-o", "maps/box.png")
    assert status == 1 and "one of the files being drawn" in errors
    assert project.picture("maps/box.png").shape == (2, 2, 4)


def test_serve_gives_an_authors_pages_the_runtime_and_posters(project):
    project.write("pages/index.html", "mine")
    command = [sys.executable, "-m", "rasterlab", "serve", "pages", "--port", "0"]
    with subprocess.Popen(command, cwd=project.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            [url] = (word for word in server.stdout.readline().split() if "://" in word)
            assert urlopen(url).read() == b"mine"
            assert b"raster-lab" in urlopen(url + "static/rasterlab.js").read()
            poster = Image.open(urlopen(url + "static/posters/point.png"))
            assert red_pixels(poster.convert("RGBA")) == [[160, 120]]
        finally:
            server.terminate()
