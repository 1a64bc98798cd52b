"""Materials and their maps."""

import numpy as np
import pytest

from tests.formats.building import PAINTED, RECTANGLE, TILE, area, load, painted, png


def material(statements, **pictures):
    return painted(statements, **pictures).parts[0].material


@pytest.mark.parametrize(
    ("statements", "opacity"),
    [
        ("d 0.25", 0.25),
        ("Tr 0.25", 0.75),
        ("d 1\nTr 0", 1),
        ("Tr 1", 1),
        ("d 0", 1),
        ("d 0,5", 0.5),
    ],
)
def test_opacity(statements, opacity):
    assert material(statements).opacity == opacity


def test_an_invisible_material_beside_a_visible_one_stays_invisible():
    source = PAINTED + "usemtl air\nf 1 2 3\n"
    model = load({"m.obj": source, "m.mtl": "newmtl paint\nnewmtl air\nd 0\n"})
    assert [part.material.opacity for part in model.parts] == [1, 0]


@pytest.mark.parametrize("line", ["Kd 1 0.2 0", "\tkd 1,0 0,2 0 # orange", "Kd 255 51 0"])
def test_colour(line):
    assert tuple(material(line).color) == (255, 51, 0, 255)


@pytest.mark.parametrize(
    ("statements", "strength"),
    [("Ks 1 1 1\nNs 250", 0.5), ("Ks 1 1 1\nNs 0", 1 / 64), ("Ks 1 1 1\nillum 1", 0), ("", None)],
)
def test_highlights(statements, strength):
    assert material(statements).specular == strength


def test_a_texture_is_not_multiplied_by_black():
    assert material("Kd 0 0 0\nmap_Kd tile.png", tile=TILE).tint == (1, 1, 1, 1)


def test_a_bad_value_is_a_warning_with_its_line():
    assert painted("Kd red").warnings == ['m.mtl: line 2: ignored the value "red"']


@pytest.mark.parametrize(
    "options",
    [
        "-s 2 4 1 -o -0.5 0 -clamp on {}",
        "{} -clamp on -o -.5 -s 2 4",
        '-o -0,5 -s 2 4 -clamp on "{}"',
    ],
)
def test_map_options(options):
    part = painted("map_Kd " + options.format("2 - tile.png"), **{"2 - tile": TILE}).parts[0]
    assert np.array_equal(part.material.texture.texels, TILE)
    assert part.material.texture.wrap == "clamp"
    assert part.mesh.uvs.tolist() == [[-0.5, 0], [1.5, 0], [1.5, 4], [-0.5, 4]]


def test_a_mask_becomes_the_alpha_of_the_texture():
    mask = np.array([[0, 255], [255, 0]]).repeat(2, axis=0).repeat(2, axis=1)
    masked = material("d 0\nmap_Kd tile.png\nmap_d mask.png", tile=TILE, mask=mask)
    assert masked.opacity == 1
    assert np.array_equal(masked.texture.texels[::2, ::2, :3], TILE[..., :3])
    assert np.array_equal(masked.texture.texels[..., 3], mask)


@pytest.mark.parametrize("keyword", ["norm", "bump", "map_Bump -bm 1.0"])
def test_a_normal_map_is_used_as_it_is(keyword):
    normals = np.array([[[128, 128, 255], [160, 110, 245]]])
    loaded = material(f"{keyword} n.png\nmap_Ks s.png", n=normals, s=TILE)
    assert np.array_equal(loaded.normal_map.texels[..., :3], normals)
    assert np.array_equal(loaded.specular_map.texels, TILE)


def test_a_height_field_leans_its_normals_downhill():
    rows, columns = np.mgrid[:16, :16]
    rising_right = material("bump -bm 8 h.png", h=columns * 16).normal_map.texels[8, 8]
    rising_up = material("bump -bm 8 h.png", h=240 - rows * 16).normal_map.texels[8, 8]
    slope = 16 / 255 * 8 * 0.005 * 16
    lean = int(128 - 127.5 * slope / np.hypot(1, slope))
    assert rising_right.tolist() == [lean, 128, 255, 255]
    assert rising_up.tolist() == [128, lean, 255, 255]


def test_names_keep_their_spaces_and_hashes():
    source = f"mtllib m.mtl\n{RECTANGLE}usemtl Material #2\nf 1 2 3\nusemtl Material #3\nf 1 3 4\n"
    library = "newmtl Material #3\nKd 0 0 1\nnewmtl Material #2\nKd 1 0 0\n"
    model = load({"m.obj": source, "m.mtl": library})
    assert {part.name: part.material.tint[:3] for part in model.parts} == {
        "Material #2": (1, 0, 0),
        "Material #3": (0, 0, 1),
    }


def test_faces_of_one_material_merge_and_materials_share_a_texture():
    source = PAINTED + "usemtl b\nf 1/1 2/2 3/3\ng other\nusemtl paint\nf 1/1 3/3 4/4\n"
    library = "newmtl paint\nmap_Kd t.png\nnewmtl b\nmap_Kd t.png\nnewmtl unused\nmap_Kd gone.png"
    model = load({"m.obj": source, "m.mtl": library, "t.png": png(TILE)})
    first, second = model.parts
    assert (len(first.mesh.faces), len(second.mesh.faces), model.warnings) == (3, 1, [])
    assert first.material.texture is second.material.texture


@pytest.mark.parametrize(
    ("others", "warning"),
    [
        ({}, "m.mtl: material file not found"),
        ({"m.mtl": "<!DOCTYPE html><html>404"}, "m.mtl: this is a web page"),
        ({"m.mtl": "newmtl other\nnewmtl another"}, 'material "paint" not found in m.mtl'),
        ({"m.mtl": "newmtl paint\nmap_Kd t.png"}, "t.png: texture not found"),
        ({"m.mtl": "newmtl paint\nmap_Kd t.png", "t.png": png(TILE)[:40]}, "t.png: damaged"),
        (
            {"m.mtl": "newmtl paint\nmap_Kd t.png", "t.png": "version https://git-lfs"},
            "t.png: this is a Git LFS",
        ),
    ],
)
def test_what_is_missing_is_named_and_the_model_still_loads(others, warning):
    model = load({"m.obj": PAINTED, **others})
    assert area(model) == 6
    assert [each[: len(warning)] for each in model.warnings] == [warning]


def test_a_renamed_pair_of_files_keeps_its_materials():
    model = load({"boat (1).obj": PAINTED, "boat (1).mtl": "newmtl paint\nKd 1 0 0"})
    assert model.parts[0].material.tint == (1, 0, 0, 1)
    assert "m.mtl" in model.warnings[0]


def test_warnings_are_printable_whatever_the_encoding():
    model = load({"m.obj": PAINTED, "m.mtl": b"newmtl paint\nmap_Kd T\xfcr\x1b.png"})
    assert model.warnings[0].startswith("T?r?.png: texture not found")
