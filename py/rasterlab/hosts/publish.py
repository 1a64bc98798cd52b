"""From a figure in an author's page to an element and the files that it needs.

`rasterlab build`, the MkDocs plug-in and the Sphinx directive differ only in how they find
figures and where they put files. The rest is here.
"""

import hashlib
import html
import json
import os
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from rasterlab.errors import RasterlabError
from rasterlab.hosts.posters import Failure, Job, Poster, draw_posters
from rasterlab.hosts.sources import LESSON_FOLDER, lesson_source, read_text, tidy
from rasterlab.sketch import model_source

SOURCES = ("lesson", "src", "model")
FLAGS = ("editable", "paused", "grow", "no-poster")
OPTIONS = (*SOURCES, *FLAGS, "alt", "values", "hide-controls", "loading", "files", "id", "class")
BUILD_ONLY = ("files", "no-poster")


class FigureError(RasterlabError):
    """A broken figure, as `file:line: cause`."""

    def __init__(self, file: Path, line: int, cause: str) -> None:
        super().__init__(f"{place(file, line)}: {cause}")


def place(file: Path, line: int) -> str:
    """`file:line`, as editors and terminals link it."""
    here = Path.cwd()
    return f"{file.relative_to(here) if file.is_relative_to(here) else file}:{line}"


@dataclass(frozen=True)
class Block:
    """A figure as its author wrote it."""

    page: Path
    line: int
    options: Mapping[str, str]  # a flag has the value ""
    code: str = ""
    code_line: int = 0  # the line of the page on which `code` starts

    def error(self, cause: str) -> FigureError:
        return FigureError(self.page, self.line, cause)


@dataclass
class Published:
    """An element and its files. Their names are relative to the root of the author's folder."""

    attributes: dict[str, str]
    layout: dict[str, str] = field(default_factory=dict)  # attributes that reserve its space
    links: dict[str, str] = field(default_factory=dict)  # attributes that name one of the files
    generated: dict[str, bytes] = field(default_factory=dict)
    copied: dict[str, Path] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def files(self) -> dict[str, bytes]:
        return self.generated | {name: file.read_bytes() for name, file in self.copied.items()}

    def html(self, url_of: Callable[[str], str]) -> str:
        links = {attribute: url_of(name) for attribute, name in self.links.items()}
        return f"<raster-lab{attribute_text(self.layout | self.attributes | links)}></raster-lab>"


def attribute_text(attributes: Mapping[str, str]) -> str:
    return "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())


def publish(block: Block, root: Path) -> Published:
    """Run the figure, draw its poster and find its side files, all of which lie under `root`."""
    _check_options(block)
    kept = {name: value for name, value in block.options.items() if name not in BUILD_ONLY}
    published = Published(kept)
    name_of = _namer(block, root)
    for option in ("src", "model"):
        if path := _local_file(block, option):
            published.links[option] = name_of(path)
            published.copied[name_of(path)] = path
    if block.code.strip():
        # As a file beside its page, the code finds side files wherever the page's URL ends up,
        # and themes that re-run a page's <script> elements cannot take it for JavaScript.
        code = textwrap.dedent(block.code).encode()
        name = name_of(block.page.parent / f"figure-{_fingerprint(code)}.py")
        published.links["src"] = name
        published.attributes["data-inline"] = _fingerprint(code)  # for readers' saved edits
        published.generated[name] = code
    published.copied |= {name_of(path): path for path in _listed_files(block)}
    if poster := _poster(block):
        name = f"rasterlab-posters/{_fingerprint(poster.png)}.png"
        published.links["poster"] = name
        published.generated[name] = poster.png
        published.layout = _layout(poster, editable="editable" in block.options)
        published.warnings = [f"{place(block.page, block.line)}: {w}" for w in poster.warnings]
        if "lesson" not in block.options:
            published.copied |= {name_of(asked): file for asked, file in poster.used.items()}
    return published


def _check_options(block: Block) -> None:
    for name, value in block.options.items():
        if name not in OPTIONS:
            raise block.error(f"unknown option {name!r}; there are {', '.join(OPTIONS)}")
        if name in FLAGS and value:
            raise block.error(f"{name} takes no value: write it alone, or leave it out")
        if name in SOURCES and not value:
            raise block.error(f"{name} needs a value")
    if sum(name in block.options for name in SOURCES) + bool(block.code.strip()) != 1:
        raise block.error("a figure needs exactly one of lesson, src, model and its own code")
    if block.options.get("loading", "lazy") not in ("lazy", "eager"):
        raise block.error("loading must be lazy or eager")


def _local_file(block: Block, option: str) -> Path | None:
    if option not in block.options or is_url(block.options[option]):
        return None
    path = tidy(block.page.parent / block.options[option])
    if not path.is_file():
        raise block.error(f"{block.options[option]}: file not found (paths start at the page)")
    return path


def is_url(text: str) -> bool:
    return bool(urlsplit(text).netloc)


def _namer(block: Block, root: Path) -> Callable[[Path], str]:
    """Name files in the site as they are named under `root`, so relative paths keep working.

    Only what lies under `root` is published, or beside a sketch or model that the page names.
    """
    prefix, main = "", _local_file(block, "src") or _local_file(block, "model")
    if main and not main.is_relative_to(root):
        prefix = f"rasterlab-files/{_fingerprint(os.path.relpath(main.parent, root).encode())}/"
        root = main.parent

    def name_of(path: Path) -> str:
        if not path.is_relative_to(root):
            raise block.error(f"the figure needs {path}; move it into {root} to publish it")
        return prefix + path.relative_to(root).as_posix()

    return name_of


def _listed_files(block: Block) -> list[Path]:
    listed: list[Path] = []
    for pattern in filter(None, map(str.strip, block.options.get("files", "").split(","))):
        matches = [] if Path(pattern).anchor else sorted(block.page.parent.glob(pattern))
        if not any(path.is_file() for path in matches):
            raise block.error(f"files: nothing beside the page matches {pattern!r}")
        listed += (tidy(path) for path in matches if path.is_file())
    return listed


def _values(block: Block) -> tuple[tuple[str, str], ...]:
    try:
        return tuple(json.loads(block.options.get("values", "{}")).items())
    except (ValueError, AttributeError):
        raise block.error('values must be a JSON object, such as {"Rotate Y": 90}') from None


def _poster(block: Block) -> Poster | None:
    values, folder = _values(block), block.page.parent
    sketch, model = _local_file(block, "src"), _local_file(block, "model")
    try:
        if "lesson" in block.options:
            job = Job(lesson_source(block.options["lesson"]), LESSON_FOLDER, values)
        elif sketch:
            job = Job(read_text(sketch), sketch.parent, values, try_options=True)
        elif model:
            job = Job(model_source(model.name), model.parent, values)
        elif block.code.strip():
            job = Job(textwrap.dedent(block.code), folder, values, try_options=True)
        else:
            return None  # It lives at another address, and a build fetches nothing.
    except RasterlabError as error:
        raise block.error(str(error)) from None
    if "no-poster" in block.options:
        return None
    result = _draw_once(job)
    if isinstance(result, Poster):
        return result
    if result.line and sketch:
        used_at = place(block.page, block.line)
        raise FigureError(sketch, result.line, f"{result.message} (the figure at {used_at})")
    if result.line and block.code.strip():
        raise FigureError(block.page, block.code_line + result.line - 1, result.message)
    raise block.error(result.message)


_drawn: dict[str, tuple[Poster, list[int | None]]] = {}


def _draw_once(job: Job) -> Poster | Failure:
    """`mkdocs serve` rebuilds every page on every save; redraw only the figures that changed."""

    def stamps(poster: Poster) -> list[int | None]:
        return [file.stat().st_mtime_ns if file.exists() else None for file in poster.used.values()]

    if (known := _drawn.get(repr(job))) and stamps(known[0]) == known[1]:
        return known[0]
    [result] = draw_posters([job])
    if isinstance(result, Poster) and not result.warnings:  # A missing file may yet turn up.
        _drawn[repr(job)] = result, stamps(result)
    return result


def _layout(poster: Poster, editable: bool) -> dict[str, str]:
    """The attributes with which the element takes its final shape before Python starts."""
    size = {"width": str(poster.width), "height": str(poster.height)}
    # A reader who edits may add controls, and then needs somewhere to see them.
    return size | {"hide-controls": ""} if poster.bare and not editable else size


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
