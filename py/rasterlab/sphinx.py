"""The Sphinx extension: `extensions = ["rasterlab.sphinx"]` adds the `rasterlab` directive."""

import os
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import ClassVar
from urllib.parse import quote

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata, OptionSpec

from rasterlab.errors import RasterlabError
from rasterlab.hosts.output import replace_file
from rasterlab.hosts.publish import OPTIONS, Block, Published, publish
from rasterlab.hosts.site import runtime_files
from rasterlab.hosts.sources import tidy

RUNTIME = "rasterlab"  # inside _static
FILES = "_rasterlab"

log = logging.getLogger(__name__)


class FigureNode(nodes.General, nodes.Element):
    """Holds a `published` figure (None if it is broken), and as its child the poster for books."""


class FigureDirective(SphinxDirective):
    has_content = True
    # Take any option: Sphinx would only log a misspelt one, and succeed without the figure.
    option_spec: ClassVar[OptionSpec] = defaultdict(
        lambda: directives.unchanged, dict.fromkeys(OPTIONS, directives.unchanged)
    )

    def run(self) -> list[nodes.Node]:
        try:
            published = publish(self._block(), Path(self.env.srcdir))
        except RasterlabError as error:
            log.error(str(error))
            self.env.note_reread()
            return [FigureNode(published=None)]
        for warning in published.warnings:
            log.warning(warning, type="rasterlab")
        if published.warnings:
            self.env.note_reread()  # The file that is missing may be there next time.
        for file in published.copied.values():
            self.env.note_dependency(str(file))
        return [FigureNode("", *self._picture(published), published=published)]

    def _block(self) -> Block:
        source, line = self.get_source_info()
        page = tidy(source if os.path.isfile(source) else self.env.doc2path(self.env.docname))
        code = "\n".join(self.content).lstrip("\n")
        # reStructuredText and MyST each count `content_offset` their own way, so look instead.
        first = code.partition("\n")[0].strip()
        lines = page.read_text(encoding=self.config.source_encoding).split("\n")
        found = (n for n, text in enumerate(lines, 1) if n > line and text.strip() == first)
        return Block(page, line, self.options, code, next(found, line))

    def _picture(self, published: Published) -> list[nodes.Node]:
        if "poster" not in published.links:
            return []
        name = published.links["poster"]
        file = Path(self.env.doctreedir, name)
        _write(file, published.generated[name])
        uri = "/" + Path(os.path.relpath(file, self.env.srcdir)).as_posix()
        return [nodes.image(uri=uri, alt=self.options.get("alt", ""))]


def _runs_scripts(builder: Builder) -> bool:
    return builder.format == "html" and not getattr(builder, "embedded", False)


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    replace_file(file, data)


def add_runtime(app: Sphinx) -> None:
    if _runs_scripts(app.builder):
        for name, read in runtime_files().items():
            _write(Path(app.outdir, "_static", RUNTIME, name), read())
        app.add_js_file(f"{RUNTIME}/static/rasterlab.js", type="module", blocking="render")


def place_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    def url_of(name: str) -> str:
        return relative_uri(app.builder.get_target_uri(docname), f"{FILES}/{quote(name)}")

    for node in list(doctree.findall(FigureNode)):
        published: Published | None = node["published"]
        if published is None:
            app.statuscode = 1  # An exception would bury the message in a crash report.
        if published is None or not _runs_scripts(app.builder):
            node.replace_self(node.children)
            continue
        for name, data in published.files().items():
            _write(Path(app.outdir, FILES, name), data)
        node.replace_self(nodes.raw("", published.html(url_of), format="html"))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("rasterlab", FigureDirective)
    app.add_directive("raster-lab", FigureDirective)
    app.connect("builder-inited", add_runtime)
    app.connect("doctree-resolved", place_figures)
    return {"version": version("rasterlab"), "parallel_read_safe": True}
