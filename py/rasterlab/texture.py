"""A picture to wrap around a mesh."""

import os
from functools import cached_property
from typing import Any

import numpy as np

from . import arguments, color, files, images, packed, sampling
from .arrays import Array, Bytes, Floats
from .errors import RasterlabError
from .texels import Texels

MAX_SIDE = images.MAX_IMAGE_SIDE
WRAPS = "repeat", "clamp", "mirror"


class Texture:
    """An image file, an array from 0 to 255 with its top row first, or a canvas as it is now.

    `wrap` says what lies beyond uv 0 to 1; a pair gives one mode for u and one for v. With
    `mipmaps`, a texture seen from afar is averaged, so it does not shimmer.
    """

    def __init__(
        self,
        array_or_path: Any,
        filter: str = "bilinear",
        wrap: str | tuple[str, str] = "repeat",
        mipmaps: bool = False,
    ) -> None:
        self._filter = arguments.one_of("filter", filter, list(sampling.FILTERS))
        across, up = wrap if isinstance(wrap, tuple | list) and len(wrap) == 2 else (wrap, wrap)
        self._wraps = arguments.one_of("wrap", across, WRAPS), arguments.one_of("wrap", up, WRAPS)
        self._mipmaps = arguments.flag("mipmaps", mipmaps)
        image = _image(array_or_path).view(np.uint32)[::-1, :, 0]
        self._memory = Texels(image, self._wraps, self._mipmaps)
        self.sampler = sampling.Sampler(self._memory, self._filter)
        self.height, self.width = image.shape

    def __repr__(self) -> str:
        return f"<Texture of {self.width} x {self.height} texels, {self.filter}>"

    @property
    def filter(self) -> str:
        return self._filter

    @property
    def wrap(self) -> str | tuple[str, str]:
        return self._wraps[0] if self._wraps[0] == self._wraps[1] else self._wraps

    @property
    def mipmaps(self) -> bool:
        return self._mipmaps

    @property
    def texels(self) -> Bytes:
        """(H, W, 4) uint8, top row first, read-only."""
        return self._memory.images[0][::-1, :, None].view(np.uint8)

    @cached_property
    def translucent(self) -> bool:
        return not packed.all_opaque(self._memory.images[0])

    def sample(self, u: Any, v: Any = None) -> Floats:
        """(4, F) red, green, blue and alpha from 0 to 1, at `u, v` or at a (2, F) `uv`."""
        try:
            pair = np.broadcast_arrays(*(u if v is None else (u, v)))
            u, v = (np.nan_to_num(np.ravel(t).astype(np.float32)) for t in pair)
        except (TypeError, ValueError):
            raise RasterlabError("sample takes u and v: numbers, or arrays of one size") from None
        return packed.unpack(self.sampler.sample(*self.wrapped(u, v))).reshape(4, *pair[0].shape)

    def wrapped(self, u: Floats, v: Floats) -> tuple[Floats, Floats]:
        return sampling.wrapped(u, self._wraps[0]), sampling.wrapped(v, self._wraps[1])


def _image(source: Any) -> Array:
    if isinstance(source, str | os.PathLike):
        return images.decode(files.read(source), os.fspath(source))
    source = source.texels if isinstance(source, Texture) else getattr(source, "pixels", source)
    if max(getattr(source, "shape", ())[:2], default=0) <= MAX_SIDE:  # Refuse before any copy.
        source = color.image_bytes("a texture", source)
    if max(source.shape[:2]) > MAX_SIDE:
        raise RasterlabError(f"a texture may be at most {MAX_SIDE} texels wide and high")
    return np.asarray(source)


def checker(
    squares: int = 8, colors: Any = ("white", "gray"), size: int | None = None, **options: Any
) -> Texture:
    """A checkerboard, `squares` squares and `size` texels across. `options` are Texture's."""
    squares = arguments.whole("squares", squares, 1, MAX_SIDE)
    size = squares * max(128 // squares, 1) if size is None else size
    size = arguments.whole("size", size, squares, MAX_SIDE)
    if not isinstance(colors, tuple | list) or len(colors) != 2:
        arguments.refuse("colors", "a pair of colours", colors)
    palette = np.array([color.parse_color(each) for each in colors], np.uint8)
    odd = (np.arange(size) * squares // size % 2).astype(np.uint8)
    return Texture(palette[odd[:, None] ^ odd], **options)
