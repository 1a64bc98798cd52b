"""The site as a table of files: `serve` answers from it, and `build` writes it out."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from rasterlab.errors import RasterlabError
from rasterlab.hosts.lesson_posters import lesson_posters
from rasterlab.hosts.package import SITE_ROOT, package_pack

Files = dict[str, Callable[[], bytes]]
"""URL path, without a leading slash -> a function that gives the file's contents."""

STATIC = SITE_ROOT / "static"
COURSE_ONLY = ("index.html", "static/site/")


def folder_files(folder: Path, prefix: str = "") -> Files:
    """The files under a folder, apart from hidden ones and links that lead out of it."""
    files: Files = {}
    folder = folder.resolve()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        hidden = any(part.startswith((".", "__pycache__")) for part in name.split("/"))
        escapes = path.is_symlink() and not path.resolve().is_relative_to(folder)
        if path.is_file() and not hidden and not escapes:
            files[prefix + name] = path.read_bytes
    return files


def runtime_files() -> Files:
    """All that a site needs to show <raster-lab> figures."""
    return {name: read for name, read in _own_files().items() if not name.startswith(COURSE_ONLY)}


def site_files() -> Files:
    """The whole site: the runtime, the course and its posters."""
    return _own_files() | lesson_posters()


def _own_files() -> Files:
    files: Files = {page.name: page.read_bytes for page in SITE_ROOT.glob("*.html")}
    for path in STATIC.iterdir():
        if path.is_dir() and path.name != "runtime":
            files |= folder_files(path, f"static/{path.name}/")
        elif path.suffix in (".js", ".css", ".py", ".svg"):
            files[f"static/{path.name}"] = path.read_bytes
    return files | _versioned_files()


def _versioned_files() -> Files:
    """The runtime and Rasterlab's own code, and the pyscript.toml that names their versions."""
    current = STATIC / "runtime" / "current.txt"
    if not current.exists():
        raise RasterlabError(
            f"The browser's runtime is not built: in {SITE_ROOT}, run `make setup`"
            " or `python -m tools.runtime`."
        )
    runtime = current.read_text(encoding="utf-8")
    archive = package_pack()
    package = f"rasterlab-{hashlib.sha256(archive).hexdigest()[:10]}"
    config = (SITE_ROOT / "pyscript.toml").read_text(encoding="utf-8")
    config = config.replace("/RUNTIME/", f"/{runtime}/").replace("/PACKAGE.", f"/{package}.")
    return folder_files(current.parent / runtime, f"static/runtime/{runtime}/") | {
        f"static/runtime/{package}.pack": lambda: archive,
        "pyscript.toml": config.encode,
    }
