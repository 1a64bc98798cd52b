"""PLY: a text header that describes tables ("elements"), then their rows as text or binary.

Text rows are first parsed into float64s, so one walk over packed rows serves both encodings.
"""

from __future__ import annotations

import codecs
import re
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints
from ..errors import RasterlabError
from ..files import printable
from ..material import Material
from . import text
from .assets import Assets
from .ply_rows import Body, Element, Property
from .polygons import unstrip
from .surface import Attribute, Finish, Surface, check_counts, no_faces

_TYPE_NAMES = {
    "b": "char int8",
    "B": "uchar uint8",
    "h": "short int16",
    "H": "ushort uint16",
    "i": "int int32",
    "I": "uint uint32",
    "q": "int64",
    "Q": "uint64",
    "e": "float16",
    "f": "float float32",
    "d": "double float64",
}
_TYPES = {name: code for code, names in _TYPE_NAMES.items() for name in names.split()}
_BYTE_ORDERS = {"ascii": "=", "binary_little_endian": "<", "binary_big_endian": ">"}
_MAX_HEADER_BYTES = 2**17


def read(data: bytes, assets: Assets) -> Surface:
    end = re.search(
        r"(?im)(?:^|\r)[ \t]*end_header[ \t]*(\r\n|\n|\r|$)", text.opening(data, _MAX_HEADER_BYTES)
    )
    if end is None:
        raise RasterlabError(f"cut short or not a PLY file: no end_header in {len(data)} bytes")
    header = re.split(r"\r\n|\n|\r", end.string[: end.start(1)])
    encoding, elements, textures = _parse_header(header)
    vertex, face, strips = (
        next((each for each in elements if each.name == name), Element(name, 0))
        for name in ("vertex", "face", "tristrips")
    )
    if face.count + strips.count == 0:
        edges = any(each.name == "edge" and each.count for each in elements)
        raise no_faces("lines only" if edges else "points only")
    check_counts(face.count, vertex.count)

    if encoding == "ascii":
        body = _text_body(data, len(header), assets)
    else:
        start = len(end.string[: end.end()].encode("utf-8", "surrogateescape"))
        start += 3 * data.startswith(codecs.BOM_UTF8)
        body = Body(data, _BYTE_ORDERS[encoding], at=start)
    for element in elements:
        body.read(element, assets)
    if body.is_text and body.at < len(body.data):
        raise RasterlabError(f"{body.where(body.at)}: more numbers than the header describes")
    surface = _surface(vertex, face, *_polygons(face if face.count else strips, vertex.count, body))
    return _textured(surface, face, textures, assets) if surface.uvs else surface


def _parse_header(lines: list[str]) -> tuple[str, list[Element], list[str]]:
    encoding, elements, textures = "", list[Element](), []
    for number, line in enumerate(lines, 1):
        match line.lower().split():
            case ["format", name, *_] if name in _BYTE_ORDERS:
                encoding = name
            case ["element", name, count] if re.fullmatch("[0-9]{1,18}", count):
                elements.append(Element(name, int(count)))
            case ["property", kind, name] if elements and kind in _TYPES:
                elements[-1].properties.append(Property(name, _TYPES[kind]))
            case ["property", "list", size, kind, name] if elements and {size, kind} <= {*_TYPES}:
                elements[-1].properties.append(Property(name, _TYPES[kind], _TYPES[size]))
            case ["comment", "texturefile", _, *_]:
                textures.append(line.split(None, 2)[2].strip())
            case ["format" | "element" | "property", *_]:
                raise RasterlabError(f'line {number}: bad header line: "{printable(line)}"')
    if not encoding:
        raise RasterlabError("line 2: the header has no format line")
    return encoding, elements, textures


def _text_body(data: bytes, header_lines: int, assets: Assets) -> Body:
    pieces: list[bytes] = []
    counts: list[Ints] = [np.zeros(header_lines, np.intp)]
    for block, line in text.blocks(data, assets.progress):
        skipped = max(header_lines + 1 - line, 0)
        if rows := b"".join(block.split(b"\n", skipped)[skipped:]):
            fields = text.Lines(rows, line + skipped).fields()
            pieces.append(fields.parse().tobytes())
            counts.append(fields.counts)
    return Body(b"".join(pieces), "=", line_ends=8 * np.cumsum(np.concatenate(counts)))


def _polygons(face: Element, vertices: int, body: Body) -> tuple[Ints, Ints]:
    """The corners and sizes of the faces, or of the triangles in a table of strips."""
    name = next((name for name in face.lengths if name.startswith("vertex_ind")), None)
    if name is None:
        raise RasterlabError("the header gives its faces no list of vertex_indices")
    indices, sizes = face.values[name], face.lengths[name]
    lowest = -1 if face.name == "tristrips" else 0
    wrong = ~((indices >= lowest) & (indices < vertices) & (indices == np.floor(indices)))
    if wrong.any():
        row = np.searchsorted(np.cumsum(sizes), wrong.argmax(), side="right")
        raise RasterlabError(
            f"{body.where(face.rows[row])}: face {row + 1:,}: vertex index "
            f"{indices[wrong.argmax()]:.12g} is out of range; the file has {vertices:,}, from 0"
        )
    corners: Ints = indices.astype(np.int32)
    if face.name == "tristrips":
        corners = unstrip(np.insert(corners, np.cumsum(sizes), -1)).ravel()
        sizes = np.full(len(corners) // 3, 3)
    return corners, sizes


def _surface(vertex: Element, face: Element, corners: Ints, sizes: Ints) -> Surface:
    positions = vertex.columns("x y z")
    if positions is None:
        raise RasterlabError("the header needs vertices with x, y, z")

    def by_vertex(values: Floats | None) -> Attribute | None:
        return None if values is None else Attribute(values.astype(np.float32), corners)

    uvs = by_vertex(vertex.columns("s t", "u v", "texture_u texture_v", "texture_s texture_t"))
    if "texcoord" in face.lengths:  # MeshLab's: a uv for each corner, or none for a whole face
        whole = face.lengths["texcoord"] == 2 * sizes
        values = np.full((len(corners), 2), np.nan, np.float32)
        given = face.values["texcoord"][np.repeat(whole, face.lengths["texcoord"])]
        values[np.repeat(whole, sizes)] = given.reshape(-1, 2)
        uvs = Attribute(values, np.arange(len(corners)))
    colors, face_colors = by_vertex(_colors(vertex)), _colors(face)
    if face_colors is not None and (colors is None or (colors.values == colors.values[0]).all()):
        colors = Attribute(face_colors, np.repeat(np.arange(face.count), sizes))
    normals = by_vertex(vertex.columns("nx ny nz", "normal_x normal_y normal_z"))
    return Surface(positions, corners, sizes, uvs, normals, colors)


def _colors(element: Element) -> Floats | None:
    """RGBA from 0 to 255, whether stored as bytes, 16-bit integers or fractions."""
    spellings = ("red green blue", "r g b", "diffuse_red diffuse_green diffuse_blue")
    rgb, alpha = element.columns(*spellings), element.columns("alpha")
    if rgb is None:
        return None
    kind = next(
        each.kind for each in element.properties if each.name in ("red", "r", "diffuse_red")
    )
    colors = np.full((len(rgb), 4), 255, np.float32)
    # Tools that have no use for alpha leave it at zero.
    for target, values in ((colors[:, :3], rgb), (colors[:, 3:], alpha)):
        if values is not None and (values is rgb or values.any()):
            fractions = kind in "efd" and not (values > 2).any()
            target[:] = values * (255 if fractions else 1 / 257 if (values > 255).any() else 1.0)
    return colors


def _textured(surface: Surface, face: Element, names: list[str], assets: Assets) -> Surface:
    """The header's textures replace the colours, which are then a blurred copy or plain grey."""
    textures = [assets.texture(assets.image(name)) for name in names]
    if not any(textures):
        return surface
    finishes = [
        Finish(name, Material(texture=texture) if texture else None)
        for name, texture in zip(names, textures)
    ]
    number = face.columns("texnumber")
    chosen = None
    if number is not None:
        known = (number[:, 0] >= 0) & (number[:, 0] < len(names))
        chosen = np.where(known, number[:, 0], 0).astype(np.int32)
    return replace(surface, colors=None, finishes=finishes, finish_of_polygon=chosen)
