"""Where bytes come from: a folder on disk, files held in memory, or a web address.

Code that needs a file calls `read(path)`, and the host decides what that means with
`with inside(folder):`. So one sketch runs unchanged from a terminal and in a page.
"""

from __future__ import annotations

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Protocol, TypeVar
from urllib.parse import quote, urljoin

from .errors import RasterlabError

MAX_FILE_BYTES = 640 * 2**20

Progress = Callable[[str, float], None]
T = TypeVar("T")


class Folder(Protocol):
    """A place that holds files."""

    listable: bool  # if not, each guess at a file's place costs a request

    def read(self, path: str) -> bytes | None:
        """The file at a path that the user wrote, or None if there is none."""

    def find(self, path: str) -> bytes | None:
        """The file at a relative path that a model names, in any letter case, or None."""

    def around(self, path: str) -> Folder:
        """The folder that holds `path`."""


class DiskFolder:
    """A directory of this computer."""

    listable = True

    def __init__(self, root: str | os.PathLike[str] = "") -> None:
        self.root = os.fspath(root)

    def locate(self, path: str) -> str:
        return os.path.join(self.root, os.path.expanduser(path))

    def read(self, path: str) -> bytes | None:
        location = self.locate(path)
        if not os.path.isfile(location):
            return None
        try:
            check_size(os.path.getsize(location), path)
            with open(location, "rb") as file:
                return file.read()
        except OSError as error:
            raise RasterlabError(f"{printable(path)}: {error.strerror}") from None

    def find(self, path: str) -> bytes | None:
        found = os.curdir
        for step in path.split("/"):
            try:
                names = os.listdir(os.path.join(self.root, found))
            except OSError:
                return None
            name = _match(step, [os.pardir, *names])
            if name is None:
                return None
            found = os.path.join(found, name)
        return self.read(found)

    def around(self, path: str) -> Folder:
        return DiskFolder(os.path.dirname(self.locate(path)))


class MemoryFolder:
    """Dropped or unzipped files, keyed by their relative paths with forward slashes."""

    listable = True

    def __init__(self, contents: Mapping[str, bytes], root: str = "") -> None:
        self.contents, self.root = contents, root

    def locate(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.root, path))

    def read(self, path: str) -> bytes | None:
        return self.contents.get(self.locate(path))

    def find(self, path: str) -> bytes | None:
        name = _match(self.locate(path), self.contents)
        if name is None and "/" not in path:
            # Dropping and zipping rearrange folders, so a bare name may be anywhere.
            paths = {posixpath.basename(each): each for each in self.contents}
            name = paths.get(_match(path, paths) or "")
        return None if name is None else self.contents[name]

    def around(self, path: str) -> Folder:
        return MemoryFolder(self.contents, posixpath.dirname(self.locate(path)))


class UrlFolder:
    """The files around the address `base`. `fetch(url)` gives bytes, or None for a miss."""

    listable = False

    def __init__(self, base: str, fetch: Callable[[str], bytes | None]) -> None:
        self.base, self.fetch = base, fetch

    def locate(self, path: str) -> str:
        return urljoin(self.base, path if "://" in path else quote(path, safe="/%?&=+"))

    def read(self, path: str) -> bytes | None:
        return self.fetch(self.locate(path))

    def find(self, path: str) -> bytes | None:
        return self.fetch(urljoin(self.base, "./" + quote(path, errors="surrogateescape")))

    def around(self, path: str) -> Folder:
        return UrlFolder(self.locate(path), self.fetch)


def _match(wanted: str, names: Collection[str]) -> str | None:
    """The one of `names` that a person would take `wanted` to mean."""
    if wanted in names:
        return wanted
    # Bytes of a legacy encoding (kept as surrogates) may stand for any accented letters.
    pieces = re.split("[\udc80-\udcff]+", _fold(wanted))
    if len(pieces) == 1:
        return min((name for name in names if _fold(name) == pieces[0]), default=None)
    matches = [name for name in names if re.split("[^\0-\x7f]+", _fold(name)) == pieces]
    return matches[0] if len(matches) == 1 else None


@lru_cache(2**16)
def _fold(name: str) -> str:
    """Drop what varies between systems: letter case, how accents are stored, .jpg or .jpeg."""
    return unicodedata.normalize("NFKC", name).casefold().replace(".jpeg", ".jpg")


_folder: ContextVar[Folder | None] = ContextVar("folder", default=None)
_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)
_warnings: ContextVar[list[str] | None] = ContextVar("warnings", default=None)


@contextmanager
def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def inside(folder: Folder | None) -> AbstractContextManager[None]:
    """Resolve paths against `folder` in this block. None is the working directory."""
    return _setting(_folder, folder)


def current() -> Folder:
    """The folder that paths are resolved against."""
    return _folder.get() or DiskFolder()


def read(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file in the current folder."""
    name = os.fspath(path)
    data = current().read(name)
    if data is None:
        raise RasterlabError(f"{printable(name)}: file not found")
    check_size(len(data), name)
    return data


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise RasterlabError(
            f"{printable(name)}: {size >> 20:,} MiB is over the limit of "
            f"{MAX_FILE_BYTES >> 20} MiB for one file"
        )


def collecting_warnings(into: list[str]) -> AbstractContextManager[None]:
    """Add to `into` the warnings of the models that are loaded by path in this block."""
    return _setting(_warnings, into)


def warn(warnings: list[str]) -> None:
    if (collected := _warnings.get()) is not None:
        collected += [warning for warning in warnings if warning not in collected]


def reporting(callback: Progress) -> AbstractContextManager[None]:
    """Send the progress of loads in this block to `callback(label, fraction)`."""
    return _setting(_progress, callback)


def report(label: str, fraction: float) -> None:
    if callback := _progress.get():
        callback(label, fraction)


def printable(text: str) -> str:
    r"""Text from a file, made fit for a one-line message.

    >>> printable("a\x1b[2Jb")
    'a?[2Jb'
    """
    if len(text) > 200:
        text = f"{text[:40]}...{text[-120:]}"
    return "".join(letter if letter.isprintable() else "?" for letter in text)
