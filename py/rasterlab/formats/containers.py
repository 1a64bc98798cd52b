"""Zips and directories as {relative path: bytes}, with each file read only when asked for."""

from __future__ import annotations

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping

from .. import files
from ..errors import RasterlabError
from .assets import IMAGE_SUFFIXES
from .identify import suffix

MAX_FILES = 50_000
MAX_UNPACKED_BYTES = 1024 * 2**20

# Models shrink up to about 30 times. Only an image of one flat colour shrinks as far as a bomb.
_BOMB_BYTES, _BOMB_RATIO = 80 * 2**20, 200
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class _Contents(Mapping[str, bytes]):
    def __init__(self, paths: Mapping[str, object], read: Callable[[str], bytes]) -> None:
        if len(paths) > MAX_FILES:
            raise RasterlabError(f"more than {MAX_FILES:,} files; open the model's own file")
        self.paths, self.read = paths, read

    def __getitem__(self, path: str) -> bytes:
        if path not in self.paths:
            raise KeyError(path)
        return self.read(path)

    def __contains__(self, path: object) -> bool:
        return path in self.paths

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)


def directory(root: str) -> Mapping[str, bytes]:
    """The files under `root`, hidden folders aside."""
    paths: dict[str, object] = {}
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for name in names:
            paths[os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/")] = None
        if len(paths) > MAX_FILES:
            break

    def read(path: str) -> bytes:
        with files.inside(files.DiskFolder(root)):
            return files.read(f"./{path}")

    return _Contents(paths, read)


def unzip(data: bytes, folder: files.Folder) -> Mapping[str, bytes]:
    """The files of a zip, and the images that were dropped or zipped along with it."""
    if data.count(b"PK\x01\x02") > MAX_FILES:  # counted first: listing them all would be slow
        raise RasterlabError(f"the zip holds more than {MAX_FILES:,} files")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS as error:
        raise RasterlabError(f"damaged or cut-off zip of {len(data):,} bytes ({error})") from None
    members = {_path_of(member): member for member in archive.infolist() if member.file_size}
    outside = folder.contents if isinstance(folder, files.MemoryFolder) else {}
    images = {path: None for path in outside if suffix(path) in IMAGE_SUFFIXES}
    unpacked = 0

    def read(path: str) -> bytes:
        nonlocal unpacked
        if path not in members:
            return outside[path]
        unpacked += members[path].file_size
        files.check_size(members[path].file_size, path)
        if unpacked > MAX_UNPACKED_BYTES:
            raise RasterlabError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20:,} MiB")
        return _unpack(archive, members[path], files.printable(path))

    return _Contents(images | members, read)


def _path_of(member: zipfile.ZipInfo) -> str:
    """Spell the name as the model's own text would: zipfile takes unflagged names for cp437."""
    name = member.filename
    if not member.flag_bits & 0x800:
        name = member.orig_filename.encode("cp437").decode("utf-8", "surrogateescape")
    return posixpath.normpath(name.replace("\\", "/")).lstrip("/")


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.flag_bits & 1:
        raise RasterlabError(f"{name} is locked by a password; unpack the zip first")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        method = zipfile.compressor_names.get(member.compress_type, "an unknown method")  # type: ignore[attr-defined]
        raise RasterlabError(f"{name} is compressed with {method}; unpack the zip first")
    if member.file_size > max(_BOMB_BYTES, _BOMB_RATIO * member.compress_size):
        raise RasterlabError(
            f"{name} claims to unpack from {member.compress_size:,} to {member.file_size:,} "
            f"bytes, over the limit of {_BOMB_RATIO} times"
        )
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)  # the count caps a member that understates itself
    except _ZIP_ERRORS as error:
        cause = files.printable(str(error))
        raise RasterlabError(
            f"{name} is damaged at byte {member.header_offset:,} ({cause})"
        ) from None
