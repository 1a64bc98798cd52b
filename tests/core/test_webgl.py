"""Nine scenes, against the pictures that Chromium's WebGL 2 drew of them."""

import json
from pathlib import Path

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import images

REFERENCE = Path(__file__).parent / "reference"
FLAT = ["subpixel_2d", "ties_2d"]
DEEP = [
    "culling",
    "faded_walls",
    "floor_bilinear",
    "floor_nearest",
    "inside_room",
    "intersections",
    "layers",
]


def read(name):
    description = json.loads((REFERENCE / f"{name}.json").read_text())
    picture = images.decode((REFERENCE / f"{name}.png").read_bytes(), name)
    return description, rl.Canvas(*description["size"]), picture[..., :3]


@pytest.mark.parametrize("name", FLAT)
def test_2d_batch_is_exact(name):
    description, canvas, expected = read(name)
    canvas.fill_triangle(*np.transpose(description["triangles"]), description["colors"])
    np.testing.assert_array_equal(canvas.pixels[..., :3], expected)


@pytest.mark.parametrize("name", FLAT)
def test_2d_one_at_a_time_is_exact(name):
    description, canvas, expected = read(name)
    for corners, color in zip(description["triangles"], description["colors"]):
        canvas.fill_triangle(*corners, color)
    np.testing.assert_array_equal(canvas.pixels[..., :3], expected)


@pytest.mark.parametrize("name", DEEP)
def test_3d_is_within_three_levels(name):
    description, canvas, expected = read(name)
    scene = rl.Scene()
    for part in description["parts"]:
        mesh = rl.Mesh(
            part["positions"], part["faces"], uvs=part.get("uvs"), colors=part.get("colors")
        )
        material = rl.Material("unlit", cull=part["cull"])
        if "texture" in part:
            material.texture = rl.Texture(part["texture"]["texels"], part["texture"]["filter"])
        if "fade" in part:
            material.fade = rl.DepthFade(*part["fade"])
        scene.add(mesh, material)
    canvas.render(scene, rl.Camera(**description["camera"]))
    difference = np.abs(canvas.pixels[..., :3].astype(int) - expected).max(axis=2)
    assert (difference <= 3).mean() >= 0.998
    assert (canvas.pixels[..., 3] == 255).all()
