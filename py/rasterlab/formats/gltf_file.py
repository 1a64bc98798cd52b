"""The container of glTF: its JSON, and the typed arrays ("accessors") inside its buffers."""

from __future__ import annotations

import binascii
import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from ..arrays import Array, Floats, Ints
from ..errors import RasterlabError
from ..files import printable
from . import text
from .assets import Assets
from .identify import impostor
from .surface import check_counts

Json = dict[str, Any]

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_MALFORMED = (TypeError, ValueError, IndexError, AttributeError, OverflowError)


@contextmanager
def reading(where: str) -> Iterator[None]:
    """JSON may hold anything anywhere: blame a missing or ill-typed field on its place."""
    try:
        yield
    except RasterlabError:
        raise
    except KeyError as error:
        raise RasterlabError(f"{where}: missing or unknown {printable(str(error))}") from None
    except _MALFORMED as error:
        raise RasterlabError(f"{where}: malformed ({printable(str(error))})") from None


def natural(value: object) -> int:
    """A count, offset or index. Python would take a negative one from the end."""
    if not isinstance(value, int | float) or value < 0 or value != int(value):
        raise ValueError(f"{value!r} is not a whole number from 0 up")
    return int(value)


def numbers(owner: Json, key: str, default: Any) -> Floats:
    """A field of finite numbers, as many as its default has."""
    values = np.array(owner.get(key, default), np.float64)
    if values.shape != np.shape(default) or not np.isfinite(values).all():
        raise ValueError(f"{key} should be {np.size(default)} finite numbers")
    return values


class GltfFile:
    def __init__(self, data: bytes, assets: Assets) -> None:
        self.assets = assets
        self._chunk: memoryview | None = None
        self._buffers: dict[int, memoryview] = {}
        if data.startswith(b"glTF"):
            data, self._chunk = _split_glb(data)
        try:
            self.root: Json = json.loads("".join(text.decode(data)))
        except (ValueError, RecursionError) as error:
            raise RasterlabError(f"damaged, cut off or not glTF: bad JSON: {error}") from None
        if not isinstance(self.root, dict) or "asset" not in self.root:
            raise RasterlabError('this is JSON, but not glTF: it has no "asset"')

    def item(self, collection: str, index: object) -> Json:
        items, number = self.root.get(collection, []), natural(index)
        if number >= len(items):
            raise ValueError(f"{collection}[{number}] is out of range; there are {len(items)}")
        return dict(items[number].items())

    def view(self, index: object) -> memoryview:
        with reading(f"bufferViews[{natural(index)}]"):
            view = self.item("bufferViews", index)
            buffer = self._buffer(natural(view["buffer"]))
            start, length = natural(view.get("byteOffset", 0)), natural(view["byteLength"])
            if start + length > len(buffer):
                raise ValueError(f"it ends at byte {start + length} of a buffer of {len(buffer)}")
            return buffer[start : start + length]

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            buffer = self.item("buffers", index)
            uri, name, data = buffer.get("uri"), f"buffers[{index}]", self._chunk
            if uri is not None and uri.startswith("data:"):
                data = memoryview(decode_data_uri(uri))
            elif uri is not None:
                name, found = printable(unquote(uri)), self.assets.find(self.file_name(uri))
                if found and (description := impostor(found[1])):
                    raise RasterlabError(f"{name}: this is {description}")
                data = found and memoryview(found[1])
            if data is None:
                raise RasterlabError(f"{name} not found; it holds the geometry, so bring it along")
            if len(data) < natural(buffer["byteLength"]):
                raise RasterlabError(
                    f"{name} is cut short: {len(data)} bytes of {buffer['byteLength']}"
                )
            self._buffers[index] = data
        return self._buffers[index]

    def file_name(self, uri: str) -> str:
        """Names should be percent-encoded, but some tools write a % as it is."""
        name = unquote(uri)
        return name if name == uri or self.assets.find(name) or not self.assets.find(uri) else uri

    def count(self, index: object) -> int:
        return natural(self.item("accessors", index)["count"])

    def floats(self, index: object, *widths: int) -> Floats:
        """(count, width) values. Normalised integers become fractions."""
        values = self._array(index, widths)
        if values.dtype.kind in "iu" and self.item("accessors", index).get("normalized"):
            return np.maximum(values / np.float32(np.iinfo(values.dtype).max), -1)
        return values.astype(np.float32, copy=False)

    def indices(self, index: object, width: int, limit: int) -> Ints:
        values = self._array(index, (width,))
        if values.dtype.kind not in "iu":
            raise ValueError(f"accessors[{index}] should hold integers")
        if values.size and not 0 <= values.min() <= values.max() < limit:
            raise ValueError(f"accessors[{index}] has an index out of range; there are {limit}")
        return values.astype(np.int32)

    def _array(self, index: object, widths: tuple[int, ...]) -> Array:
        with reading(f"accessors[{natural(index)}]"):
            accessor, count = self.item("accessors", index), self.count(index)
            dtype, width = _COMPONENTS[accessor["componentType"]], _WIDTHS[accessor["type"]]
            if width not in widths:
                raise ValueError(f"{accessor['type']} is the wrong type here")
            check_counts(vertices=count)
            if "bufferView" in accessor:
                values = self._strided(accessor, dtype, count, width)
            elif count > max(sum(map(len, self._buffers.values())), 2**16):
                raise ValueError(f"it claims {count:,} entries but has no bufferView")
            else:
                values = np.zeros((count, width), dtype)
            if sparse := accessor.get("sparse"):
                changed, where = natural(sparse["count"]), sparse["indices"]
                rows = self._strided(where, _COMPONENTS[where["componentType"]], changed, 1)
                values = values.copy()
                values[rows[:, 0]] = self._strided(sparse["values"], dtype, changed, width)
            return values

    def _strided(self, source: Json, dtype: str, count: int, width: int) -> Array:
        data, start = self.view(source["bufferView"]), natural(source.get("byteOffset", 0))
        size = np.dtype(dtype).itemsize
        stride = natural(self.item("bufferViews", source["bufferView"]).get("byteStride", 0))
        stride = stride or size * width
        if count and start + stride * (count - 1) + size * width > len(data):
            raise ValueError(f"{count} entries do not fit in its {len(data)} bytes")
        return np.ndarray((count, width), dtype, data, start, (stride, size))


def decode_data_uri(uri: str) -> bytes:
    media_type, _, payload = uri.partition(",")
    data = unquote_to_bytes(payload)
    return binascii.a2b_base64(data + b"==") if media_type.endswith(";base64") else data


def _split_glb(data: bytes) -> tuple[bytes, memoryview | None]:
    """The JSON and the binary chunk. Each chunk is its length, its type and its bytes."""
    version, length = struct.unpack("<II", data[4:12].ljust(8, b"\0"))
    if len(data) < max(length, 20):
        raise RasterlabError(f"file cut short at byte {len(data)}: header says {length} bytes")
    if version != 2:
        raise RasterlabError(f"glTF version {version} is not supported; export as glTF 2.0")
    chunks: dict[bytes, memoryview] = {}
    at = 12
    while at + 8 <= length and len(chunks) < 2:
        size, kind = struct.unpack_from("<I4s", data, at)
        if at + 8 + size > len(data):
            raise RasterlabError(f"file cut short: the chunk at byte {at} claims {size} bytes")
        chunks[kind] = memoryview(data)[at + 8 : at + 8 + size]
        at += 8 + size
    if b"JSON" not in chunks:
        raise RasterlabError("damaged: no JSON chunk at byte 12")
    return bytes(chunks[b"JSON"]).rstrip(b"\0"), chunks.get(b"BIN\0")
