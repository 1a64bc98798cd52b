"""The benchmarks' meshes, as plain lists that Rasterlab and three.js are both given."""

import json

import numpy as np

import rasterlab as rl
from tests.benchmarks.harness import SHARED

# name -> its file in ../shared/files/models, and about how many triangles a stand-in needs
MODELS = {
    "penguin": ("penguin/penguin_control_mesh.obj", 398),
    "spot": ("spot/spot.obj", 5_856),
    "cat": ("cat/cat-low-resolution.obj", 15_894),
    "hammer": ("hammer/hammer.obj", 60_160),
    "building": ("building/building_H.obj", 1_900),
    "head": ("head-scan/LeePerrySmith.obj", 17_684),
}
SHAPES = {"cube": rl.cube, "torus": rl.torus}


def lumpy_ball(triangles):
    sphere = rl.sphere(segments=round(triangles**0.5))
    x, y, z = sphere.positions.T
    height = 1 + 0.25 * np.sin(5 * x) * np.sin(4 * y + 1) * np.sin(3 * z + 2)
    return rl.Mesh(sphere.positions * height[:, None], sphere.faces, uvs=sphere.uvs)


def mesh_named(name):
    if name in SHAPES:
        return SHAPES[name]()
    path, triangles = MODELS[name]
    if not SHARED.is_dir():
        return lumpy_ball(triangles)
    (part,) = rl.load(SHARED / "files" / "models" / path).parts
    return part.mesh


def mesh_json(name):
    """The mesh, filling a sphere of radius 1, with normals and uvs."""
    mesh = mesh_named(name)
    positions = mesh.positions - np.mean(mesh.bounds, axis=0)
    positions /= np.linalg.norm(positions, axis=1).max()
    arrays = {
        "positions": positions,
        "faces": mesh.faces,
        "normals": mesh.normals,
        "uvs": (positions[:, :2] + 1) / 2 if mesh.uvs is None else mesh.uvs,
    }
    return json.dumps({key: array.tolist() for key, array in arrays.items()})


def texture_png():
    """256 x 256, and nowhere black, so that covered pixels can be counted."""
    y, x = np.mgrid[:256, :256]
    light = (x // 32 + y // 32) % 2
    canvas = rl.Canvas(256, 256)
    canvas.pixels[..., :3] = np.stack([100 + 150 * light, 60 + x * 0.7, 60 + y * 0.7], axis=-1)
    return canvas._repr_png_()
