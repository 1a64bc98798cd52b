"""The manual is true: its examples run and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
COMMAND = re.compile(r"^(?:\$ )?(?:\S*/)?rasterlab ((?:render|lessons)\b.*)", re.MULTILINE)
PLACEHOLDER = re.compile(r"\b(LESSON|MODEL|SKETCH|OUT)\b")
SAVED_AS = re.compile(r"# ([\w-]+\.py)\n")


def tokens(page):
    for token in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or ()


def blocks(page, *languages):
    return [each for each in tokens(page) if each.type == "fence" and each.info in languages]


def commands(page):
    text = "".join(block.content for block in blocks(page, "sh", "bash", "console"))
    lines = COMMAND.findall(text.replace("\\\n", " "))
    return [shlex.split(line, comments=True) for line in lines if not PLACEHOLDER.search(line)]


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def python(*arguments, folder):
    result = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, f"{shlex.join(arguments)}\n{result.stderr}"
    return result.stdout


@pytest.fixture
def folder(tmp_path):
    """Where examples run: the sample model lies in it, and also at its path in a checkout."""
    shutil.copytree(ROOT / "static/models", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "static/models", tmp_path / "static/models")
    return tmp_path


@each_page([page for page in PAGES if blocks(page, "python")])
def test_python_examples_run(page, folder):
    """The blocks of a page make one script, with the page's own line numbers."""
    script = ""
    for block in blocks(page, "python"):
        script += "\n" * (block.map[0] + 1 - script.count("\n")) + block.content
    (folder / f"{page.name}.py").write_text(script, encoding="utf-8")
    python(f"{page.name}.py", folder=folder)


@each_page([page for page in PAGES if commands(page)])
def test_commands_run(page, folder):
    """A Python block that opens with a comment such as `# wave.py` is saved under that name.

    Any other sketch or model that a command names is the reader's own, so a sample stands in.
    """
    for block in blocks(page, "python"):
        if saved_as := SAVED_AS.match(block.content):
            (folder / saved_as[1]).write_text(block.content, encoding="utf-8")
    for arguments in commands(page):
        if arguments[0] == "lessons":
            assert "cube" in python("-m", "rasterlab", *arguments, folder=folder).split()
            continue
        subject = folder / arguments[1]
        if subject.suffix == ".py" and not subject.exists():
            subject.write_text(blocks(page, "python")[0].content, encoding="utf-8")
        elif subject.suffix and not subject.exists():
            arguments[1] = "lighthouse.obj"
        output = folder / arguments[arguments.index("-o") + 1]
        output.parent.mkdir(exist_ok=True)
        python("-m", "rasterlab", *arguments, folder=folder)
        assert output.read_bytes().startswith((b"\x89PNG", b"GIF8"))


def links(page):
    for token in tokens(page):
        if token.type in ("link_open", "image"):
            yield token.attrs.get("href") or token.attrs["src"]
        elif token.type in ("html_block", "html_inline"):
            yield from re.findall(r'\b(?:href|src)="([^"]+)"', token.content)


def anchors(page):
    """As GitHub makes them from headings."""
    titles = (b.content for a, b in pairwise(tokens(page)) if a.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page(PAGES)
def test_relative_links_lead_somewhere(page):
    broken = []
    for link in links(page):
        url = urlsplit(link)
        target = page.parent / unquote(url.path) if url.path else page
        to_heading = url.fragment and target.suffix == ".md"
        if not url.scheme and not (
            target.exists() and (not to_heading or unquote(url.fragment) in anchors(target))
        ):
            broken.append(link)
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / urlsplit(link).path for link in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/*.md")) - linked == set()
