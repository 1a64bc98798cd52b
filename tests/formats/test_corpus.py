"""Every file in the shared corpus gives the geometry, look or refusal that is listed for it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import images
from tests.formats.building import area, triangles

FILES = Path(__file__).resolve().parents[3] / "shared" / "files"
LISTING = FILES / "expected.json"
EXPECTED = json.loads(LISTING.read_text()) if LISTING.exists() else {}

pytestmark = pytest.mark.skipif(not EXPECTED, reason="../shared/files is absent")


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_refusal(name):
    with pytest.raises(rl.RasterlabError, match=re.escape(EXPECTED[name]["error"])) as refusal:
        rl.load(FILES / name)
    assert Path(name).name in str(refusal.value)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" not in EXPECTED[name]])
def test_geometry_and_look(name):
    expected, model = EXPECTED[name], rl.load(FILES / name)
    assert len(triangles(model)) == expected["triangles"]
    low, high = expected.get("area_range", [expected["area"]] * 2)
    assert low * (1 - 1e-4) <= area(model) <= high * (1 + 1e-4)
    bounds = np.array(expected["bounds"])
    assert np.abs(model.bounds - bounds).max() <= 1e-5 * np.linalg.norm(bounds[1] - bounds[0])
    for part in model.parts:
        assert np.allclose(np.linalg.norm(part.mesh.normals, axis=1), 1, atol=1e-4)
    if "look" in expected:
        assert model.warnings == []
        check_look(model, expected["look"], (FILES / name).parent)


def check_look(model, look, folder):
    materials, mesh = [part.material for part in model.parts], model.parts[0].mesh
    textures = [material.texture for material in materials if material.texture]
    if "texture" in look:
        assert textures
        assert all(texture.mipmaps for texture in textures)
    if look.get("texture", "(embedded)") != "(embedded)":
        picture = images.decode((folder / look["texture"]).read_bytes(), "")
        assert any(np.array_equal(texture.texels, picture) for texture in textures)
    for kd in look.get("kd", []):
        assert [255 * level for level in kd] in [list(each.color[:3]) for each in materials]
    if "opacity" in look:
        assert materials[0].opacity == look["opacity"]
    if "vertex_colors" in look:
        assert np.array_equal(mesh.colors[:, :3], 255 * np.array(look["vertex_colors"]))
    if "uv_scale" in look:
        unit_square = mesh.positions[:, :2] / [2, 3]
        assert np.allclose(mesh.uvs, unit_square * look["uv_scale"] + look["uv_offset"])
    if "uv_range" in look:
        assert [mesh.uvs.min(), mesh.uvs.max()] == look["uv_range"]
