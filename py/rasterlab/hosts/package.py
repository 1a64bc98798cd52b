"""Rasterlab itself as one download for the browser's Python: a compressed, marshalled dict."""

import marshal
import zlib
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the site inside the package; in a checkout it is the repository's top folder.
SITE_ROOT = PACKAGE if (PACKAGE / "pyscript.toml").exists() else PACKAGE.parents[1]
BYTECODE = SITE_ROOT / "static" / "runtime" / "bytecode.zip"
MARSHAL_VERSION = 2  # every Python reads it, and the same files always give the same bytes
# Shown to readers as text, or not needed to start: source is a third of the size of bytecode.
KEPT_AS_SOURCE = ("lessons/", "classic/", "exercises/", "stepping/", "inspection/", "testing")


def package_pack() -> bytes:
    """The pack, made afresh whenever a file has changed."""
    sources = [path for path in PACKAGE.rglob("*.py") if _runs_in_browser(path)]
    members = {path.relative_to(PACKAGE).as_posix(): path for path in sources}
    for path in (SITE_ROOT / "static" / "models").glob("*.*"):
        members[path.relative_to(SITE_ROOT).as_posix()] = path
    changed = tuple(path.stat().st_mtime_ns for path in [*members.values(), BYTECODE])
    return _pack(tuple(sorted(members.items())), changed)


def _runs_in_browser(path: Path) -> bool:
    top, *rest = path.relative_to(PACKAGE).parts
    return top != "static" and (top != "hosts" or rest[0].startswith(("browser", "__init__")))


@lru_cache(maxsize=1)
def _pack(members: tuple[tuple[str, Path], ...], changed: object) -> bytes:
    files = {}
    with ZipFile(BYTECODE) as compiled:
        precompiled = set(compiled.namelist())
        for member, path in members:
            name, data = f"rasterlab/{member}", path.read_bytes()
            # Bytecode saves the browser compiling a module, unless the module was edited since.
            is_fresh = f"{name}c" in precompiled and compiled.read(name) == data
            if is_fresh and not member.startswith(KEPT_AS_SOURCE):
                name, data = f"{name}c", compiled.read(f"{name}c")
            files[name] = data
    return zlib.compress(marshal.dumps(files, MARSHAL_VERSION))
