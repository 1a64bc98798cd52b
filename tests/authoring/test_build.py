"""`rasterlab build`, and what it builds in a real browser."""

import re
import textwrap

import pytest

from rasterlab import lessons
from rasterlab.testing import Figure

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]


def write_figure(project, folder, viewer):
    project.write(f"{folder}/view.py", viewer)
    project.write_model(f"{folder}/models/red", "red")
    project.write_model(f"{folder}/models/blue", "blue")


def test_the_course_is_self_contained(project, visit, page):
    project.succeed("rasterlab", "build", "site")
    for name in lessons.NAMES:
        assert project.picture(f"site/static/posters/{name}.png")[..., :3].any()
    visit(project / "site", "index.html?lesson=point")
    assert Figure(page, "raster-lab[lesson=point]").render()[120, 160].tolist() == RED


def test_building_among_an_authors_files(project, viewer):
    front = """
        <raster-lab src="view.py" poster="pictures/view.png"></raster-lab>
        <raster-lab lesson="cube" poster="photo.png"></raster-lab>
    """
    write_figure(project, "site", viewer)
    project.write("site/index.html", front)
    project.write("site/photo.png", b"mine")
    project.write("site/static/logo.svg", b"mine")
    mine = {path: path.read_bytes() for path in (project / "site").rglob("*") if path.is_file()}
    assert "index.html is yours" in project.succeed("rasterlab", "build", "site").stderr
    assert project.picture("site/pictures/view.png")[15, 20].tolist() == RED
    assert {path: path.read_bytes() for path in mine} == mine

    project.write_model("site/models/red", "blue")
    project.write("site/embed.html", b"edited")
    assert "kept your edited" in project.succeed("rasterlab", "build", "site").stderr
    assert project.picture("site/pictures/view.png")[15, 20].tolist() == BLUE
    assert (project / "site/embed.html").read_bytes() == b"edited"


@pytest.fixture(scope="module")
def book(module_project, viewer):
    inline = textwrap.indent(viewer.replace("</script>", ""), "    ")
    chapter = f"""<!doctype html><meta charset="windows-1252"><title>Caf\xe9</title>
        <script type="module" src="../static/rasterlab.js"></script>
        <!-- <raster-lab src="commented-out.py"></raster-lab> -->
        <raster-lab id="file" src="view.py?v=2" values='{{"Which": "blue"}}'></raster-lab>
        <RASTER-LAB id="inline"><script type="text/python">\n{inline}  </script></RASTER-LAB>
        <raster-lab id="model" model="models/red.obj" width="1" height="1"></raster-lab>
        <raster-lab id="lesson" lesson="point"></raster-lab>"""
    module_project.write("pages/one/index.html", chapter.replace("\n", "\r\n").encode("cp1252"))
    module_project.write("pages/.env", "SECRET=1")
    write_figure(module_project, "pages/one", viewer)
    module_project.succeed("rasterlab", "build", "site", "--from", "pages")
    return module_project


def test_pages_gain_posters_and_sizes_and_nothing_else(book):
    source, built = ((book / f"{each}/one/index.html").read_bytes() for each in ("pages", "site"))
    added = rb'( width="(40|320)" height="\d+")? poster="\.\./(rasterlab-posters/\w+\.png)"'
    assert re.sub(added, b"", built) == source
    posters = [book.picture(f"site/{match[2].decode()}") for match in re.findall(added, built)]
    assert [poster.shape[:2] for poster in posters] == [(30, 40), (30, 40), (480, 640), (240, 320)]
    assert [poster[15, 20].tolist() for poster in posters[:2]] == [BLUE, RED]
    assert not (book / "site/.env").exists() and not (book / "site/index.html").exists()


def test_built_pages_come_alive(book, visit, page):
    visit(book / "site", "one/")
    assert Figure(page, "#file").render()[15, 20].tolist() == BLUE
    assert Figure(page, "#inline").render()[15, 20].tolist() == RED
    assert Figure(page, "#model").render(values={"Shading": "unlit"})[240, 320].tolist() == RED
    assert Figure(page, "#lesson").render()[120, 160].tolist() == RED


def test_a_broken_figure_builds_nothing(project):
    chapter = """
        <h1>One</h1>
        <raster-lab>
          <script type="text/python">
            import rasterlab as rl
            rl.Sketch(wide, 240)
          </script>
        </raster-lab>
    """
    project.write("pages/one.html", chapter)
    result = project.run("rasterlab", "build", "site", "--from", "pages")
    assert result.returncode == 1
    assert result.stderr.endswith("one.html:5: NameError: name 'wide' is not defined\n")
    assert not (project / "site").exists()
