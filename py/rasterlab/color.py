"""Colours as users write them: a CSS name or hex string, or RGB(A) numbers from 0 to 255."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from tinycss2 import color4

from . import arguments
from .arrays import Array
from .errors import RasterlabError

Color = str | Sequence[float] | Array
Rgba = tuple[int, int, int, int]


def parse_color(color: Color) -> Rgba:
    """Red, green, blue and alpha, as whole numbers from 0 to 255.

    >>> parse_color("tomato"), parse_color("#0f08"), parse_color((1.0, 127.5, 255))
    ((255, 99, 71, 255), (0, 255, 0, 136), (1, 128, 255, 255))
    """
    if isinstance(color, str):
        return _parse_css(color)
    try:
        red, green, blue, alpha = (*color, 255) if len(color) == 3 else color
        if 0 <= red <= 255 and 0 <= green <= 255 and 0 <= blue <= 255 and 0 <= alpha <= 255:
            return int(red + 0.5), int(green + 0.5), int(blue + 0.5), int(alpha + 0.5)
    except (TypeError, ValueError):
        pass
    shown = color.tolist() if isinstance(color, np.ndarray) and color.size < 5 else color
    raise arguments.refusal(
        "a colour", "a CSS name, a hex string, or 3 or 4 numbers from 0 to 255", shown
    )


@lru_cache(maxsize=1024)
def _parse_css(text: str) -> Rgba:
    parsed = color4.parse_color(text)
    if not isinstance(parsed, color4.Color) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise RasterlabError(f'unknown colour {text!r}: use a CSS name such as "red", or "#ff0000"')
    red, green, blue, alpha = (int(min(max(c or 0, 0), 1) * 255 + 0.5) for c in parsed.to("srgb"))
    return red, green, blue, alpha


def levels(name: str, values: Any) -> Array:
    """An array of colour channels, checked to be from 0 to 255."""
    array = arguments.numbers(name, values)
    if array.dtype != np.uint8 and array.size:
        for extreme in array.min(), array.max():
            arguments.number(name, extreme.item(), 0, 255)
    return array


def rgba_bytes(name: str, values: Any) -> Array:
    """(..., 3) or (..., 4) numbers from 0 to 255 as contiguous (..., 4) uint8."""
    array = levels(name, values)
    if array.shape[-1:] not in ((3,), (4,)):
        arguments.refuse(name, "RGB or RGBA, with 3 or 4 numbers a colour", array)
    if array.dtype == np.uint8 and array.shape[-1] == 4:
        return np.ascontiguousarray(array)
    rgba = np.full((*array.shape[:-1], 4), 255, np.uint8)
    rgba[..., : array.shape[-1]] = array + 0.5 if array.dtype.kind == "f" else array
    return rgba


def image_bytes(name: str, values: Any) -> Array:
    """A grey (H, W), RGB or RGBA image as (H, W, 4) uint8."""
    array = arguments.numbers(name, values)
    if array.ndim == 2:
        array = array[:, :, None].repeat(3, axis=2)
    if array.ndim != 3 or array.size == 0:
        arguments.refuse(name, "an image of shape (H, W), (H, W, 3) or (H, W, 4)", array)
    return rgba_bytes(name, array)


def to_linear(stored: Any) -> Any:
    """sRGB values from 0 to 1 as amounts of light."""
    return np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)


def to_srgb(light: Any) -> Any:
    """Amounts of light from 0 to 1 as sRGB values."""
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
