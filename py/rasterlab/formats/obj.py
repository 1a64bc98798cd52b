"""Wavefront OBJ: positions (v), uvs (vt) and normals (vn), and faces (f) that index them."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ..arrays import Array, Floats, Ints
from ..errors import RasterlabError
from . import mtl, text
from .assets import Assets
from .surface import Attribute, Surface, check_counts, no_faces
from .text import Fields, Lines
from .topology import BY_ANGLE, FLAT

_LISTS = ("v", "vt", "vn")  # in the order that a corner names them: f v/vt/vn
_NOUNS = {"v": "vertex", "vt": "texture coordinate", "vn": "normal"}

# Only lists of numbers are continued: in Shift-JIS a name or comment can end in a backslash byte.
_CONTINUED = re.compile(
    rb"(?m)^[ \t]*(?:v[tn]?|f|l|p|curv2?|surf|parm|trim|hole)[ \t](?:[^#\n]*\\[ \t]*\n)+.*"
)
_STATEMENTS = (b"v", b"vt", b"vn", b"f", b"usemtl", b"s", b"g", b"o", b"#")
_DAMAGED = re.compile(rb"(v[tn]?|f)?[-+./\d]|(v[tn]?|f)[,;\x80-\xff]|[^#]*[\x01-\x08\x0e-\x19]")


def read(data: bytes, assets: Assets) -> Surface:
    reader = _Reader()
    for block, first_line in text.blocks(data, assets.progress):
        if b"\\" in block:
            block = _CONTINUED.sub(_join_lines, block)
        reader.add(Lines(block, first_line))
    if reader.last_face_is_partial and not data[-2:].strip(b"\0")[-1:].isspace():
        raise RasterlabError(f"line {reader.last_face_is_partial}: file cut short inside a face")
    surface = reader.surface()
    finishes = mtl.finishes(reader.libraries, list(reader.materials), assets)
    return replace(surface, finishes=finishes)


def _join_lines(statement: re.Match[bytes]) -> bytes:
    """The newlines move to the end, so that later lines keep their numbers."""
    joined, breaks = re.subn(rb"\\[ \t]*\n", b" ", statement[0])
    return joined + b"\n" * breaks


class _Reader:
    """Collects the arrays of each block, and the state that carries over to the next."""

    def __init__(self) -> None:
        self.pieces: defaultdict[str, list[Array]] = defaultdict(list)
        self.totals = dict.fromkeys((*_LISTS, "triangles"), 0)
        self.libraries: list[str] = []
        self.materials = {"": 0}
        self.groups = {"off": FLAT, "0": FLAT, "": FLAT}
        self.current = {"usemtl": 0, "s": BY_ANGLE}
        self.has_lines = False
        self.last_face_is_partial = 0  # its line number, if the text so far ends with one

    def add(self, lines: Lines) -> None:
        self._add_rare_statements(lines)
        lists = {keyword: lines.fields(keyword.encode()) for keyword in _LISTS}
        faces = lines.fields(b"f")
        self._add_vertices(lists["v"])
        self.pieces["vt"].append(lists["vt"].table(1, 2).astype(np.float32))
        self.pieces["vn"].append(lists["vn"].table(3, 3).astype(np.float32))
        self._add_faces(faces, lists)
        self._add_setting("usemtl", self.materials, lines, faces)
        self._add_setting("s", self.groups, lines, faces)
        for keyword, fields in lists.items():
            self.totals[keyword] += len(fields.rows)
        self.totals["triangles"] += int(np.maximum(faces.counts - 2, 1).sum())
        most = max(self.totals[keyword] for keyword in _LISTS)
        check_counts(self.totals["triangles"], most, len(self.materials))

    def _add_rare_statements(self, lines: Lines) -> None:
        self.has_lines |= bool(lines.starting_with(b"l", b"curv").any())
        rare = ~lines.starting_with(*_STATEMENTS, b"l", b"p") & (lines.word_counts > 0)
        for row in np.flatnonzero(rare).tolist():
            line = lines.line(row)
            keyword = line.split(None, 1)[0].lower()
            if keyword == b"mtllib":
                self.libraries.append(text.as_name(line[len(keyword) :]))
            elif keyword == b"surf":
                lines.fail(row, "free-form (NURBS) surfaces are not supported; export a mesh")
            elif _DAMAGED.match(line):  # skipping it would renumber every later vertex
                lines.fail(row, "not an OBJ statement")

    def _add_vertices(self, fields: Fields) -> None:
        colored = fields.counts >= 6
        table = fields.coordinates(6 if colored.any() else 3)
        self.pieces["v"].append(table[:, :3])
        if colored.any():
            self.pieces["colored"].append(np.flatnonzero(colored) + self.totals["v"])
            self.pieces["colors"].append(table[colored, 3:].astype(np.float32))

    def _add_faces(self, faces: Fields, lists: dict[str, Fields]) -> None:
        indices = _corner_indices(faces)
        if len(faces.rows) and faces.rows[-1] == len(faces.lines.ends) - 1:
            forms = (indices[:, indices.shape[1] - faces.counts[-1] :] != 0).T.tolist()
            partial = len(forms) < 3 or forms[-1] != forms[0]
            self.last_face_is_partial = partial * (faces.lines.first_line + int(faces.rows[-1]))
        else:
            self.last_face_is_partial = 0
        for keyword, index in zip(_LISTS, indices):
            if (index < 0).any():  # counts back from the entries above this face
                above = self.totals[keyword] + np.searchsorted(lists[keyword].rows, faces.rows)
                counted = index + np.repeat(above, faces.counts) + 1
                index = np.where((index < 0) & (counted > 0), counted, index)
            self.pieces[f"{keyword} index"].append(index)
        self.pieces["sizes"].append(faces.counts)
        self.pieces["lines"].append(faces.rows + faces.lines.first_line)

    def _add_setting(self, keyword: str, ids: dict[str, int], lines: Lines, faces: Fields) -> None:
        """Give each face the value of the last `usemtl` or `s` above it."""
        rows = np.flatnonzero(lines.starting_with(keyword.encode()))
        values = [self.current[keyword]]
        for row in rows.tolist():
            name = text.as_name(lines.line(row)[len(keyword) :])
            if keyword == "s":
                name = name.partition("#")[0].strip().lower()
            values.append(ids.setdefault(name, len(ids)))
        self.current[keyword] = values[-1]
        self.pieces[keyword].append(np.array(values, np.int32)[np.searchsorted(rows, faces.rows)])

    def surface(self) -> Surface:
        if not self.totals["triangles"]:
            found = "points only" if self.totals["v"] else "no OBJ statements"
            raise no_faces("lines only" if self.has_lines else found)
        sizes = self._join("sizes")
        corners = self._checked_index("v", sizes) - 1
        finish = self._join("usemtl")
        used = np.bincount(finish, minlength=len(self.materials)) > 0
        self.materials = {name: index for name, index in self.materials.items() if used[index]}
        return Surface(
            self._join("v"),
            corners,
            sizes,
            uvs=self._attribute("vt", sizes),
            normals=self._attribute("vn", sizes),
            colors=Attribute(self._colors(), corners) if self.pieces["colors"] else None,
            smoothing=self._join("s"),
            finish_of_polygon=(np.cumsum(used, dtype=np.int32) - 1)[finish],
        )

    def _join(self, key: str) -> Array:
        return np.concatenate(self.pieces.pop(key))

    def _checked_index(self, keyword: str, sizes: Ints) -> Ints:
        index, total = self._join(f"{keyword} index"), self.totals[keyword]
        wrong = (index < (1 if keyword == "v" else 0)) | (index > total)
        if wrong.any():
            face = np.searchsorted(np.cumsum(sizes), wrong.argmax(), side="right")
            raise RasterlabError(
                f"line {self._join('lines')[face]}: {_NOUNS[keyword]} index "
                f"{index[wrong.argmax()]} is out of range; the file has {total:,}, counted from 1"
            )
        return index

    def _attribute(self, keyword: str, sizes: Ints) -> Attribute | None:
        if not self.totals[keyword]:  # some exporters write the indices all the same
            return None
        values = self._join(keyword)
        absent = np.full_like(values[:1], np.nan)  # for index 0
        return Attribute(np.concatenate([absent, values]), self._checked_index(keyword, sizes))

    def _colors(self) -> Floats:
        given = self._join("colors")
        colors = np.full((self.totals["v"], 4), np.nan, np.float32)
        colors[self._join("colored"), :3] = given if (given > 2).any() else given * 255
        return colors


def _corner_indices(faces: Fields) -> Ints:
    """(3, corners): the v, vt and vn that each corner names, 0 where it names none."""
    indices = np.zeros((3, faces.counts.sum()), np.int32)
    if b"/" not in faces.text:
        indices[0] = _narrowed(faces.parse(np.int64))
        return indices
    slashed = faces.text.replace(b"//", b"/0/")
    spaced = Lines(slashed.replace(b"/", b" "))
    numbers = replace(faces, text=spaced.text, counts=spaced.word_counts)
    values = _narrowed(numbers.parse(np.int64))
    opens_corner = np.frombuffer(slashed, np.uint8)[spaced.word_edges[::2] - 1] != ord("/")
    corner = np.cumsum(opens_corner, dtype=np.intp) - 1
    slot = np.arange(len(values)) - np.append(np.flatnonzero(opens_corner), 0)[corner]
    if opens_corner.sum() != indices.shape[1] or (slot > 2).any() or (corner < 0).any():
        malformed = [re.search(rb"\s/|(/[^\s/]*){3}", b" " + line) for line in slashed.split(b"\n")]
        faces.refuse(np.array(list(map(bool, malformed))), "a corner is v, v/vt, v//vn or v/vt/vn")
    indices[slot, corner] = values
    return indices


def _narrowed(values: Ints) -> Ints:
    """Keep a huge index out of range, where a cast to 32 bits could wrap it into range."""
    return values.clip(-(2**31) + 1, 2**31 - 1)
