"""What surrounds one model file: its side files and textures, its warnings and its progress."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import unquote

from .. import files, images
from ..arrays import Bytes
from ..errors import RasterlabError
from ..files import printable
from ..texture import Texture
from .identify import impostor, suffix

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tga", ".webp", ".bmp")
MAX_WARNINGS = 50

# A browser tab has under 2 GiB. Once a model's textures pass the first figure the rest are
# shrunk, so that they never reach the second; past the third they are not decoded at all.
FULL_SIZE_TEXELS = 5 * 4096**2
KEPT_TEXELS = 6 * 4096**2
DECODED_TEXELS = 64 * 4096**2

# Where each stage starts on the progress bar, and how much of it the stage takes.
_STAGES = {
    "Reading": (0, 0.5),
    "Joining": (0.5, 0.1),
    "Decoding": (0.6, 0.1),
    "Building": (0.7, 0.3),
}

T = TypeVar("T")


class Assets:
    def __init__(self, name: str, folder: files.Folder) -> None:
        self.name, self.folder = _last_step(name), folder
        self.label = printable(self.name)
        self.warnings: list[str] = []
        self._images: dict[str, Bytes | None] = {}
        self._derived: dict[tuple[object, ...], tuple[Any, object]] = {}
        self._kept = self._decoded = 0
        self._done = 0.0

    def warn(self, message: str) -> None:
        if len(self.warnings) == MAX_WARNINGS:
            self.warnings.append("further warnings were left out")
        elif len(self.warnings) < MAX_WARNINGS and message not in self.warnings:
            self.warnings.append(message)

    def progress(self, stage: str, fraction: float, name: str = "") -> None:
        start, share = _STAGES[stage]
        self._done = max(self._done, start + share * fraction)
        files.report(f"{stage} {printable(name) or self.label}", self._done)

    def find(self, reference: str, within: str = "") -> tuple[str, bytes] | None:
        """The path and bytes of a file that the model names. `within` is the naming file's folder.

        An absolute path or a URL is never opened: only its last step is looked for, near the
        model. A relative one may climb two folders, and then only to a model's kind of file.
        """
        written = reference.strip().strip("\"'").replace("\\", "/")
        name = _last_step(written)
        if name in ("", ".", "..") or "\0" in written:
            return None
        paths = [posixpath.join(within, name), name]
        if not re.match(r"/|~|[A-Za-z][\w+.-]*:", written):
            paths = [posixpath.join(within, written), written, *paths]
        if self.folder.listable and suffix(name) in IMAGE_SUFFIXES:
            paths += [f"textures/{name}", f"../textures/{name}"]
        may_climb = 2 if suffix(name) in (".mtl", ".bin", *IMAGE_SUFFIXES) else 0
        for path in dict.fromkeys(map(posixpath.normpath, paths)):
            if path.split("/").count("..") <= may_climb:
                data = self.folder.find(path)
                if data is not None:
                    return path, data
        return None

    def image(self, reference: str, within: str = "") -> Bytes | None:
        """The image file that the model names; or None, with a warning."""

        def read() -> bytes:
            found = self.find(reference, within)
            if found is None:
                raise RasterlabError(f"{printable(reference)}: texture not found")
            return found[1]

        return self.decode(f"{within}/{reference}", reference, read)

    def decode(self, key: str, name: str, read: Callable[[], bytes]) -> Bytes | None:
        """Decode an image once for each `key`. A bad one costs a warning, not the model."""
        if key not in self._images:
            self.progress("Decoding", 1 - 1 / (len(self._images) + 1), _last_step(name))
            try:
                self._images[key] = self._within_budget(name, read)
            except RasterlabError as error:
                self.warn(f"{error}; drawn without it")
                self._images[key] = None
        return self._images[key]

    def _within_budget(self, name: str, read: Callable[[], bytes]) -> Bytes:
        if self._decoded >= DECODED_TEXELS:
            raise RasterlabError(f"{printable(name)}: the model's textures are over the limit")
        data = read()
        if description := impostor(data):
            raise RasterlabError(f"{printable(name)}: this is {description}")
        pixels = images.decode(data, name)
        self.progress("Reading", 0, _last_step(name))  # its mipmaps will take as long again
        self._decoded += pixels.size // 4
        if self._kept + pixels.size // 4 > FULL_SIZE_TEXELS:
            allowed, step = max((KEPT_TEXELS - self._kept) // 8, 1), 1
            while pixels[::step, ::step].size // 4 > allowed:
                step *= 2
            if step > 1:
                pixels = pixels[::step, ::step].copy()
                self.warn(f"{printable(name)}: shrunk {step} times to fit in memory")
        self._kept += pixels.size // 4
        return pixels

    def once(self, make: Callable[..., T], *images: object, **options: object) -> T:
        """`make(*images, **options)`, shared by all the materials that ask for the same."""
        key = (make, *map(id, images), *options.items())
        if key not in self._derived:  # the images are kept too, so their ids stay their own
            self._derived[key] = make(*images, **options), images
        result: T = self._derived[key][0]
        return result

    def texture(self, pixels: Bytes | None, **options: object) -> Texture | None:
        return None if pixels is None else self.once(Texture, pixels, mipmaps=True, **options)


def _last_step(path: str) -> str:
    """The file's own name, from a path of any system or a URL."""
    if "://" in path:
        path = unquote(re.split("[?#]", path)[0])
    return re.split(r"[/\\]|^[A-Za-z]:", path)[-1]
