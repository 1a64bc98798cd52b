"""STL: a bare list of triangles, as text or in 50-byte records.

The normals that it stores are often zero or stale, so they are ignored.
"""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ..alike import first_equal
from ..arrays import Floats, Ints
from ..errors import RasterlabError
from ..material import Material
from . import text
from .assets import Assets
from .surface import BARE_COLOR, Attribute, Finish, Surface, check_counts, no_faces
from .text import Lines

_HEADER_BYTES = 84
_BATCH = 2**16
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_KEYWORDS = (b"facet", b"outer", b"vertex", b"endloop", b"endfacet", b"solid", b"endsolid", b"end")


def read(data: bytes, assets: Assets) -> Surface:
    # "solid" proves nothing, as binary files begin with it too; but their count holds a NUL.
    is_text = "\0" not in text.opening(data)[:_HEADER_BYTES] and re.search(
        r"(?im)^\s*(solid|facet)", text.opening(data)
    )
    return _read_text(data, assets) if is_text else _read_binary(data, assets)


def _read_binary(data: bytes, assets: Assets) -> Surface:
    if len(data) < _HEADER_BYTES:
        raise RasterlabError(f"file cut short, or not an STL: it has only {len(data)} bytes")
    claimed = int.from_bytes(data[80:_HEADER_BYTES], "little")
    complete, spare = divmod(len(data) - _HEADER_BYTES, _RECORD.itemsize)
    if claimed > complete:
        doubt = "" if data[83] == 0 else " (or not an STL)"
        raise RasterlabError(
            f"file cut short{doubt}: header says {claimed} triangles, {complete} "
            f"{'is' if complete == 1 else 'are'} complete at byte {len(data)}"
        )
    count = claimed or (0 if spare else complete)  # streaming writers leave the count at zero
    if count == 0:
        raise no_faces("empty solid")
    if count < complete:
        assets.warn(f"{assets.label}: ignored the data after the {count:,} triangles of its header")
    check_counts(count)
    records = np.frombuffer(data, _RECORD, count, _HEADER_BYTES)
    wild = ~np.isfinite(records["corners"]).reshape(count, 9).all(axis=1)
    if wild.any():
        at = _HEADER_BYTES + _RECORD.itemsize * int(wild.argmax())
        raise RasterlabError(f"byte {at}: a triangle's coordinates are not finite numbers")
    surface = _surface(records["corners"].reshape(-1, 3), np.full(count, 3, np.int32), assets)
    return _colored(surface, data[:80], records["attribute"])


def _surface(corners: Floats, sizes: Ints, assets: Assets) -> Surface:
    """Each vertex is written about six times. Dropping most repeats early saves much memory."""
    positions, indices, total = [], [], 0
    for start in range(0, len(corners), _BATCH):
        assets.progress("Joining", start / len(corners))
        batch = corners[start : start + _BATCH]
        first = first_equal(batch)
        kept = first == np.arange(len(batch))
        positions.append(batch[kept])
        indices.append((np.cumsum(kept, dtype=np.int32) - 1)[first] + total)
        total += len(positions[-1])
    points = np.concatenate(positions)
    # CAD tools write zero as 1e-16 in one facet and -3e-17 in the next, which would unjoin them.
    points[np.abs(points) < min(1e-13 * np.abs(points).max(), 1e-9)] = 0
    return Surface(points, np.concatenate(indices), sizes)


def _colored(surface: Surface, header: bytes, attribute: Ints) -> Surface:
    """A triangle's colour has five bits a channel. Two tools chose opposite conventions."""
    overall = re.search(rb"(?s)COLOR=(...)", header)
    if overall:  # Materialise: red is lowest, and a set top bit means the overall colour
        own, shifts = (attribute < 0x8000) & attribute.any(), [0, 5, 10]
    else:  # VisCAM: blue is lowest, and a set top bit means that there is a colour
        own, shifts = (attribute >= 0x8000) & (attribute & 0x7FFF).any(), [10, 5, 0]
    color = tuple(overall[1]) if overall and any(overall[1]) else BARE_COLOR
    if not own.any():
        return replace(surface, finishes=[Finish(material=Material(color=color))])
    colors = np.full((len(attribute), 4), (*color, 255), np.float32)
    colors[own, :3] = (attribute[own, None] >> np.array(shifts) & 31) * 255 / 31
    return replace(surface, colors=Attribute(colors, np.arange(len(surface.corners)) // 3))


def _read_text(data: bytes, assets: Assets) -> Surface:
    positions: list[Floats] = []
    starts: list[Ints] = []  # vertices before each facet
    numbers: list[Ints] = []  # its line
    total, ending, last_line = 0, b"", 0
    for block, first_line in text.blocks(data, assets.progress):
        lines = Lines(block, first_line)
        for row in np.flatnonzero(
            ~lines.starting_with(*_KEYWORDS) & (lines.word_counts > 0)
        ).tolist():
            if re.match(rb"(?i)[-+.\d]|vertex|[^#]*\svertex\s", lines.line(row)):
                lines.fail(row, "not an STL statement")
        vertices = lines.fields(b"vertex")
        positions.append(vertices.coordinates(3))
        vertices.refuse(vertices.counts > 3, "expected 3 numbers")
        facets = np.flatnonzero(lines.starting_with(b"facet"))
        starts.append(total + np.searchsorted(vertices.rows, facets))
        numbers.append(facets + first_line)
        total += len(vertices.rows)
        check_counts(total // 3)
        for row in np.flatnonzero(lines.starting_with(*_KEYWORDS))[-1:].tolist():
            ending, last_line = b"".join(lines.line(row).lower().split()), first_line + row

    first = np.concatenate(starts)
    if total == 0 and len(first) == 0:
        raise no_faces("empty solid")
    if not ending.startswith((b"endsolid", b"endfacet")) and ending != b"end":
        raise RasterlabError(f"line {last_line}: file cut short before endsolid")
    if len(first) == 0 or first[0] > 0:
        raise RasterlabError("damaged: a vertex comes before the first facet")
    sizes = np.diff(first, append=total)
    if (sizes < 3).any():
        line = np.concatenate(numbers)[(sizes < 3).argmax()]
        raise RasterlabError(f"line {line}: a facet has fewer than 3 vertices")
    if ending.startswith(b"endfacet"):
        assets.warn(f"{assets.label}: no endsolid after line {last_line}; it may be cut short")
    return _surface(np.concatenate(positions), sizes, assets)
