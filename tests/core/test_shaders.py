import math

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.pipeline.surface import Surface
from tests.core.scenes import FACING, covered, draw, rgb, unlit


def shaded(shader, mesh=None, **options):
    return draw((mesh or rl.quad(), rl.Material(shader=shader)), **options)


@pytest.mark.parametrize("camera", [rl.Camera((1, 2, 4), near=3), rl.Camera((1, 2, 4), height=3)])
def test_what_a_fragment_knows(camera):
    pane = rl.quad(4, 4)
    heat = {"heat": pane.positions[:, 0] * 3, "pair": pane.positions[:, :2]}
    mesh = rl.Mesh(
        pane.positions, pane.faces, uvs=pane.uvs, colors=["#336699"] * 4, attributes=heat
    )
    seen = []
    shaded(lambda frag: seen.append(frag) or (0, 0, 0), mesh, size=(32, 24), camera=camera)
    (frag,) = seen
    x, y, z = frag.position
    np.testing.assert_allclose(z, 0, atol=2e-3)
    np.testing.assert_allclose(
        (frag.x, frag.y, frag.depth), camera.project(frag.position.T, 32, 24), atol=1e-3
    )
    np.testing.assert_allclose(frag.uv, (x / 4 + 0.5, y / 4 + 0.5), atol=1e-3)
    np.testing.assert_allclose(frag.heat, 3 * x, atol=5e-3)
    np.testing.assert_allclose(frag.pair, (x, y), atol=2e-3)
    towards_eye = np.array(camera.eye)[:, None] - frag.position * camera.perspective
    np.testing.assert_allclose(
        frag.view, towards_eye / np.linalg.norm(towards_eye, axis=0), atol=1e-4
    )
    for values, expected in (frag.normal, (0, 0, 1)), (frag.color, (0.2, 0.4, 0.6)):
        np.testing.assert_allclose(values.T, [expected] * len(x), atol=1e-5)


def test_only_what_is_read_is_interpolated(monkeypatch):
    asked, corners = [], Surface.corners
    monkeypatch.setattr(
        Surface, "corners", lambda self, name: asked.append(name) or corners(self, name)
    )
    shaded(lambda frag: (*frag.uv, 0), rl.sphere())
    assert asked == ["uv"]


def test_channels_may_be_numbers_arrays_or_masks_and_are_clamped():
    picture = rgb(shaded(lambda frag: (0.2, frag.x > 8, np.where(frag.y < 8, -3, 7))))
    assert picture[[0, 15], [0, 15]].tolist() == [[51, 0, 0], [51, 255, 255]]


def test_the_built_in_lighting_is_a_shader():
    material = rl.Material(color="gold", texture=rl.checker(), opacity=0.8)
    pictures = [
        draw((rl.torus(), m), camera=rl.Camera()).pixels
        for m in (material, material.replace(shader=rl.phong))
    ]
    np.testing.assert_array_equal(*pictures)
    assert pictures[0][..., 0].max() > 150


def test_discarding_and_alpha_show_what_is_behind():
    def holes(frag):
        frag.discard(frag.x < 4)
        return 1, 0, 0, np.where(frag.x < 8, 0.2, 1)

    canvas = draw(
        (rl.quad(), rl.Material(shader=holes)), (rl.quad(), unlit("blue"), rl.translate(0, 0, -1))
    )
    assert rgb(canvas)[3, 2:11:4].tolist() == [[0, 0, 255], [51, 0, 204], [255, 0, 0]]
    assert canvas.depth[3, 2:11:4].tolist() == [6, 6, 5]


def test_a_vertex_function_moves_vertices_and_turns_their_normals():
    def lean(vertex):
        x, y, _ = vertex.position
        return x / 2, y, -0.75 * vertex.uv[0]

    bent = rl.quad(), rl.Material(vertex=lean, specular=0)
    canvas = draw(bent, camera=FACING, lights=[rl.DirectionalLight((1, 0, 0))])
    assert covered(canvas)[0].tolist() == [False] * 4 + [True] * 8 + [False] * 4
    assert (rgb(canvas)[:, 4:12] == 153).all()  # The normal is now (0.6, 0, 0.8).


def test_an_if_on_fragments_gets_a_hint_at_its_line():
    def branching(frag):
        if frag.depth > 1:
            return 1, 0, 0
        return 0, 0, 1

    line = branching.__code__.co_firstlineno + 1
    with pytest.raises(rl.RasterlabError, match=rf"test_shaders.py, line {line}: .*np\.where"):
        shaded(branching)


@pytest.mark.parametrize(
    ("shader", "message"),
    [
        (lambda frag: (math.sin(frag.depth), 0, 0), "np.sin"),
        (lambda frag: None, r"must be \(r, g, b\)"),
        (lambda frag: "red", r"must be \(r, g, b\)"),
        (lambda frag: frag.normal.T, r"shape \(256, 3\)"),
        (lambda frag: (frag.uv, 0, 0), "each a number or a"),
        (lambda frag: frag.discard([True, False]), "discard takes"),
    ],
)
def test_other_mistakes_are_named(shader, message):
    with pytest.raises(rl.RasterlabError, match=message):
        shaded(shader)


def test_the_helpers_follow_glsl():
    many = np.array([[3.0, 0], [0, 0], [-4, 0]])
    assert rl.dot(many, (1, 1, 1)).tolist() == [-1, 0]
    assert rl.normalize(many).T.tolist() == [[0.6, 0, -0.8], [0, 0, 0]]
    assert rl.reflect(many, (0, 0, 1))[:, 0].tolist() == [3, 0, 4]
    assert rl.cross((1, 0, 0), (0, 1, 0)).ravel().tolist() == [0, 0, 1]
    assert rl.mix((0, 4, 8), (4, 4, 0), np.array([0.25, 1])).T.tolist() == [[1, 4, 6], [4, 4, 0]]
    assert rl.smoothstep(1, 3, np.array([0, 1.5, 2, 9])).tolist() == [0, 0.15625, 0.5, 1]
