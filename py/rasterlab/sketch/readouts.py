"""Read-outs: what a sketch shows beside its picture, turned into text for a host."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from rasterlab.errors import RasterlabError
from rasterlab.sketch.protocol import Picture, Readout

MOST_CELLS = 1000
LONGEST_TEXT = 10_000


class Code(NamedTuple):
    """Source text, with one line (counted from 1) marked."""

    source: str
    line: int | None = None


class Pictures(NamedTuple):
    """Small canvases or (H, W, 4) arrays, by caption."""

    pictures: Mapping[str, Any]


class Verdict(NamedTuple):
    ok: bool
    text: str


def as_readout(label: str, value: Any, unit: str, digits: int) -> Readout:
    """Choose the kind of read-out by the type of the value."""
    if isinstance(value, Code):
        return {"kind": "code", "label": label, "source": value.source, "line": value.line}
    if isinstance(value, Verdict):
        return {"kind": "verdict", "label": label, "ok": bool(value.ok), "text": str(value.text)}
    if isinstance(value, Pictures):
        pictures = [as_picture(*item) for item in value.pictures.items()]
        return {"kind": "pictures", "label": label, "pictures": pictures}
    if isinstance(value, Mapping):
        _check_size(label, len(value))
        rows = [[str(name), _text(item, digits)] for name, item in value.items()]
        return {"kind": "table", "label": label, "rows": rows}
    if isinstance(value, np.ndarray):
        _check_size(label, value.size)
        if value.ndim == 2:
            rows = [[_text(cell, digits) for cell in row] for row in value.tolist()]
            return {"kind": "matrix", "label": label, "rows": rows}
    text = f"{_text(value, digits)} {unit}" if unit else _text(value, digits)
    if isinstance(value, int | float | np.number):
        return {"kind": "number", "label": label, "text": text}
    return {"kind": "text", "label": label, "text": text}


def _check_size(label: str, cells: int) -> None:
    if cells > MOST_CELLS:
        raise RasterlabError(f'read-out "{label}" has {cells} values; the limit is {MOST_CELLS}')


def _text(value: Any, digits: int) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:z.{digits}f}"  # z: no "-0.00"
    if isinstance(value, list | tuple):
        return "(" + ", ".join(_text(item, digits) for item in value)[:LONGEST_TEXT] + ")"
    return str(value)[:LONGEST_TEXT]


def as_picture(caption: str, image: Any) -> Picture:
    pixels = np.asarray(getattr(image, "pixels", image), dtype=np.uint8)
    if pixels.ndim != 3 or pixels.shape[2] != 4:
        raise RasterlabError(f'picture "{caption}" must be a canvas or an (H, W, 4) array')
    height, width, _ = pixels.shape
    rgba = b64encode(pixels.tobytes()).decode()
    return {"caption": str(caption), "width": width, "height": height, "rgba": rgba}
