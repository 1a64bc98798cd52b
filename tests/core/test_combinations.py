"""Features in random combinations, with degenerate meshes, transforms and canvases among them."""

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.inspection import VIEWS
from tests.core.scenes import soup, striped


def random_scene(rng, pick, unit):
    def texture():
        texels = rng.integers(0, 256, (pick(1, 2, 7), pick(1, 5, 8), pick(3, 4)))
        options = pick("nearest", "bilinear"), pick("repeat", "clamp", "mirror"), pick(True, False)
        return rl.Texture(texels, *options)

    lights = [
        rl.AmbientLight("red"),
        rl.DirectionalLight(pick((0, 1, 0), rng.normal(size=3)), shadows=pick(True, False)),
        rl.PointLight(pick(0, 2 * unit) * rng.normal(size=3), "gold", shadows=pick(True, False)),
    ]
    scene = rl.Scene([light for light in lights if pick(True, False)], pick(False, False, True))
    for _ in range(pick(1, 2, 3)):
        pinched = rl.Mesh(np.zeros((3, 3)), [(0, 1, 2)], uvs=np.zeros((3, 2)))
        mesh = pick(rl.cube(), rl.quad(1e4, 1e4, "floor"), soup(rng, 3, alpha=True), pinched)
        options = {
            "color": pick("red", "#0f08", "transparent"),
            "texture": texture(),
            "normal_map": texture(),
            "specular_map": texture(),
            "cull": pick("none", "front"),
            "fade": rl.DepthFade(*np.sort(rng.integers(0, 6, 4)) * unit),
            "shader": pick(striped, lambda frag: frag.color * frag.view),
            "vertex": lambda vertex: vertex.position + 0.1 * vertex.normal,
            "specular": 1,
            "alpha_cutoff": pick(0, 0.5, 1),
            "hide_lines": True,
        }
        chosen = {name: value for name, value in options.items() if rng.random() < 0.25}
        material = rl.Material(pick(*rl.material.SHADINGS), **chosen)
        for _ in range(pick(1, 2)):
            shape = pick(rl.rotate((1, 2, 3), 77), rl.scale(-1, 2, 1), rl.scale(1, 0, 1))
            scene.add(mesh, material, rl.scale(unit) @ rl.translate(rng.normal(size=3)) @ shape)
    return scene


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_any_combination_draws_and_explains_itself(seed):
    rng = np.random.default_rng(seed)

    def pick(*options):
        return options[rng.integers(len(options))]

    unit = pick(1, 1e-6, 1e9)
    eye = np.multiply(pick((0, 0, 3), (0, 3, 0), (1, 0.5, 1)), unit)
    camera = rl.Camera(eye, near=unit / 2, far=pick(4, 100) * unit, height=pick(None, 3 * unit))
    size = pick((1, 1), (17, 1), (24, 18), (24, 18))
    canvas = rl.Canvas(*size, pick("navy", "transparent"), antialias=pick(False, False, True))
    canvas.render(random_scene(rng, pick, unit), pick(camera, camera, None))

    x, y = canvas.width // 2, canvas.height // 2
    assert canvas.explain(x, y).rendered == tuple(canvas.pixels[y, x])
    assert (canvas.depth > 0).all()
    assert canvas.view(pick(*VIEWS)).pixels.shape == canvas.pixels.shape
