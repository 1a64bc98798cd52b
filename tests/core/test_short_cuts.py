"""The pipeline skips work where it can. None of that may show in the picture."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rasterlab as rl
from rasterlab.pipeline import depth, glints, indexing, interpolate, shadows
from rasterlab.pipeline.regions import Spans
from tests.core.scenes import busy_scene, covered, draw, quick, rgb, seeds, soup, unlit

ALWAYS, NEVER = 10**6, 0
SHAPES = {"floor": rl.quad(6, 6, "floor"), "cube": rl.cube(1.5), "ball": rl.sphere(1, 10)}


def camera_around(rng):
    eye = rng.normal(size=3) * (1, 0.2, 1) + (0, 0.7, 0)
    eye *= rng.uniform(2, 4) / np.linalg.norm(eye)
    height = 4 if rng.random() < 0.25 else None
    return rl.Camera(eye, rng.uniform(-1, 1, 3), rng.uniform(50, 130), height=height)


@quick
@given(seeds, st.sampled_from(list(SHAPES)), st.sampled_from([0.7, 4, 32, 200]), st.booleans())
def test_no_part_of_a_highlight_is_skipped(seed, shape, shininess, bulb):
    rng = np.random.default_rng(seed)
    camera = camera_around(rng)
    # About the eye's mirror image in the floor, so that there is a highlight to find.
    source = np.multiply(camera.eye, (-1, 1, -1) if shape == "floor" else 1) + rng.normal(0, 1, 3)

    def by_the_formula(frag):
        light = rl.normalize(source[:, None] - frag.position * bulb)
        facing = rl.dot(frag.normal, light)
        mirrored = rl.dot(rl.reflect(-light, frag.normal), frag.view).clip(0)
        return (0.25 * facing.clip(0) + 0.7 * mirrored**shininess * (facing > 0),) * 3

    def picture(**options):
        lights = [(rl.PointLight if bulb else rl.DirectionalLight)(source)]
        material = rl.Material(color=(64, 64, 64), cull="none", **options)
        return rgb(draw((SHAPES[shape], material), size=(96, 72), camera=camera, lights=lights))

    built_in = picture(specular=0.7, shininess=shininess)
    assert np.abs(built_in - picture(shader=by_the_formula)).max() <= 1


def test_a_shaders_own_normal_need_not_have_length_one():
    def shader(frag):
        return rl.phong(frag, color=(0, 0, 0), normal=(0, 2, 0.5))

    lights = [rl.DirectionalLight((0, 1, 0))]
    material = rl.Material(shader=shader, specular=0.1, shininess=2)
    # R . V = 2 (N . L)(N . V) - L . V = 2, so the highlight is 0.1 x 2 ** 2.
    assert (rgb(draw((rl.quad(), material), lights=lights)) == 102).all()


@quick
@given(seeds, st.booleans(), st.sampled_from(["flat", "phong"]))
def test_looking_up_only_part_of_a_floor_loses_no_shadow(seed, bulb, shading):
    rng = np.random.default_rng(seed)
    camera, source = camera_around(rng), rng.uniform((-3, 3, -3), (3, 5, 3))
    light = (rl.PointLight if bulb else rl.DirectionalLight)(source, shadows=True)
    material = rl.Material(shading)
    things = (SHAPES["floor"], material), (rl.cube(0.6), material, rl.translate(0, 0.5, 0))

    def picture(long_span):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(shadows, "_LONG_SPAN", long_span)
            return rgb(draw(*things, size=(96, 72), camera=camera, lights=[light]))

    np.testing.assert_array_equal(picture(NEVER), picture(ALWAYS))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("alone", [False, True])
def test_pixel_by_pixel_is_the_same_as_span_by_span(seed, alone, monkeypatch):
    scene, camera = busy_scene(seed)
    scene.objects = scene.objects[-1:] if alone else scene.objects
    scene.add(rl.DirectionalLight((1, 2, 3)))
    monkeypatch.setattr(depth, "_LONG_SPAN", ALWAYS)

    def picture(limit):
        for module, name in (
            (depth, "_TINY_SPAN"),
            (depth, "_SHORT_SPAN"),
            (interpolate, "_TINY_SPAN"),
            (glints, "_LONG_SPAN"),
            (indexing, "_FEW_GROUPS"),
        ):
            monkeypatch.setattr(module, name, limit)
        canvas = rl.Canvas(48, 36, "navy")
        canvas.render(scene, camera)
        return canvas.pixels, canvas.depth

    for by_span, by_pixel in zip(picture(NEVER), picture(ALWAYS)):
        np.testing.assert_array_equal(by_span, by_pixel)


@quick
@given(seeds, st.sampled_from([0.05, 0.2, 0.6]))
def test_stepped_colours_are_within_a_level_of_the_exact_ones(seed, spread):
    mesh, camera = soup(np.random.default_rng(seed), 30, spread), rl.Camera((0, 0, 6))
    stepped, exact = (
        draw((mesh, unlit(cull="none", shader=shader)), size=(320, 240), camera=camera)
        for shader in (None, lambda frag: frag.color)
    )
    assert covered(exact).any()
    assert np.abs(rgb(stepped) - rgb(exact)).max() <= 1


@quick
@given(seeds)
def test_a_trimmed_span_keeps_every_pixel_where_the_lines_are_positive(seed):
    rng = np.random.default_rng(seed)
    spans = Spans(np.arange(50), np.zeros(50, np.intp), *rng.integers(1, 30, (2, 50), np.intp))
    a, b = rng.integers(-40, 80, (2, 50)) * 1.0, rng.integers(-3, 4, (2, 50)) * 1.0
    index, parts = spans.trimmed(a, b)
    kept = {k: set(range(x, x + n)) for k, x, n in zip(index, parts.x, parts.length)}
    for k, x, n in zip(spans.triangle, spans.x, spans.length):
        whole = range(x, x + n)
        needed = {i for i in whole if (a[:, k] + b[:, k] * i > 0).all()}
        near = {i for i in whole if (a[:, k] + b[:, k] * i + 3 * abs(b[:, k]) >= 0).all()}
        assert needed <= kept.get(k, set()) <= near


@pytest.mark.parametrize("size", [(64, 16), (16, 64)])
def test_the_mipmap_level_follows_the_side_that_shrinks_most(size):
    image = np.random.default_rng(2).integers(0, 256, (*size, 3))
    canvas = draw((rl.quad(), unlit(texture=rl.Texture(image, "nearest", mipmaps=True))))
    blocks = image.reshape(size[0] // 4, 4, size[1] // 4, 4, 3).mean(axis=(1, 3))
    expected = blocks.repeat(64 // size[0], axis=0).repeat(64 // size[1], axis=1)
    assert np.abs(rgb(canvas) - expected).max() <= 1


@quick
@given(seeds, st.sampled_from([10**4, 10**6, 10**9]))
def test_a_very_long_line_has_bresenhams_pixels_right_across_a_wide_canvas(seed, far):
    rng, canvas = np.random.default_rng(seed), rl.Canvas(8192, 40)
    rise = int(rng.integers(1, far // 250))
    x0, y0, x1, y1 = -far, 20 - rise, far - int(rng.integers(9)), rise + int(rng.integers(9))
    canvas.line([x0], [y0], [x1], [y1], "white")
    n, d = x1 - x0, abs(y1 - y0)
    rows = (y0 + np.sign(y1 - y0) * ((2 * d * (x - x0) + n) // (2 * n)) for x in range(8192))
    expected = {(y, x) for x, y in enumerate(rows) if 0 <= y < 40}
    assert expected
    assert set(zip(*covered(canvas).nonzero())) == expected
