"""Image decoding, against Pillow and against bytes written out by hand."""

import io
import struct

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import images
from tests.formats.building import TILE, png

NOISE = np.random.default_rng(0).integers(0, 256, (9, 13, 4), np.uint8).repeat(3, axis=1)


def saved(mode, kind, **options):
    picture = pytest.importorskip("PIL.Image").fromarray(NOISE)
    file = io.BytesIO()
    (picture.convert("RGB") if mode == "P" else picture).convert(mode).save(file, kind, **options)
    return file.getvalue()


def tga(kind, bits, body, flags=0, palette=b""):
    fields = bool(palette), kind, 0, len(palette) // 3, 24, 2, 2, bits, flags
    return struct.pack("<xBBHHB4xHHBB", *fields) + palette + body


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        *[(mode, "PNG", {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")],
        ("P", "PNG", {"transparency": 40}),
        ("P", "PNG", {"bits": 4}),
        ("RGB", "PNG", {"transparency": tuple(NOISE[0, 0, :3].tolist())}),
        *[(mode, "JPEG", {}) for mode in ("L", "RGB", "CMYK")],
        ("RGB", "JPEG", {"progressive": True}),
        *[
            (mode, "TGA", {"rle": rle, "orientation": 1 if rle else -1})
            for mode in ("L", "LA", "P", "RGB", "RGBA")
            for rle in (False, True)
        ],
        *[(mode, "BMP", {}) for mode in ("P", "RGB")],
        ("RGB", "WEBP", {}),
        ("RGBA", "WEBP", {}),
        ("RGBA", "WEBP", {"lossless": True}),
    ],
)
def test_agrees_with_pillow(mode, kind, options):
    data = saved(mode, kind, **options)
    expected = np.array(pytest.importorskip("PIL.Image").open(io.BytesIO(data)).convert("RGBA"))
    difference = np.abs(images.decode(data, "picture").astype(int) - expected)
    assert difference.max() <= (2 if kind == "JPEG" else 0)


def test_png_round_trip_and_16_bits():
    assert np.array_equal(images.decode(images.encode_png(NOISE[::-1]), ""), NOISE[::-1])
    assert np.array_equal(images.decode(images.encode_png(NOISE * np.uint16(257)), ""), NOISE)


@pytest.mark.parametrize(
    "data",
    [
        tga(2, 16, struct.pack("<4H", 0x001F, 0x7FE0, 0x7C00, 0x03E0)),
        tga(2, 32, bytes.fromhex("00ff0000 0000ff00 00ffff00 ff000000"), flags=0x30),
        tga(
            9, 8, bytes([0x80, 2, 2, 3, 0, 1]), palette=bytes.fromhex("0000ff 00ff00 ff0000 00ffff")
        ),
    ],
    ids=["16 bits", "right to left with unused alpha", "a packet that crosses rows"],
)
def test_tga_by_hand(data):
    assert np.array_equal(images.decode(data, ""), TILE)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TGA", "BMP", "WEBP"])
def test_a_cut_off_image_is_refused(kind):
    data = saved("RGB", kind)
    with pytest.raises(rl.RasterlabError, match=r"^half: damaged or cut-off"):
        images.decode(data[: len(data) * 3 // 4], "half")


def test_size_is_checked_from_the_header():
    assert images.decode(png(np.zeros((1, 8192, 3))), "").shape == (1, 8192, 4)
    claims = struct.pack(">II", 60_000, 60_000)
    for data in (
        png(TILE)[:16] + claims + png(TILE)[24:],
        b"\xff\xd8\xff\xc0\0\x11\x08" + struct.pack(">HH", 60_000, 60_000) + b"\xff\xd9",
        tga(10, 32, b"\xff")[:12] + struct.pack("<HH", 60_000, 60_000) + b"\x20\0\xff",
    ):
        with pytest.raises(rl.RasterlabError, match="60000 x 60000 pixels; the limit is 8192"):
            images.decode(data, "")
