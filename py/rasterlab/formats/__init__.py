"""Model files: OBJ with MTL, STL, PLY and glTF, on their own or in a folder or a zip.

Each reader turns its file into a `Surface`, and `surface.py` makes the model's parts from that.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib import import_module

import numpy as np

from .. import files
from ..errors import RasterlabError
from ..model import Model
from .assets import Assets
from .identify import SUFFIXES, choose_model, identify
from .surface import make_parts

__all__ = ["SUFFIXES", "load", "load_files"]

# Download sites wrap the author's own zip in theirs.
_MAX_NESTED_ZIPS = 2


def load(path: str | os.PathLike[str]) -> Model:
    """Open an OBJ, STL, PLY, glTF or GLB file, or a zip or folder that holds one.

    Missing materials and textures are listed in the model's `warnings`. A file that cannot be
    drawn faithfully raises `RasterlabError`.
    """
    if not isinstance(path, str | os.PathLike):
        raise RasterlabError(f"load needs the path of a model file, not {type(path).__name__}")
    name, folder = os.fsdecode(path), files.current()
    if isinstance(folder, files.DiskFolder) and name and os.path.isdir(folder.locate(name)):
        from .containers import directory

        model = _open_collection(directory(folder.locate(name)), name)
    else:
        model = _open(files.read(name), name, folder.around(name))
    files.warn(model.warnings)
    return model


def load_files(contents: Mapping[str, bytes]) -> Model:
    """Open the model among dropped files, given as {relative path: bytes}."""
    relative = {name.replace("\\", "/").lstrip("/"): data for name, data in contents.items()}
    return _open_collection(relative, "the chosen files")


def _open_collection(contents: Mapping[str, bytes], label: str, zips: int = 0) -> Model:
    name, warnings = choose_model(contents, label)
    folder = files.MemoryFolder(contents)
    model = _open(contents[name], name, folder.around(name), zips)
    return Model(model.parts, [*warnings, *model.warnings])


def _open(data: bytes, name: str, folder: files.Folder, zips: int = 0) -> Model:
    try:
        files.check_size(len(data), "the file")
        kind = identify(data, name)
        if kind == "zip":
            from .containers import unzip

            if zips == _MAX_NESTED_ZIPS:
                raise RasterlabError("too many zips inside one another; unpack it first")
            return _open_collection(unzip(data, folder), "the zip", zips + 1)
        assets = Assets(name, folder)
        with np.errstate(all="ignore"):  # files hold NaN and 1e308; results are checked instead
            surface = import_module(f"{__name__}.{kind}").read(data, assets)
            del data
            return Model(make_parts(surface, assets), assets.warnings)
    except RasterlabError as error:
        raise RasterlabError(f"{files.printable(name)}: {error}") from None
    except MemoryError:
        raise RasterlabError(f"{files.printable(name)}: not enough memory to open it") from None
