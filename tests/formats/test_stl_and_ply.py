"""The formats of CAD tools and scanners."""

import struct

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.formats import stl
from tests.formats.building import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    TILE,
    area,
    area_vectors,
    binary_stl,
    load,
    ply,
    png,
    text_stl,
    triangles,
)

CUBE = CUBE_POINTS[CUBE_TRIANGLES]
BINARY, TEXT = binary_stl(CUBE), text_stl(CUBE)
ENCODINGS = "ascii", "binary_little_endian", "binary_big_endian"
MIXED = [*CUBE_QUADS[:3].tolist(), *CUBE_TRIANGLES[6:].tolist()]


@pytest.mark.parametrize(
    "data",
    [
        BINARY,
        binary_stl(CUBE, b"solid cube\n facet normal"),
        binary_stl(CUBE, b"<html>"),
        binary_stl(CUBE, b"solid cube") + b"\n",
        BINARY[:80] + bytes(4) + BINARY[84:],
        TEXT,
        TEXT.upper().replace(b"\n", b"\r\n"),
        TEXT.replace(b".", b","),
        TEXT.replace(b"endsolid", b"end solid"),
        TEXT.replace(b"solid s", b"solid vertex \xe4"),
        TEXT.replace(b"normal 0 0 0", b"normal -1.#IND00 nan nan"),
        TEXT.decode().encode("utf-16"),
    ],
    ids=range(12),
)
def test_stl_cube(data):
    model = load({"m.stl": data})
    assert np.array_equal(triangles(model), CUBE)
    part = model.parts[0]
    assert (len(part.mesh.positions), part.material.cull, model.warnings) == (24, "back", [])


def test_stl_facets_join_across_batches(monkeypatch):
    monkeypatch.setattr(stl, "_BATCH", 7)
    model = load({"m.stl": BINARY})
    assert np.array_equal(triangles(model), CUBE)
    assert model.parts[0].material.cull == "back"


def test_stl_facets_join_despite_rounding_noise_around_zero():
    noise = np.random.default_rng(0).normal(0, 1e-16, CUBE.shape)
    assert load({"m.stl": binary_stl(CUBE + 1 + noise)}).parts[0].material.cull == "back"


def test_stl_colours_follow_the_tool_that_wrote_them():
    def colors(header, attributes):
        part = load({"m.stl": binary_stl(CUBE[[0, 2]], header, attributes)}).parts[0]
        levels = (
            np.ones((2, 3))
            if part.mesh.colors is None
            else part.mesh.colors[part.mesh.faces[:, 0], :3] / 255
        )
        return (levels * part.material.color[:3]).round().tolist()

    assert colors(b"", [0x801F, 0xFC00]) == [[0, 0, 255], [255, 0, 0]]
    assert colors(b"COLOR=\1\2\3\xff", [0x001F, 0x8000]) == [[255, 0, 0], [1, 2, 3]]
    assert colors(b"COLOR=\1\2\3\xff", 0) == [[1, 2, 3]] * 2
    assert colors(b"", 0x2020) == [[204] * 3] * 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (BINARY[:-1], "header says 12 triangles, 11 are complete at byte 683"),
        (binary_stl(CUBE, b"solid")[:200], "header says 12 triangles, 2 are complete"),
        (BINARY[:80] + b"\xff" * 4 + BINARY[84:], "header says 4294967295 triangles"),
        (BINARY[:50], "only 50 bytes"),
        (binary_stl(CUBE * [1, np.nan, 1]), "byte 84: .* not finite"),
        (TEXT[: TEXT.index(b"endloop")], "line 6: file cut short"),
        (TEXT.replace(b"vertex -1.0 -1.0 1.0\n", b"\n", 1), "line 2: a facet has fewer than 3"),
        (TEXT.replace(b"-1.0 -1.0 1.0", b"-1.0 x 1.0", 1), "line 5: bad number"),
    ],
    ids=range(8),
)
def test_stl_refusals(data, message):
    with pytest.raises(rl.RasterlabError, match=f"^m.stl: .*{message}"):
        load({"m.stl": data})


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("faces", [CUBE_QUADS.tolist(), MIXED, MIXED[::-1]])
def test_ply_cube(encoding, faces):
    model = load({"m.ply": ply(CUBE_POINTS, faces, encoding)})
    assert (len(triangles(model)), area(model), model.parts[0].material.cull) == (12, 24, "back")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_ply_refusals(encoding):
    data = ply(CUBE_POINTS, MIXED, encoding)
    for damaged, message in [
        (data[:-3], "cut short: header says 9 face rows, 8 complete at (line 27|byte)"),
        (data[:60], "no end_header"),
        (data.replace(b"vertex 8", b"vertex 6000000"), "header says 6000000 vertex rows"),
        (data.replace(b"face 9", b"face 4000000000"), "over the limit"),
        (data.replace(b"double y", b"real y"), "line 5: bad header line"),
        (data.replace(b"double y", b"double q"), "needs vertices with x, y, z"),
        (
            ply(CUBE_POINTS, [[0, 1, 2], [0, 1, 8]], encoding),
            "(line 20|byte ...): face 2: vertex index 8",
        ),
    ]:
        with pytest.raises(rl.RasterlabError, match=f"^m.ply: .*{message}"):
            load({"m.ply": damaged})


def test_ply_data_may_begin_with_a_newline_byte():
    (x,) = struct.unpack("<d", b"\n\0\0\0\0\0\xf0?")
    data = ply([[x, 0, 0], [3, 0, 0], [1, 1, 0]], [[0, 1, 2]], "binary_little_endian")
    for newline in (b"\n", b"\r\n"):
        header, body = data.split(b"end_header\n")
        variant = (header + b"end_header\n").replace(b"\n", newline) + body
        assert triangles(load({"m.ply": variant}))[0, 0, 0] == x


def square(vertex_properties, vertex_values, face_header, face_rows, comments=""):
    properties = "".join(
        f"property {each}\n" for each in ["float x", "float y", "float z", *vertex_properties]
    )
    rows = "".join(f"{xy} 0 {vertex_values}\n" for xy in ("0 0", "1 0", "0 1", "1 1"))
    header = f"ply\nformat ascii 1.0\n{comments}element vertex 4\n{properties}{face_header}"
    return f"{header}\nend_header\n{rows}{face_rows}\n"


FACES = "element face 2\nproperty list uchar int vertex_indices"


@pytest.mark.parametrize(
    ("kind", "values"),
    [("uchar", "255 51 0 255"), ("float", "1 0.2 0 0"), ("ushort", "65535 13107 0 65535")],
)
def test_ply_vertex_colours(kind, values):
    channels = [f"{kind} {name}" for name in ("red", "green", "blue", "alpha")]
    mesh = load({"m.ply": square(channels, values, FACES, "3 0 1 2\n3 2 1 3")}).parts[0].mesh
    assert np.allclose(mesh.colors, [255, 51, 0, 255])


def test_ply_face_colours():
    header = FACES + "".join(f"\nproperty uchar {name}" for name in ("red", "green", "blue"))
    mesh = load({"m.ply": square([], "", header, "3 0 1 2 9 0 0\n3 2 1 3 0 0 9")}).parts[0].mesh
    assert mesh.colors[mesh.faces, :3].tolist() == [[[9, 0, 0]] * 3, [[0, 0, 9]] * 3]


def test_ply_with_a_texture_for_each_face():
    header = FACES + "\nproperty list uchar float texcoord\nproperty int texnumber"
    rows = "3 0 1 2 6 0 0 1 0 0 1 1\n3 2 1 3 6 0 1 1 0 1 1 0"
    source = square(
        [], "", header, rows, "comment TextureFile A a.png\ncomment TextureFile b.png\n"
    )
    model = load({"m.ply": source, "A a.png": png(TILE), "b.png": png(TILE[::-1])})
    for part, picture, corner in zip(model.parts, (TILE, TILE[::-1]), (1, 0)):
        assert np.array_equal(part.material.texture.texels, picture)
        assert np.array_equal(part.mesh.uvs, part.mesh.positions[:, :2])
        assert [corner, corner] in part.mesh.uvs.tolist()


def test_ply_strips():
    header = "element tristrips 1\nproperty list int int vertex_indices"
    model = load({"m.ply": square([], "", header, "8 0 1 2 -1 0 1 2 3")})
    assert area_vectors(model).tolist() == [[0, 0, 0.5]] * 3
