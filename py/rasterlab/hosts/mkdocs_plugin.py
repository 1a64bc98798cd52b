"""The MkDocs plug-in: a fenced block marked `rasterlab` becomes a live figure."""

import logging
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.base import Config
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from rasterlab.errors import RasterlabError
from rasterlab.hosts.publish import Block, FigureError, publish
from rasterlab.hosts.site import runtime_files

RUNTIME = "assets/rasterlab"
SCRIPT = f"{RUNTIME}/static/rasterlab.js"

# All fences, comments and code spans are matched, so that one of our blocks inside them is not.
FENCE = re.compile(
    r"""
    ^(?P<margin>[ \t>]*)(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})[ ]*(?P<info>[^\n]*)\n
    (?P<code>(?:[^\n]*\n)*?)
    (?:[ \t>]*(?P<closing>(?P=fence))[ \t]*$|[^\n]*\Z)
    |<!--(?s:.*?)-->|(?P<ticks>`+)[^\n]+?(?P=ticks)
    """,
    re.MULTILINE | re.VERBOSE,
)

log = logging.getLogger("mkdocs.plugins.rasterlab")


def find_blocks(markdown: str, page: Path, first_line: int) -> Iterator[tuple[slice, Block]]:
    """Each of our fenced blocks, with the stretch of `markdown` that it takes up."""
    for match in FENCE.finditer(markdown):
        language, _, rest = (match["info"] or "").strip().partition(" ")
        if language not in ("rasterlab", "raster-lab"):
            continue
        line = first_line + markdown.count("\n", 0, match.start())
        if not match["closing"]:
            raise FigureError(page, line, f"this block has no closing {match['fence']}")
        try:
            options = dict(word.partition("=")[::2] for word in shlex.split(rest))
        except ValueError as error:
            raise FigureError(page, line, f"cannot read the options: {error}") from None
        margin = f"^[ \t>]{{0,{len(match['margin'])}}}"
        code = re.sub(margin, "", match["code"], flags=re.MULTILINE)
        yield slice(match.start("fence"), match.end()), Block(page, line, options, code, line + 1)


class Settings(Config):  # type: ignore[no-untyped-call]
    """There are none, and MkDocs reports any that an author gives."""


class RasterlabPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        # On every page, since instant navigation keeps the scripts of the first one opened.
        script = ExtraScriptValue(SCRIPT)
        script.type = "module"
        config.extra_javascript.append(script)

    @event_priority(100)  # Before other plug-ins move lines, or take Python for their templates.
    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        """Leave a plain word in each figure's place, which Markdown will not touch."""
        path = Path(config.docs_dir, page.file.src_uri)
        front_matter = page.file.content_string.count("\n") - markdown.count("\n")
        self.elements: dict[str, str] = {}
        pieces, done = [], 0
        try:
            for stretch, block in find_blocks(markdown, path, 1 + front_matter):
                word = f"rasterlabfigure{block.line}goeshere"
                self.elements[word] = _element(block, page, config, files)
                margin = markdown[: stretch.start].rpartition("\n")[2]
                pieces += [markdown[done : stretch.start], f"\n{margin}{word}\n{margin}"]
                done = stretch.stop
        except RasterlabError as error:
            raise PluginError(str(error)) from None
        return "".join(pieces) + markdown[done:]

    @event_priority(100)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        for word, element in self.elements.items():
            html = html.replace(f"<p>{word}</p>", word).replace(word, element)
        return html

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Define the element before a page with figures is first painted, so that nothing moves."""
        if "<raster-lab" not in output:
            return output
        url = get_relative_url(SCRIPT, page.url)
        script = f'<script type="module" src="{url}" blocking="render"></script>'
        return output.replace("</head>", f"{script}</head>", 1)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        # Not as MkDocs files: it would make pages of the licences, and minifiers would meddle.
        try:
            for name, read in runtime_files().items():
                write_file(read(), str(Path(config.site_dir, RUNTIME, name)))
        except RasterlabError as error:
            raise PluginError(str(error)) from None


def _element(block: Block, page: Page, config: MkDocsConfig, files: Files) -> str:
    published = publish(block, Path(config.docs_dir))
    for warning in published.warnings:
        log.warning(warning)
    for name, content in (published.generated | published.copied).items():
        _add(files, config, name, content)
    return published.html(lambda name: get_relative_url(quote(name), page.url))


def _add(files: Files, config: MkDocsConfig, name: str, content: bytes | Path) -> None:
    file = files.get_file_from_path(name)
    if file is None:
        if isinstance(content, Path):
            file = File.generated(config, name, abs_src_path=str(content))
        else:
            file = File.generated(config, name, content=content)
        files.append(file)
    # Side files ship even when `exclude_docs` covers them, but only with a page that ships.
    file.inclusion = InclusionLevel.INCLUDED
