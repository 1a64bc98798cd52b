"""The core that `build`, MkDocs and Sphinx share."""

import io
import os
from html.parser import HTMLParser

import pytest
from PIL import Image

from rasterlab.errors import RasterlabError
from rasterlab.hosts.posters import Failure, Job, draw_posters
from rasterlab.hosts.publish import Block, publish

STILL = "import rasterlab as rl\ncanvas = rl.Canvas(8, 6, 'red')\n"


@pytest.fixture
def published(project, monkeypatch):
    """Publishes a figure that opens on line 10 of docs/page.md."""
    monkeypatch.chdir(project.folder)
    project.write("docs/page.md", "")

    def run(code="", **options):
        options = {name.replace("_", "-"): value for name, value in options.items()}
        return publish(Block(project / "docs/page.md", 10, options, code, 11), project / "docs")

    return run


def poster_centre(figure):
    image = Image.open(io.BytesIO(figure.generated[figure.links["poster"]]))
    return image.convert("RGB").getpixel((image.width // 2, image.height // 2))


@pytest.fixture
def models(project):
    for color in ("red", "blue", "green"):
        project.write_model(f"docs/models/{color}", color)


def test_side_files_of_every_option_are_named_as_a_browser_will_ask(published, viewer, models):
    assert set(published(viewer).copied) == {
        *("models/red.obj", "models/red.mtl", "models/maps/RED.PNG"),
        *("models/blue.obj", "models/blue.mtl", "models/maps/BLUE.PNG"),
    }


def test_more_files_can_be_listed(published, models):
    copied = published(STILL, files="models/green.*, models/maps/g*").copied
    assert set(copied) == {"models/green.obj", "models/green.mtl", "models/maps/green.png"}


def test_the_poster_has_the_starting_values(published, viewer, models):
    assert poster_centre(published(viewer)) == (255, 0, 0)
    assert poster_centre(published(viewer, values='{"Which": "blue"}')) == (0, 0, 255)


def test_a_changed_side_file_redraws_the_poster(published, project, viewer, models):
    assert poster_centre(published(viewer)) == (255, 0, 0)
    project.write_model("docs/models/red", "yellow")
    os.utime(project / "docs/models/maps/red.png", (0, 0))
    assert poster_centre(published(viewer)) == (255, 255, 0)


def test_a_bare_picture_reserves_no_room_for_controls(published):
    assert published(STILL).layout == {"width": "8", "height": "6", "hide-controls": ""}
    assert published(STILL, editable="").layout == {"width": "8", "height": "6"}
    assert published(lesson="point").layout == {"width": "320", "height": "240"}


def test_a_sketch_outside_the_root_brings_its_own_files(published, project, viewer):
    project.write("code/view.py", viewer)
    project.write_model("code/models/red", "red")
    project.write_model("code/models/blue", "blue")
    figure = published(src="../code/view.py")
    folder = figure.links["src"].removesuffix("view.py")
    assert ".." not in folder and f"{folder}models/red.obj" in figure.copied


def test_no_other_file_from_outside_is_published(published, project):
    project.write_model("private/box", "red")
    with pytest.raises(RasterlabError, match=r"page\.md:10: the figure needs .*box\.obj; move"):
        published(STILL + "rl.load('../private/box.obj')")
    with pytest.raises(RasterlabError, match="use a relative path"):
        published(STILL + f"rl.load({str(project / 'private/box.obj')!r})")


def test_a_figure_that_saves_leaves_the_authors_folder_alone(published, project):
    published(STILL + "canvas.save('first.png')")
    assert list(project.folder.rglob("*.png")) == []


def test_figures_that_a_build_does_not_run(published):
    assert list(published("1 / 0", no_poster="").links) == ["src"]
    remote = published(model="https://example.org/a.glb")
    assert remote.html(str) == '<raster-lab model="https://example.org/a.glb"></raster-lab>'


def test_an_authors_text_stays_text(published):
    alt, tags = '"><script>alert(1)</script> &amp;', []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["alt"]))
    parser.feed(published(STILL, alt=alt).html(str))
    assert tags == [("raster-lab", alt)]


TOGGLED = """\
import rasterlab as rl
sketch = rl.Sketch(8, 8)
more = sketch.toggle("More", False)
sketch.draw(lambda canvas, time: more.value and missing)
"""


@pytest.mark.parametrize(
    ("code", "options", "message"),
    [
        (STILL + "1 / 0", {}, "page.md:13: ZeroDivisionError"),
        ("\n\n  def (:", {}, "page.md:13: SyntaxError"),
        (STILL + "rl.load('gone.obj')", {}, "page.md:13: gone.obj"),
        (STILL + "input()", {}, "page.md:13: EOFError"),
        ("import os\nos._exit(3)", {}, "page.md:10: the figure ended Python (status 3)"),
        (TOGGLED, {}, "page.md:14: NameError: name 'missing' is not defined (with More set to"),
        ("x = 1", {}, "page.md:10: there is no sketch"),
        ("", {"src": "bad.py"}, "bad.py:3: KeyError: 'k' (the figure at docs/page.md:10)"),
        ("", {"src": "gone.py"}, "page.md:10: gone.py: file not found"),
        ("", {"model": "bad.py"}, "page.md:10: bad.py"),
        ("", {"lesson": "cub"}, "page.md:10: there is no lesson called 'cub'"),
        ("", {"lesson": "cube", "values": '{"Z": 1}'}, "page.md:10: the sketch has no control"),
        ("", {"lesson": "cube", "values": "[1]"}, "page.md:10: values must be a JSON object"),
        ("", {"lesson": "cube", "edit": ""}, "page.md:10: unknown option 'edit'"),
        ("", {"lesson": "cube", "editable": "false"}, "page.md:10: editable takes no value"),
        (STILL, {"files": "*.obj"}, "page.md:10: files: nothing beside the page"),
        (STILL, {"lesson": "cube"}, "page.md:10: a figure needs exactly one"),
        ("", {}, "page.md:10: a figure needs exactly one"),
    ],
)
def test_a_broken_figure_is_named_by_file_and_line(published, project, code, options, message):
    project.write("docs/bad.py", STILL + "{}['k']")
    with pytest.raises(RasterlabError) as raised:
        published(code, **options)
    assert str(raised.value).replace(os.sep, "/").startswith(f"docs/{message}")


@pytest.mark.parametrize("loop", ["while True: pass", "sum(itertools.repeat(0))"])
def test_an_endless_figure_is_stopped_at_its_line(project, monkeypatch, loop):
    monkeypatch.setenv("RASTERLAB_TIMEOUT", "1")
    [result] = draw_posters([Job(f"import itertools\n{loop}", project.folder)])
    assert result.line == 2 and "endless loop" in result.message


def test_a_thread_left_running_does_not_hold_up_the_build(project):
    code = STILL + "import threading\nthreading.Thread(target=threading.Event().wait).start()"
    assert draw_posters([Job(code, project.folder)])[0].width == 8


def test_figures_after_a_crash_are_still_drawn(project):
    jobs = [Job(code, project.folder) for code in (STILL, "import os\nos.abort()", STILL)]
    first, crash, last = draw_posters(jobs)
    assert isinstance(crash, Failure) and crash.line == 2
    assert first == last and (last.width, last.height) == (8, 6)
