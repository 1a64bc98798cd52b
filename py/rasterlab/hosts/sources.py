"""What there is to draw outside a browser: a lesson, a sketch file or a model."""

import difflib
import os
from pathlib import Path

from rasterlab import files, lessons
from rasterlab.errors import RasterlabError
from rasterlab.hosts.package import SITE_ROOT

LESSON_FOLDER = SITE_ROOT / "static" / "models"  # what a lesson's relative paths resolve against


def lesson_source(name: str) -> str:
    if name not in lessons.ALL_NAMES:
        close = difflib.get_close_matches(name, lessons.ALL_NAMES, n=1)
        hint = f"did you mean {close[0]!r}?" if close else "`rasterlab lessons` lists them"
        raise RasterlabError(f"there is no lesson called {name!r}; {hint}")
    return lessons.source(name)


def read_text(path: Path) -> str:
    try:
        return files.read(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise RasterlabError(f"{path}: not UTF-8 text (byte {error.start})") from None


def tidy(path: Path | str) -> Path:
    """An absolute path with `..` taken as a URL takes it, whatever links there are on the way."""
    return Path(os.path.abspath(path))


class WatchedFolder(files.DiskFolder):
    """A folder on disk that notes what is read through it.

    `used` maps the path that was asked for to the file that answered. They differ when a model
    names a side file in the wrong letter case, which a disk forgives and a web server does not.
    """

    def __init__(self, root: Path | str, used: dict[Path, Path] | None = None) -> None:
        super().__init__(root)
        self.used = {} if used is None else used
        self.absolute: list[str] = []

    def read(self, path: str) -> bytes | None:
        data = super().read(path)
        if data is not None:
            location = tidy(self.locate(path))
            self.used[location] = location
            if Path(path).expanduser().anchor:
                self.absolute.append(path)
        return data

    def find(self, path: str) -> bytes | None:
        search = WatchedFolder(self.root)
        data = files.DiskFolder.find(search, path)
        self.used.update({tidy(self.locate(path)): found for found in search.used})
        return data

    def around(self, path: str) -> files.Folder:
        return WatchedFolder(os.path.dirname(self.locate(path)), self.used)
