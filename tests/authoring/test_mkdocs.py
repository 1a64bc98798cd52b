"""The plug-in under the real MkDocs, and the example tutorial under Material."""

import re
import subprocess
import textwrap
from pathlib import Path

import pytest

from rasterlab.errors import RasterlabError
from rasterlab.hosts.mkdocs_plugin import find_blocks
from rasterlab.testing import Figure, assert_same_picture

EXAMPLE = Path(__file__).parents[2] / "examples/planet"
RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
CONFIG = "site_name: Book\nplugins: [rasterlab]\n"


def found(markdown):
    blocks = find_blocks(markdown, Path("page.md"), 1)
    return [(block.line, block.options, block.code) for _, block in blocks]


def test_blocks_are_found_in_lists_and_quotes():
    markdown = '- a\n\n    ```rasterlab alt="It\'s a=b" editable\n    if a:\n\n        b\n    ```\n'
    assert found(markdown) == [(3, {"alt": "It's a=b", "editable": ""}, "if a:\n\n    b\n")]
    assert found("> ~~~ raster-lab\n> a > b\n> ~~~") == [(1, {}, "a > b\n")]


@pytest.mark.parametrize(
    "markdown",
    [
        "````markdown\n```rasterlab\na\n```\n````\n",
        "~~~\n```rasterlab\na\n```\n~~~\n",
        "<!--\n```rasterlab\na\n```\n-->\n",
        "```rasterlab``` and `<!--` are inline code\n",
        "```python\nrasterlab\n```\n",
    ],
)
def test_examples_and_comments_are_left_alone(markdown):
    line = markdown.count("\n") + 1
    assert found(markdown + "```rasterlab\nb\n```\n-->") == [(line, {}, "b\n")]


@pytest.mark.parametrize("markdown", ["\n```rasterlab\na\n", '\n```rasterlab alt="a\n```'])
def test_a_malformed_block_is_refused(markdown):
    with pytest.raises(RasterlabError, match=r"page\.md:2: "):
        found(markdown)


@pytest.mark.parametrize("directory_urls", [True, False])
def test_figures_find_their_files(project, viewer, visit, page, directory_urls):
    options = f"use_directory_urls: {directory_urls}\nmarkdown_extensions: [admonition]\n"
    theme = "theme: {name: mkdocs, highlightjs: false}\n"
    project.write("mkdocs.yml", CONFIG + options + theme + "exclude_docs: '*.mtl'")
    inline = textwrap.indent(f"Before\n```rasterlab id=inline\n{viewer}```\nAfter\n", "    ")
    model = '```rasterlab id=model model="models/blue.obj"\n```\n'
    project.write("docs/part one/chapter.md", f"# One\n\n!!! note\n{inline}\n{model}")
    project.write_model("docs/part one/models/red", "red")
    project.write_model("docs/part one/models/blue", "blue")
    project.succeed("mkdocs", "build", "--strict")

    visit(project / "site", "part one/chapter" + ("/" if directory_urls else ".html"))
    assert page.locator(".admonition > p").all_inner_texts()[1:] == ["Before", "After"]
    figure = Figure(page, ".admonition > #inline")
    assert figure.render()[15, 20].tolist() == RED
    assert figure.render(values={"Which": "blue"})[15, 20].tolist() == BLUE
    assert Figure(page, "#model").render(values={"Shading": "unlit"})[240, 320].tolist() == BLUE


@pytest.mark.parametrize(
    ("code", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("while True: pass", "the figure was still")],
)
def test_a_broken_figure_fails_the_build(project, code, cause):
    project.write("mkdocs.yml", CONFIG)
    project.write("docs/index.md", f"---\ntitle: A\n---\n\n# A\n\n```rasterlab\nx = 1\n{code}\n```")
    result = project.run("mkdocs", "build", RASTERLAB_TIMEOUT="1")
    assert result.returncode != 0
    assert f"index.md:9: {cause}" in result.stderr and "Traceback" not in result.stderr


def test_the_example_keeps_one_python_through_instant_navigation(project, serve_site, page):
    (project / "site").mkdir()
    url = serve_site(folder=project / "site", prefix="/planet/", site=False)
    arguments = "--strict", "-f", EXAMPLE / "mkdocs.yml", "-d", project / "site"
    project.succeed("mkdocs", "build", *arguments, SITE_URL=url)

    def check_figures(count):
        assert page.locator("raster-lab").count() == count
        for element in page.locator("raster-lab").all():
            poster = re.search("rasterlab-posters/.*", element.get_attribute("poster"))[0]
            expected = project.picture(f"site/{poster}")
            assert_same_picture(Figure(page, element).render(), expected, tolerance=2)

    def follow(link, heading):
        page.get_by_role("link", name=link).click()
        page.get_by_role("heading", name=heading).wait_for()

    errors, workers = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("worker", lambda worker: workers.append(worker.url))
    with page.expect_response("**/sitemap.xml"):
        page.goto(url)
    check_figures(2)
    page.evaluate("window.neverReloaded = true")
    started = list(workers)
    follow("next one", "Land and sea")
    check_figures(1)
    follow("last page", "Day and night")
    check_figures(2)
    assert page.evaluate("window.neverReloaded")
    assert started and workers == started and errors == []


def test_the_manual_leads_from_an_empty_folder_to_a_pages_branch(project):
    manual = (EXAMPLE.parents[1] / "docs/publishing.md").read_text(encoding="utf-8")
    project.write("mkdocs.yml", re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    project.write("docs/index.md", re.search(r"````markdown\n(.*?)````", manual, re.DOTALL)[1])

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=project.folder, text=True)

    git("init", "-q")
    git("init", "-q", "--bare", "remote.git")
    git("remote", "add", "origin", "remote.git")
    git("config", "user.name", "Author")
    git("config", "user.email", "author@example.org")
    project.succeed("mkdocs", "gh-deploy", "--strict")
    pushed = git("-C", "remote.git", "ls-tree", "-r", "--name-only", "gh-pages").split()
    built = re.findall(
        r'<raster-lab.* src="(.*?)" poster="(.*?)"', (project / "site/index.html").read_text()
    )
    assert {".nojekyll", "assets/rasterlab/pyscript.toml", *built[0]} <= set(pushed)
