"""Image files to RGBA arrays and back.

imagecodecs does the decoding, natively and in the browser alike. It has no TGA codec that runs
in Pyodide, so that small format is read here.
"""

from __future__ import annotations

import struct
from types import ModuleType

import numpy as np

from .arrays import Array, Bytes
from .errors import RasterlabError
from .files import printable

MAX_IMAGE_SIDE = 8192

_TGA_HEADER = struct.Struct("<BBBHHB4xHHBB")


def decode(data: bytes, name: str) -> Bytes:
    """A PNG, JPEG, TGA, WebP or BMP file as (H, W, 4) uint8, row 0 at the top.

    The content decides the format. `name` is for messages.
    """
    try:
        kind, (width, height) = _identify(data)
        if not (0 < width <= MAX_IMAGE_SIDE and 0 < height <= MAX_IMAGE_SIDE):
            raise RasterlabError(
                f"the image is {width} x {height} pixels; the limit is {MAX_IMAGE_SIDE} a side"
            )
        if kind == "tga":
            return _to_rgba(_decode_tga(data))
        pixels = getattr(_codecs(), f"{kind}_decode")(data)
        if pixels.shape[:2] != (height, width):
            raise ValueError("its pixels do not match its header")
        if kind == "jpeg" and pixels.shape[2:] == (4,):  # CMYK, stored inverted
            pixels = (pixels[..., :3] * (pixels[..., 3:] / np.float32(255))).astype(np.uint8)
        return _to_rgba(pixels)
    except RasterlabError as error:
        raise RasterlabError(f"{printable(name)}: {error}") from None
    except ImportError:
        raise RasterlabError(f"{printable(name)}: its decoder could not be fetched") from None
    except (RuntimeError, ValueError, IndexError, struct.error) as error:
        cause = printable(str(error))
        raise RasterlabError(f"{printable(name)}: damaged or cut-off image ({cause})") from None


def encode_png(pixels: Bytes) -> bytes:
    """(H, W, 3 or 4) uint8 as a PNG file."""
    return bytes(_codecs().png_encode(np.ascontiguousarray(pixels)))


def _codecs() -> ModuleType:
    """imagecodecs, imported late so that the browser fetches it only for an image."""
    import logging

    import imagecodecs

    # libpng remarks on the colour profiles of perfectly good files.
    logging.getLogger("imagecodecs").setLevel(logging.ERROR)
    return imagecodecs


def _identify(data: bytes) -> tuple[str, tuple[int, ...]]:
    """Format, width and height from the header alone, so size is checked before allocating."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png", struct.unpack_from(">II", data, 16)
    if data.startswith(b"\xff\xd8"):
        return "jpeg", _jpeg_size(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp", _webp_size(data)
    if data.startswith(b"BM"):
        width, height = struct.unpack_from("<ii", data, 18)
        return "bmp", (width, abs(height))
    if len(data) > _TGA_HEADER.size and data[1] <= 1 and data[2] in (1, 2, 3, 9, 10, 11):
        return "tga", struct.unpack_from("<HH", data, 12)
    raise RasterlabError("not a PNG, JPEG, TGA, WebP or BMP image")


def _jpeg_size(data: bytes) -> tuple[int, int]:
    offset = 2
    while True:
        offset = data.index(b"\xff", offset)
        marker, length = struct.unpack_from(">BH", data, offset + 1)
        if 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC):  # start of frame
            break
        offset += 1 if marker == 0xFF else 2 + length
    if data.find(b"\xff\xd9", offset) < 0:  # libjpeg would quietly fill the rest with grey
        raise ValueError(f"it stops at byte {len(data):,} with no end marker")
    height, width = struct.unpack_from(">HH", data, offset + 5)
    return width, height


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8X":
        if data[20] & 2:
            raise RasterlabError("an animated WebP cannot be a texture")
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def _to_rgba(pixels: Array) -> Bytes:
    """Grey, grey with alpha, RGB or RGBA, of 8 or 16 bits, as 8-bit RGBA."""
    if pixels.dtype == np.uint16:
        pixels = pixels >> 8
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    if channels == 4:
        return np.ascontiguousarray(pixels, np.uint8)
    rgba = np.empty((height, width, 4), np.uint8)
    for channel in range(3):
        rgba[..., channel] = pixels[..., channel if channels == 3 else 0]
    rgba[..., 3] = pixels[..., 1] if channels == 2 else 255
    return rgba


def _decode_tga(data: bytes) -> Array:
    header = _TGA_HEADER.unpack_from(data)
    id_length, has_palette, kind, first, entries, entry_bits, width, height, bits, flags = header
    if bits not in (8, 15, 16, 24, 32):
        raise ValueError(f"{bits} bits a pixel")
    pixel_bytes, entry_bytes = (bits + 7) // 8, (entry_bits + 7) // 8
    palette_at = _TGA_HEADER.size + id_length
    pixels_at = palette_at + has_palette * entries * entry_bytes
    size = width * height * pixel_bytes
    body = data[pixels_at:]
    if kind & 8:
        body = _expand_runs(body, pixel_bytes, size)
    if len(body) < size:
        raise ValueError(f"{len(body):,} of {size:,} bytes of pixels are there")
    stored = np.frombuffer(body, np.uint8, size).reshape(height, width, pixel_bytes)

    if kind & 7 == 1:
        palette = np.frombuffer(data[palette_at:pixels_at], np.uint8).reshape(entries, entry_bytes)
        pixels = _tga_colors(palette)[stored.view(f"<u{min(pixel_bytes, 2)}")[..., 0] - first]
    else:
        pixels = _tga_colors(stored) if kind & 7 == 2 else stored.copy()
    if pixels.shape[2] == 4 and not pixels[..., 3].any():  # the fourth byte is only padding
        pixels = pixels[..., :3]
    pixels = pixels if flags & 0x20 else pixels[::-1]  # stored bottom row first by default
    return np.asarray(pixels[:, ::-1] if flags & 0x10 else pixels)


def _tga_colors(stored: Array) -> Array:
    """RGB(A) from TGA's blue-first colours of 2, 3 or 4 bytes."""
    if stored.shape[-1] == 2:
        five_bits = stored.view("<u2") >> np.array([10, 5, 0], np.uint16) & 31
        return np.array(five_bits * 255 // 31, np.uint8)
    return stored[..., [2, 1, 0, 3][: stored.shape[-1]]]


def _expand_runs(packed: bytes, pixel_bytes: int, size: int) -> bytes:
    """Undo run-length coding: each packet is one pixel to repeat, or several to copy."""
    pixels, at = bytearray(), 0
    while len(pixels) < size and at < len(packed):
        count = (packed[at] & 127) + 1
        stored, repeats = (1, count) if packed[at] & 128 else (count, 1)
        end = at + 1 + stored * pixel_bytes
        pixels += packed[at + 1 : end] * repeats
        at = end
    return bytes(pixels)
