"""OBJ as exporters and text editors write it."""

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import files
from rasterlab.formats import text
from tests.formats.building import RECTANGLE, UVS, area, load, triangles

QUAD = RECTANGLE + "f 1 2 3 4\n"


@pytest.mark.parametrize(
    "source",
    [
        QUAD.replace("\n", "\r\n"),
        QUAD.replace("\n", "\r"),
        QUAD.replace(" ", "\t"),
        QUAD.replace(" ", "   ").replace("\n", " \n\n  "),
        QUAD.replace("\n", " # a comment, 1/2\n"),
        QUAD.replace("v 2 3 0", "v 2,0 3,0 0,0"),
        QUAD.replace("v 2 3 0", "v 2.0, 3.0, 0.0"),
        QUAD.replace("v 2 3 0", "v +.2e+001 3. -0 1.0"),
        QUAD.replace("v 2 3 0", "v 2 \\\n3 \\ \n 0"),
        QUAD.replace("1 2 3 4", "-4 -3 -2 -1") + "v 9 9 9\n",
        QUAD.replace("1 2 3 4", "1/ 2/ 3// 4//"),
        QUAD.replace("1 2 3 4", "1/1/1 2/2/2 3/3/3 4/4/4"),
        QUAD.upper(),
        QUAD.replace(" ", "\xa0").replace("\nv", "\n\ufeffv"),
        QUAD.rstrip(),
        QUAD + "\0",
        QUAD + "\x1a",
        "f 1 2 3 4\n" + RECTANGLE,
        "# saved in C:\\models\\\n" + QUAD,
        "Exported by some tool\nvp 0.5\nl 1 2\np 1\n" + QUAD,
        QUAD.encode("utf-8-sig"),
        QUAD.encode("utf-16"),
        b"# Fl\xe4che\n" + QUAD.encode(),
    ],
)
def test_spellings_of_one_rectangle(source):
    model = load({"m.obj": source})
    assert (len(triangles(model)), area(model)) == (2, 6)
    assert model.bounds.tolist() == [[0, 0, 0], [2, 3, 0]]
    assert model.warnings == []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (RECTANGLE + "f 1 2 5\n", "line 5: vertex index 5 is out of range"),
        (RECTANGLE + "f 0 1 2\n", "line 5: vertex index 0 is out of range"),
        (RECTANGLE + "f 1 2 -5\n", "line 5: vertex index -5 is out of range"),
        (RECTANGLE + "f 1 2 4294967299\n", "line 5: vertex index .* out of range"),
        (RECTANGLE + UVS + "f 1/1 2/2 3/9\n", "line 9: texture coordinate index 9"),
        (RECTANGLE + "f 1 2 x\n", 'line 5: expected whole numbers: "f 1 2 x"'),
        (RECTANGLE + "f 1 2 -\nf 1 2 3\n", "line 5: expected whole numbers"),
        (RECTANGLE + "f 1 2 /3\n", "line 5: a corner is"),
        (RECTANGLE + "f 1 2 3/1/1/1\n", "line 5: a corner is"),
        ("v 0 \\\n 0 0\nv 1 1\n" + QUAD, "line 3: cut short, expected 3 numbers"),
        (QUAD.replace("2 3 0", "2 three 0"), "line 3: bad number"),
        (QUAD.replace("2 3 0", "2 nan 0"), "line 3: not a finite position"),
        (QUAD.replace("2 3 0", "2 1e300 0"), "vertex 3 is at"),
        (QUAD.replace("v 2 3", "v2 3"), "line 3: not an OBJ statement"),
        (QUAD + "f 1 2", "line 6: file cut short"),
        (QUAD + UVS + "f 1/1 2/2 3", "line 10: file cut short"),
        (QUAD + "\0" * 100, "line 6: binary data"),
        (QUAD + "cstype bspline\nsurf 0 1 0 1 1 2 3 4\n", "line 7: free-form .NURBS"),
        (RECTANGLE, r"no faces \(points only\)"),
        ("Dear diary\n", r"no faces \(no OBJ statements\)"),
        (QUAD.encode("utf-16")[:-1], "damaged or cut-off utf-16"),
    ],
)
def test_refusals_name_the_file_the_line_and_the_cause(source, message):
    with pytest.raises(rl.RasterlabError, match=f"^m.obj: {message}"):
        load({"m.obj": source})


@pytest.mark.parametrize("junk", ["0 0 0", "nan nan nan", "-1.#IND00 1.#QNAN 0", "-nan(ind) 0 0"])
def test_useless_normals_are_computed_afresh(junk):
    mesh = (
        load(f"{RECTANGLE}vn {junk}\nvn 0 2 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2\n").parts[0].mesh
    )
    assert mesh.normals[mesh.faces].tolist() == [[[0, 0, 1]] * 3, [[0, 1, 0]] * 3]


@pytest.mark.parametrize("red", ["1 0 0", "255 0 0", "1 0 0 1"])
def test_vertex_colours_in_either_range_and_white_where_absent(red):
    part = load(QUAD.replace("v 0 0 0", f"v 0 0 0 {red}")).parts[0]
    assert part.mesh.colors.tolist() == [[255, 0, 0, 255]] + [[255] * 4] * 3
    assert part.material.tint == (1, 1, 1, 1)


def test_edges_written_as_faces_are_left_out_with_a_warning():
    model = load(RECTANGLE + "f 1 2\nf 1 2 3\n")
    assert area(model) == 3
    assert "fewer than three corners" in model.warnings[0]


@pytest.mark.parametrize("block_bytes", [1, 2, 7, 16, 61])
def test_where_blocks_end_changes_nothing(monkeypatch, block_bytes):
    source = "".join(
        f"usemtl é{z % 2}\r\ns {z}\r\nv 0 0 {z}\r\nv 2 \\\r\n0 {z}\r\nv 0 3 {z}\r\nvt {z} 1\r\n"
        "f -3/-1 \\\r\n -2/-1 -1/-1\r\n"
        for z in range(5)
    )
    whole = load(source)
    monkeypatch.setattr(text, "BLOCK_BYTES", block_bytes)
    pieces = load(source)
    assert [part.name for part in pieces.parts] == ["é0", "é1"]
    assert np.array_equal(triangles(pieces), triangles(whole))
    assert all(np.array_equal(p.mesh.uvs[:, 0], p.mesh.positions[:, 2]) for p in pieces.parts)
    with pytest.raises(rl.RasterlabError, match="line 46: bad number"):
        load(source + "v 1 2 x\r\n")


def test_progress_rises_through_a_load(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 64)
    reports = []
    with files.reporting(lambda *report: reports.append(report)):
        load(QUAD * 20)
    labels, fractions = zip(*reports)
    assert all("m.obj" in label for label in labels)
    assert list(fractions) == sorted(fractions)
    assert len(set(fractions)) > 10
    assert fractions[0] == 0 and 0.9 < fractions[-1] <= 1
