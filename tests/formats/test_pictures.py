"""Loaded models, drawn: the conventions of each format must survive to the pixels."""

import numpy as np
import pytest

import rasterlab as rl
from tests.formats.building import CUBE_POINTS, CUBE_QUADS, Gltf, load, obj, painted

LEANING_UP, LEANING_RIGHT = [[[128, 218, 218]]], [[[218, 128, 218]]]


def picture(model, lights=None):
    scene, canvas = rl.Scene(lights), rl.Canvas(32, 32)
    scene.add(model, specular=0)
    canvas.render(scene, rl.Camera.framing(model.bounds, 1, direction=(0, 0, 1)))
    return canvas.pixels[..., :3].astype(int)


def bumpy_obj(normals):
    return painted("Kd 1 1 1\nmap_Bump n.png", n=normals)


def bumpy_gltf(normals):
    gltf = Gltf()
    slot = gltf.texture(normals)
    gltf.attributes["TEXCOORD_0"] = gltf.accessor([[0, 1], [1, 1], [0, 0]])  # the image upright
    return gltf.material(normalTexture=slot).load()


@pytest.mark.parametrize("make", [bumpy_obj, bumpy_gltf])
@pytest.mark.parametrize(("normals", "towards"), [(LEANING_UP, (0, 1)), (LEANING_RIGHT, (1, 0))])
def test_green_in_a_normal_map_is_up_the_image_and_red_is_right(make, normals, towards):
    x, y = towards
    facing, across = (
        picture(make(normals), [rl.DirectionalLight((side * x, side * y, 1))]).max()
        for side in (1, -1)
    )
    assert facing >= 253 and across <= 3


def test_winding_and_distance_from_the_origin_do_not_change_the_picture():
    points = CUBE_POINTS @ rl.rotate((1, 2, 0), 40)[:3, :3] / 8
    expected = picture(load(obj(points, CUBE_QUADS)))
    assert len(np.unique(expected)) == 4  # three faces and the background
    mixed = [quad[::-1] if index % 2 else quad for index, quad in enumerate(CUBE_QUADS)]
    far = points + np.array([5e5, 5.4e6, 100])
    for source in (obj(points, mixed), obj(points, CUBE_QUADS[:, ::-1]), obj(far, CUBE_QUADS)):
        assert np.abs(picture(load(source)) - expected).max() <= 1
