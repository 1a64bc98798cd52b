"""The directive under the real Sphinx, in reStructuredText and in MyST Markdown."""

import os
import re
import textwrap

import pytest

from rasterlab.testing import Figure

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
CONFIG = 'project = "Book"\nextensions = ["rasterlab.sphinx", "myst_parser"]\n'


@pytest.fixture
def book(project, viewer):
    project.write("docs/conf.py", CONFIG)
    project.write("docs/index.rst", "Book\n====\n\n.. toctree::\n\n   part/one\n   part/two\n")
    inline = textwrap.indent(viewer, "   ")
    project.write("docs/part/one.rst", f"One\n===\n\n.. rasterlab::\n   :id: one\n\n{inline}")
    options = ':src: view.py\n:id: two\n:editable:\n:values: \'{"Which": "blue"}\''
    project.write("docs/part/two.md", f"# Two\n\n```{{rasterlab}}\n{options}\n```\n")
    project.write("docs/part/view.py", viewer)
    project.write_model("docs/part/models/red", "red")
    project.write_model("docs/part/models/blue", "blue")
    return project


@pytest.mark.parametrize(
    ("builder", "one", "two"),
    [
        ("html", "part/one.html", "part/two.html"),
        ("dirhtml", "part/one/", "part/two/"),
        ("singlehtml", "", ""),
    ],
)
def test_figures_come_alive(book, visit, page, builder, one, two):
    book.succeed("sphinx", "-W", "-j2", "-b", builder, "docs", "site")
    url = visit(book / "site", one)
    assert Figure(page, "#one:is(raster-lab)").render()[15, 20].tolist() == RED
    if two != one:
        page.goto(url + two)
    assert Figure(page, "#two:is(raster-lab)").render()[15, 20].tolist() == BLUE


def test_a_changed_side_file_is_noticed_by_the_next_build(book):
    def poster_centre():
        book.succeed("sphinx", "docs", "site")
        [url] = re.findall('poster="(.*?)"', (book / "site/part/one.html").read_text())
        return book.picture(f"site/part/{url}")[15, 20].tolist()

    assert poster_centre() == RED
    book.write_model("docs/part/models/red", "blue")
    os.utime(book / "docs/part/models/maps/red.png", (2**32, 2**32))
    assert poster_centre() == BLUE
    assert book.picture("site/_rasterlab/part/models/maps/RED.PNG")[0, 0].tolist() == BLUE


def test_a_printed_book_gets_the_posters(book):
    book.succeed("sphinx", "-W", "-b", "latex", "docs", "out")
    names = re.findall(r"sphinxincludegraphics{{(\w+)}\.png}", (book / "out/book.tex").read_text())
    assert [book.picture(f"out/{name}.png")[15, 20].tolist() for name in names] == [RED, BLUE]


BROKEN = {
    "index.rst:8: NameError": "A\n=\n\n.. rasterlab::\n   :alt: a\n\n   x = 1\n   oops\n",
    "index.rst:7: NameError": "A\n=\n\n.. note::\n\n   .. rasterlab::\n      oops\n",
    "index.md:7: NameError": "# A\n\n```{rasterlab}\n:alt: a\n\nx = 1\noops\n```\n",
    "index.md:6: NameError": "```{rasterlab}\n:alt: a\n:id: b\n\nx = 1\noops\n```\n",
    "index.rst:3: the figure was still running": ".. rasterlab::\n\n   while True: pass\n",
    "index.rst:1: unknown option": ".. rasterlab::\n   :lessn: cube\n",
}


@pytest.mark.parametrize(("message", "text"), BROKEN.items(), ids=BROKEN)
def test_a_broken_figure_fails_every_build(project, message, text):
    project.write("docs/conf.py", CONFIG)
    project.write(f"docs/{message.partition(':')[0]}", text)
    for _ in range(2):
        result = project.run("sphinx", "docs", "site", RASTERLAB_TIMEOUT="1")
        assert result.returncode != 0
        assert message in result.stderr and "Traceback" not in result.stderr


def test_typing_in_the_editor_sets_off_no_shortcut_of_the_theme(book, visit, page):
    book.succeed("sphinx", "docs", "site")
    visit(book / "site", "part/two.html")
    Figure(page, "raster-lab")
    page.get_by_role("button", name="Edit").click()
    page.locator(".cm-content").click()
    page.keyboard.press("Control+Home")
    page.keyboard.type("half = 1 / 2")
    assert page.locator(".cm-line").first.inner_text().startswith("half = 1 / 2")
