import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rasterlab as rl
from tests.core.scenes import draw, quick, rgb, seeds, unlit

WRAP = {
    "repeat": lambda k, n: k % n,
    "clamp": lambda k, n: k.clip(0, n - 1),
    "mirror": lambda k, n: np.minimum(k % (2 * n), 2 * n - 1 - k % (2 * n)),
}
wraps = st.sampled_from(list(WRAP))


@quick
@given(seeds, st.integers(1, 9), st.integers(1, 9), wraps, wraps)
def test_sampling_follows_the_opengl_formulas(seed, width, height, across, up):
    rng = np.random.default_rng(seed)
    image, (u, v) = rng.integers(0, 256, (height, width, 4)), rng.uniform(-3, 3, (2, 200))

    def texel(i, j):
        return image[::-1][WRAP[up](j.astype(int), height), WRAP[across](i.astype(int), width)].T

    nearest = rl.Texture(image, "nearest", (across, up)).sample(u, v) * 255
    np.testing.assert_allclose(nearest, texel(np.floor(u * width), np.floor(v * height)), atol=1e-3)

    (i, a), (j, b) = divmod(u * width - 0.5, 1), divmod(v * height - 0.5, 1)
    low, high = (texel(i, k) * (1 - a) + texel(i + 1, k) * a for k in (j, j + 1))
    texture = rl.Texture(image, wrap=(across, up))
    one_by_one = np.transpose([texture.sample(*pair) for pair in zip(u[:4], v[:4])])
    assert np.abs(texture.sample(u, v) * 255 - (low * (1 - b) + high * b)).max() <= 2
    np.testing.assert_array_equal(one_by_one, texture.sample(u, v)[:, :4])  # With its table, too.


@pytest.mark.parametrize("mipmaps", [False, True])
@pytest.mark.parametrize("method", ["nearest", "bilinear"])
def test_at_one_texel_a_pixel_the_picture_is_the_image(method, mipmaps):
    image = np.random.default_rng(1).integers(0, 256, (16, 16, 3))
    texture = rl.Texture(image, method, mipmaps=mipmaps)
    np.testing.assert_array_equal(rgb(draw((rl.quad(), unlit(texture=texture)))), image)
    np.testing.assert_array_equal(texture.texels[..., :3], image)


def test_the_colour_is_material_times_vertex_times_texture():
    pane = rl.quad(colors=[(255, 102, 255, 204)] * 4)
    material = unlit((51, 255, 255), texture=[[(255, 255, 153, 255)]], opacity=0.5)
    assert np.abs(rgb(draw((pane, material))) - np.multiply((51, 102, 153), 0.4)).max() <= 0.6


@pytest.mark.parametrize("size", [64, 100])
def test_a_distant_checkerboard_goes_grey(size):
    def far_rows(mipmaps):
        board = rl.checker(size // 2, ("black", "white"), size, mipmaps=mipmaps)
        floor = rl.quad(200, 200, "floor", uv=(0, 0, 20, 20)), unlit(texture=board)
        return rgb(draw(floor, size=(64, 64), camera=rl.Camera((0, 1, 0), (1, 1, -9))))[34:40]

    assert np.abs(far_rows(True) - 127.5).max() <= 12
    assert far_rows(False).std() > 50


@pytest.mark.parametrize("times", [2, 4])
def test_a_minified_texture_shows_the_mean_of_each_block(times):
    image = np.random.default_rng(2).integers(0, 256, (16 * times, 16 * times, 3))
    picture = rgb(draw((rl.quad(), unlit(texture=rl.Texture(image, mipmaps=True)))))
    assert np.abs(picture - image.reshape(16, times, 16, times, 3).mean(axis=(1, 3))).max() <= 1


def test_a_cutoff_makes_each_fragment_solid_or_gone():
    stencil = rl.Texture([[(255, 0, 0, 100), (255, 0, 0, 150)]], "nearest")
    behind = rl.quad(), unlit("blue"), rl.translate(0, 0, -1)
    canvas = draw((rl.quad(), unlit(texture=stencil, alpha_cutoff=0.5)), behind)
    assert rgb(canvas)[5, 7:9].tolist() == [[0, 0, 255], [255, 0, 0]]
    assert canvas.depth[5, 7:9].tolist() == [6, 5]


def test_a_canvas_is_a_live_texture_and_a_texture_of_it_is_a_copy():
    screen = rl.Canvas(4, 4, "red")
    live, copy = unlit(texture=screen), unlit(texture=rl.Texture(screen))
    screen.clear("lime")
    assert (rgb(draw((rl.quad(), live))) == (0, 255, 0)).all()
    assert (rgb(draw((rl.quad(), copy))) == (255, 0, 0)).all()
