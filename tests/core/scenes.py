"""Small scenes whose pictures are known by arithmetic."""

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import rasterlab as rl

quick = settings(
    max_examples=40, deadline=None, derandomize=True, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
seeds = st.integers(0, 2**31 - 1)

FACING = rl.Camera(eye=(0, 0, 5), height=2)
"""Orthographic: a default `rl.quad()` exactly fills a square canvas."""


def draw(*objects, size=(16, 16), camera=FACING, lights=None, linear_light=False, **options):
    """A canvas with (mesh, material[, transform]) objects rendered on it."""
    scene = rl.Scene(lights, linear_light)
    for each in objects:
        scene.add(*each)
    canvas = rl.Canvas(*size, **options)
    canvas.render(scene, camera)
    return canvas


def unlit(color="white", **options):
    return rl.Material("unlit", color, **options)


def rgb(canvas):
    return canvas.pixels[..., :3].astype(int)


def covered(canvas):
    return rgb(canvas).any(axis=2)


def soup(rng, count, spread=1.0, alpha=False):
    """Random triangles around the origin, with random vertex colours and uvs."""
    positions = rng.uniform(-1.5, 1.5, (count, 1, 3)) + rng.normal(0, spread, (count, 3, 3))
    colors = rng.integers(0, 256, (3 * count, 4 if alpha else 3))
    faces = np.arange(3 * count).reshape(-1, 3)
    return rl.Mesh(
        positions.reshape(-1, 3), faces, uvs=rng.uniform(-1, 2, (3 * count, 2)), colors=colors
    )


def striped(frag):
    frag.discard(frag.uv[0] % 0.5 < 0.2)
    return rl.phong(frag)


def busy_scene(seed):
    """A little of everything that the pipeline can do, all overlapping."""
    rng = np.random.default_rng(seed)
    texels = rng.integers(0, 256, (5, 7, 4))
    options = [
        {},
        {"opacity": 0.5},
        {"texture": rl.Texture(texels[..., :3], mipmaps=True)},
        {"texture": rl.Texture(texels, "nearest")},
        {"texture": rl.Texture(texels), "alpha_cutoff": 0.5},
        {"fade": rl.DepthFade(0.5, 1, 3, 6)},
        {"shader": striped},
        {"normal_map": texels[..., :3], "hide_lines": True},
    ]
    shadings = ["points", "wireframe", "unlit", "flat", "gouraud", "phong"]
    light = rl.PointLight((2, 3, 3), "wheat", shadows=seed % 3 == 0)
    scene = rl.Scene([rl.AmbientLight(), light])
    for _ in range(5):
        mesh = soup(rng, 4, alpha=rng.random() < 0.3) if rng.random() < 0.5 else rl.sphere(1, 12)
        material = rl.Material(shadings[rng.integers(6)], **options[rng.integers(len(options))])
        material.cull = ["back", "none"][rng.integers(2)]
        for _ in range(rng.integers(1, 3)):
            scene.add(
                mesh, material, rl.translate(rng.uniform(-1, 1, 3)), color=rng.integers(99, 256, 3)
            )
    return scene, rl.Camera(eye=(0.3, 0.5, 3.5), near=1.5, height=4 if seed % 5 == 0 else None)
