"""The tables of a PLY file, whose packed rows may hold lists of any length."""

from __future__ import annotations

import struct
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array, Floats, Ints
from ..errors import RasterlabError
from ..files import printable
from .assets import Assets
from .indexing import count_within
from .surface import check_counts


@dataclass(frozen=True)
class Property:
    name: str
    kind: str  # a struct code
    length_kind: str = ""  # for a list, the code of the length before its values


@dataclass
class Element:
    name: str
    count: int
    properties: list[Property] = field(default_factory=list)
    values: dict[str, Array] = field(default_factory=dict)
    lengths: dict[str, Ints] = field(default_factory=dict)  # of each row's list
    rows: Ints = field(default_factory=lambda: np.zeros(0, int))  # where each starts

    def columns(self, *spellings: str) -> Floats | None:
        """The first of several sets of properties ("u v", "s t") that is there, side by side."""
        for names in map(str.split, spellings):
            if all(name in self.values and name not in self.lengths for name in names):
                return np.column_stack([self.values[name] for name in names])
        return None


@dataclass
class Body:
    """The rows of all the elements, read in turn from byte `at`."""

    data: bytes
    byte_order: str
    at: int = 0
    line_ends: Ints | None = None  # for text: where the numbers of each line end in `data`

    @property
    def is_text(self) -> bool:
        return self.line_ends is not None

    def where(self, at: int) -> str:
        if self.line_ends is None:
            return f"byte {at}"
        at = min(at, len(self.data) - 1)
        return f"line {np.searchsorted(self.line_ends, at, side='right') + 1}"

    def read(self, element: Element, assets: Assets) -> None:
        """Fill in the element's values, and move past its rows."""
        if not (element.count and element.properties):
            return
        check_counts(vertices=element.count)
        rows = self._equal_rows(element)
        if rows is None:
            rows = self._walk(element, element.count, assets)
        element.rows = rows
        at, self.at = rows[:-1], int(rows[-1])
        for each in element.properties:
            size = self._format(each.kind).size
            if each.length_kind:
                lengths = element.lengths[each.name] = self._at(at, each.length_kind).astype(
                    np.intp
                )
                check_counts(int(lengths.sum(dtype=np.int64)) // 6)  # a triangle has six uvs
                at = at + self._format(each.length_kind).size
                places = np.repeat(at, lengths) + count_within(lengths) * size
                element.values[each.name], at = self._at(places, each.kind), at + lengths * size
            else:
                element.values[each.name], at = self._at(at, each.kind), at + size

    def _format(self, kind: str) -> struct.Struct:
        return struct.Struct(self.byte_order + ("d" if self.is_text else kind))

    def _at(self, offsets: Ints, kind: str) -> Array:
        """The value of this kind that starts at each byte offset."""
        dtype = np.dtype(self._format(kind).format)
        count = max(len(self.data) - dtype.itemsize + 1, 0)
        values: Array = np.ndarray((count,), dtype, self.data, strides=(1,))[offsets]
        return values.astype(dtype.newbyteorder("="), copy=False)

    def _equal_rows(self, element: Element) -> Ints | None:
        """Where the rows start and the last ends, if every list is as long as in the first row."""
        stride = int(self._walk(element, 1)[1]) - self.at
        if self.at + stride * element.count > len(self.data):
            if not any(each.length_kind for each in element.properties):
                raise self._cut_short(element, (len(self.data) - self.at) // stride)
            return None
        rows, offset = self.at + stride * np.arange(element.count + 1), 0
        for each in element.properties:
            length = 1
            if each.length_kind:
                lengths = self._at(rows[:-1] + offset, each.length_kind)
                if (lengths != lengths[0]).any():
                    return None
                length = int(lengths[0])
                offset += self._format(each.length_kind).size
            offset += length * self._format(each.kind).size
        return rows

    def _walk(self, element: Element, count: int, assets: Assets | None = None) -> Ints:
        """Where the rows start and the last ends, found one row at a time."""
        layout = [
            (self._format(each.kind).size, each.length_kind and self._format(each.length_kind))
            for each in element.properties
        ]
        rows, at, end = np.empty(count + 1, np.intp), self.at, len(self.data)
        for row in range(count):
            if assets and row % 65536 == 0:
                assets.progress("Reading", at / end)
            rows[row] = at
            for size, prefix in layout:
                length = 1
                if prefix:
                    if at + prefix.size > end:
                        raise self._cut_short(element, row)
                    (length,) = prefix.unpack_from(self.data, at)
                    if not length >= 0 or length % 1:
                        raise RasterlabError(f"{self.where(at)}: a list of length {length}")
                    at += prefix.size
                at += int(length) * size
            if at > end:
                raise self._cut_short(element, row)
        rows[count] = at
        return rows

    def _cut_short(self, element: Element, complete: int) -> RasterlabError:
        return RasterlabError(
            f"file cut short: header says {element.count} {printable(element.name)} rows, "
            f"{complete} complete at {self.where(len(self.data))}"
        )
