"""Which format a file is in, and which of several files is the model."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection

from ..errors import RasterlabError
from ..files import printable
from . import text

_FORMAT_OF_SUFFIX = {
    ".glb": "gltf",
    ".gltf": "gltf",
    ".obj": "obj",
    ".ply": "ply",
    ".stl": "stl",
    ".zip": "zip",
}
SUFFIXES = tuple(_FORMAT_OF_SUFFIX)  # in the order preferred when a folder has several
_ADVICE = "Rasterlab opens OBJ, STL, PLY, glTF and GLB files"

_SIGNATURES = {
    "gltf": r'glTF|\s*\{\s*"',
    "ply": r"(?i)\s*ply\s",
    "zip": r"PK(\x03\x04|\x05\x06)",
    "stl": r"(?i)\s*solid\b.*\s+facet\s",
}
_IMPOSTORS = {
    "a web page (HTML); download the raw file": r"(?is)\s*(?=<).*<(!doctype html|html|head|body)",
    "a Git LFS pointer; get the real file with `git lfs pull`": r"version https://git-lfs",
}
_OTHER_TYPES = {
    "an XML or HTML document": r"\s*<[?!\w]",
    "an FBX file": r"Kaydara FBX|; FBX",
    "a Blender project": r"BLENDER",
    "a STEP file": r"ISO-10303",
    "a PDF document": r"%PDF",
    "an image": r".PNG\r|GIF8|RIFF|\udcff\udcd8\udcff",
    "a RAR, 7z or gzip archive": r"Rar!|7z..'|\x1f\udc8b",
}


def identify(data: bytes, name: str) -> str:
    """The format: "obj", "stl", "ply", "gltf" or "zip". Content counts for more than the name."""
    if not data:
        raise RasterlabError("the file is empty")
    if len(data) == 84 + 50 * int.from_bytes(data[80:84], "little"):
        return "stl"  # the header of a binary STL is free text, and may look like anything
    if kind := _recognise(data, _SIGNATURES):
        return kind
    if description := impostor(data):
        raise RasterlabError(f"this is {description}")
    if description := _recognise(data, _OTHER_TYPES):
        raise RasterlabError(f"this is {description}. {_ADVICE}")
    if suffix(name) in _FORMAT_OF_SUFFIX:
        return _FORMAT_OF_SUFFIX[suffix(name)]
    if re.search(r"(?m)^v\s+[-\d.]", text.opening(data)):
        return "obj"
    if suffix(name) == ".mtl":
        raise RasterlabError("this file holds only materials; open the .obj that uses it")
    raise RasterlabError(f"unknown type of file. {_ADVICE}")


def impostor(data: bytes) -> str | None:
    """What a failed download left in place of the file, if that is what this is."""
    return _recognise(data, _IMPOSTORS)


def _recognise(data: bytes, signatures: dict[str, str]) -> str | None:
    start = text.opening(data)
    return next((key for key, pattern in signatures.items() if re.match(pattern, start)), None)


def suffix(name: str) -> str:
    """The extension in lower case, without the query of a URL.

    >>> suffix("models/Spot.OBJ?v=1.2")
    '.obj'
    """
    match = re.search(r"(\.\w+)(\?[^/]*)?$", name)
    return match[1].lower() if match else ""


def choose_model(paths: Collection[str], label: str) -> tuple[str, list[str]]:
    """The path to open, and a warning if other models were passed over."""
    # macOS adds a ._NAME beside every file that it zips.
    visible = [path for path in paths if not posixpath.basename(path).startswith("._")]
    models = sorted(
        (path for path in visible if suffix(path) in SUFFIXES),
        key=lambda path: (SUFFIXES.index(suffix(path)), path.count("/"), path),
    )
    if not models:
        found = _some(sorted(visible)) or "nothing"
        raise RasterlabError(f"no model in {printable(label)} (found {found}). {_ADVICE}")
    chosen, *others = models
    note = f"{printable(chosen)} was opened, and not {_some(others)}"
    return chosen, [note] if others else []


def _some(paths: list[str]) -> str:
    more = f" and {len(paths) - 3:,} more" if len(paths) > 3 else ""
    return ", ".join(map(printable, paths[:3])) + more
