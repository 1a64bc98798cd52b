import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rasterlab as rl
from rasterlab.classic import blend, edges, line
from rasterlab.pipeline import flat
from tests.core.scenes import covered, quick, rgb, seeds

WIDTH, HEIGHT = 24, 18
halves = st.integers(-12, 60).map(lambda n: n / 2)
coordinates = halves | st.floats(-30, 60) | st.integers(-3000, 3000)
colors = st.tuples(*[st.integers(0, 255)] * 3, st.sampled_from([255, 255, 0, 1, 77, 200]))
backgrounds = st.sampled_from([(9, 40, 200, 255), (0, 0, 0, 0), (200, 9, 9, 120)])


@pytest.fixture(autouse=True)
def batch_even_a_few(monkeypatch):
    monkeypatch.setattr(flat, "_FEW", 0)


def painted(shapes, pixels_of, background):
    """Shapes drawn by the plain loops, one pixel at a time."""
    picture = np.full((HEIGHT, WIDTH, 4), background, np.uint8)
    for *numbers, color in shapes:
        for x, y in pixels_of(*numbers):
            if 0 <= x < WIDTH and 0 <= y < HEIGHT and color[3]:
                picture[y, x] = blend.over(color, picture[y, x].tolist())
    return picture


def check(method, shapes, pixels_of, background):
    batched, looped = (rl.Canvas(WIDTH, HEIGHT, background) for _ in range(2))
    getattr(batched, method)(*map(np.array, zip(*shapes)))
    for shape in shapes:
        getattr(looped, method)(*shape)
    expected = painted(shapes, pixels_of, background)
    np.testing.assert_array_equal(batched.pixels, expected)
    np.testing.assert_array_equal(looped.pixels, expected)


def fill(*corners):
    return edges.fill(*corners, size=(WIDTH, HEIGHT))


@quick
@given(st.lists(st.tuples(*[coordinates] * 6, colors), min_size=1, max_size=6), backgrounds)
def test_triangles_equal_the_plain_loop(shapes, background):
    check("fill_triangle", shapes, fill, background)


@quick
@given(st.lists(st.tuples(*[coordinates] * 4, colors), min_size=1, max_size=6), backgrounds)
def test_lines_equal_the_plain_loop(shapes, background):
    check("line", shapes, lambda *ends: line.bresenham(*map(math.floor, ends)), background)


@quick
@given(st.lists(st.tuples(*[st.floats(-1, 3)] * 2, colors), min_size=1, max_size=20), backgrounds)
def test_points_equal_the_plain_loop(shapes, background):
    check("pset", shapes, lambda x, y: [(math.floor(x), math.floor(y))], background)


@pytest.mark.parametrize("seed", range(3))
def test_a_deep_pile_of_triangles_equals_the_plain_loop(seed):
    rng = np.random.default_rng(seed)
    corners, tints = rng.integers(-8, 56, (200, 6)) / 2, rng.integers(0, 256, (200, 3))
    shapes = [(*c.tolist(), (*t.tolist(), 255)) for c, t in zip(corners, tints)]
    check("fill_triangle", shapes, fill, (0, 0, 0, 255))


@quick
@given(seeds, st.sampled_from([1, 2, 16, 1000]), st.sampled_from([(40, 30), (4096, 3), (3, 4096)]))
def test_a_jittered_tiling_covers_each_pixel_once(seed, grid, size):
    rng, cells = np.random.default_rng(seed), 7
    steps = np.linspace(-0.3, 1.3, cells + 1)
    points = np.stack(np.meshgrid(steps, steps), -1) + rng.uniform(-0.04, 0.04, (8, 8, 2))
    points = np.round(points * (max(size[0], 40), max(size[1], 30)) * grid) / grid
    a, b, c, d = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
    triangles = np.concatenate([np.dstack([a, b, c]), np.dstack([a, d, c])]).reshape(-1, 6)
    canvas = rl.Canvas(*size)
    canvas.fill_triangle(*triangles.T, (255, 255, 255, 51))
    assert (rgb(canvas) == 51).all()


@pytest.mark.parametrize("far", [1e5, 1e9, 1e15])
def test_huge_coordinates_draw_right(far):
    j, i = np.mgrid[:HEIGHT, :WIDTH]
    canvas = rl.Canvas(WIDTH, HEIGHT)
    canvas.fill_triangle(-far, -far, far, far, far, -far, "red")
    np.testing.assert_array_equal(covered(canvas), i >= j)  # The diagonal is its left edge.
    canvas.clear()
    canvas.line(-far, -far, far, far, "red")
    canvas.line(3, far, 3, -far, "red")
    canvas.pset(far, -far, "red")
    np.testing.assert_array_equal(covered(canvas), (i == j) | (i == 3))


def test_a_few_triangles_are_drawn_in_order_too(monkeypatch):
    monkeypatch.undo()
    shapes = [(0, 0, 20, 3, 4, 17, (255, 0, 0, 255)), (23, 1, 2, 6, 15, 16, (0, 0, 255, 99))]
    check("fill_triangle", shapes, fill, (0, 0, 0, 255))


def test_degenerate_and_empty_batches_draw_nothing():
    canvas = rl.Canvas(9, 9)
    canvas.fill_triangle(0.5, 0.5, 4.5, 4.5, 8.5, 8.5, "red")
    canvas.fill_triangle([0.5, 1], [0.5, 1], [4.5, 1], [4.5, 1], [8.5, 1], [8.5, 1], "red")
    canvas.fill_triangle(1e9, 1e9, 2e9, 1e9, 1e9, 2e9, "red")
    canvas.line(2e9, 2e9, 3e9, 2e9, "red")
    canvas.fill_triangle(*[[]] * 6, "red")
    canvas.pset([], [], np.empty((0, 3)))
    assert not covered(canvas).any()


def test_every_alpha_blends_to_the_nearest_level():
    alpha, level = np.mgrid[:256, :256]
    canvas = rl.Canvas(256, 256, (255, 3, 128))
    canvas.paste(np.dstack([level, level, 255 - level, alpha]))
    for channel, (source, behind) in enumerate([(level, 255), (level, 3), (255 - level, 128)]):
        expected = np.floor((source * alpha + behind * (255 - alpha)) / 255 + 0.5)
        np.testing.assert_array_equal(canvas.pixels[..., channel], expected)


@pytest.mark.parametrize(
    "color",
    ["#ff8000", "rgb(255 128 0)", (255, 128, 0), [255.0, 127.6, 0], np.uint8([255, 128, 0, 255])],
)
def test_colours_mean_the_same_whatever_their_type(color):
    canvas = rl.Canvas(4, 1)
    canvas.pset(0, 0, color)
    canvas.pset(np.uint8(1), np.float32(0.5), color)
    canvas.pset([2], [0], color)
    canvas.fill_rect(3, 0, 1, 1, color)
    assert (canvas.pixels == (255, 128, 0, 255)).all()


def test_a_colour_of_one_is_nearly_black():
    assert rl.parse_color((1.0, 1.0, 1.0)) == (1, 1, 1, 255)


@quick
@given(st.integers(-12, 12), st.integers(-12, 12), st.integers(1, 4))
def test_paste_magnifies_and_crops(x, y, scale):
    picture = np.arange(1, 13).reshape(3, 4)
    canvas = rl.Canvas(10, 8)
    canvas.paste(picture, x, y, scale)
    expected = np.zeros((60, 60), int)
    expected[20 + y :, 20 + x :][: 3 * scale, : 4 * scale] = np.kron(
        picture, np.ones((scale, scale))
    )
    np.testing.assert_array_equal(canvas.pixels[..., 0], expected[20:28, 20:30])


def test_clear_wipes_what_was_written_through_a_kept_array():
    canvas = rl.Canvas(4, 4, "navy")
    pixels, depth = canvas.pixels, canvas.depth
    for _ in range(2):
        pixels[3, 3], depth[3, 3] = 255, 1
        canvas.clear()
        assert (pixels == (0, 0, 128, 255)).all()
        assert np.isinf(depth).all()


def test_painted_bounds_all_that_differs_from_the_background():
    canvas = rl.Canvas(20, 20)
    canvas.fill_rect(2, 3, 4, 5, "red")
    canvas.pset([10], [4], "red")
    assert canvas.painted == (2, 3, 11, 8)
    canvas.clear()
    assert canvas.painted is None
    assert (canvas.packed == 0xFF000000).all()
    canvas.clear("red")
    assert canvas.painted == (0, 0, 20, 20)


def test_a_saved_canvas_loads_again(tmp_path):
    canvas = rl.Canvas(5, 3, "transparent")
    canvas.pset(4, 0, (10, 20, 30, 40))
    canvas.save(tmp_path / "first.png")
    np.testing.assert_array_equal(rl.Texture(tmp_path / "first.png").texels, canvas.pixels)
