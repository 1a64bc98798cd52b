"""The plain-loop algorithms are everyone else's oracle, so they answer to arithmetic and WebGL."""

import json
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from rasterlab import images
from rasterlab.classic import blend, edges, line, project, render, rotate, scanline, shade

REFERENCE = Path(__file__).parents[1] / "core" / "reference"
FILLS = [edges.fill, scanline.fill, scanline.fill_with_tables]


def reference(name):
    scene = json.loads((REFERENCE / f"{name}.json").read_text())
    picture = images.decode((REFERENCE / f"{name}.png").read_bytes(), name)
    return scene, picture[..., :3].astype(int)


def test_bresenham_rounds_the_true_line_in_every_direction():
    for dx in range(-9, 10):
        for dy in range(-9, 10):
            n = max(abs(dx), abs(dy))
            moved = [
                tuple(int(np.sign(d)) * ((2 * i * abs(d) + n) // max(2 * n, 1)) for d in (dx, dy))
                for i in range(n + 1)
            ]
            expected = [(3 + x, -2 + y) for x, y in moved]
            assert list(line.bresenham(3, -2, 3 + dx, -2 + dy)) == expected


def test_blending_the_ends_leaves_gaps_only_with_too_few_steps():
    assert {x for x, _ in line.blend_ends(0, 30, 300, 150)} == set(range(301))
    assert len({x for x, _ in line.blend_ends(0, 30, 300, 150, steps=256)}) == 257


@pytest.mark.parametrize("fill", FILLS)
@pytest.mark.parametrize("name", ["ties_2d", "subpixel_2d"])
def test_fills_match_webgl_exactly(name, fill):
    scene, expected = reference(name)
    width, height = scene["size"]
    picture = np.zeros_like(expected)
    for triangle, color in zip(scene["triangles"], scene["colors"], strict=True):
        for x, y in fill(*triangle):
            if 0 <= x < width and 0 <= y < height:
                picture[y, x] = color[:3]
    assert np.array_equal(picture, expected)


def exact_fill(*coordinates):
    """The top-left rule is the same as sampling a hair right of, and far less below, the centre."""
    a, b, c = (tuple(map(Fraction, coordinates[i : i + 2])) for i in (0, 2, 4))
    for y in range(-3, 8):
        for x in range(-3, 8):
            px, py = x + Fraction(2**30 + 2, 2**31), y + Fraction(2**60 + 2, 2**61)
            sides = [
                (q[0] - p[0]) * (py - p[1]) - (q[1] - p[1]) * (px - p[0])
                for p, q in ((a, b), (b, c), (c, a))
            ]
            if min(sides) > 0 or max(sides) < 0:
                yield x, y


@pytest.mark.parametrize("grid", [1, 2, 256])
def test_fills_agree_with_exact_fractions(grid):
    rng = random.Random(grid)
    for _ in range(60):
        triangle = [rng.randint(-2 * grid, 7 * grid) / grid for _ in range(6)]
        expected = list(exact_fill(*triangle))
        assert [list(fill(*triangle)) for fill in FILLS] == [expected] * 3


@pytest.mark.parametrize("fill", FILLS)
def test_a_fan_covers_each_pixel_once(fill):
    rng = random.Random(0)
    square = [(0, 0), (9, 0), (9, 9), (0, 9)]
    for hub in [(4.5, 4.5), *((rng.uniform(0, 9), rng.uniform(0, 9)) for _ in range(50))]:
        counts = Counter(p for i in range(4) for p in fill(*hub, *square[i - 1], *square[i]))
        assert counts == {(x, y): 1 for x in range(9) for y in range(9)}


@pytest.mark.parametrize("fill", FILLS)
def test_triangles_with_no_area_draw_nothing(fill):
    assert not list(fill(0.5, 0.5, 2.5, 2.5, 6.5, 6.5))
    assert not list(fill(0.5, 0.5, 0.5, 0.5, 0.5, 0.5))
    assert not list(fill(0, 0.5, 4, 0.5, 9, 0.5))


def test_a_size_keeps_a_huge_triangle_to_the_canvas():
    assert len(list(edges.fill(-9e4, -9e4, 9e4, -9e4, 0, 9e4, size=(4, 3)))) == 12


def test_the_corners_of_the_projected_cube():
    xs = [project.perspective(x, 0, d, 424, 320, 240)[0] for d in (700, 900) for x in (-100, 100)]
    assert xs == pytest.approx([99.43, 220.57, 112.89, 207.11], abs=0.005)
    assert project.orthographic(100, 100, 0.5, 320, 240) == (210, 70)
    assert project.focal_length(90, 240) == pytest.approx(120)


def test_rotations_are_right_handed():
    assert rotate.x_then_y(0, 1, 0, 90, 0) == pytest.approx((0, 0, 1))
    assert rotate.x_then_y(1, 0, 0, 0, 90) == pytest.approx((0, 0, -1))


def test_a_face_lit_from_behind_is_black():
    assert shade.lambert((0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 3, -4)) == 0


def test_blending_over_a_translucent_pixel():
    assert blend.over((200, 10, 0, 128), (9, 9, 9, 0)) == (200, 10, 0, 128)
    assert blend.over((255, 0, 0, 127.5), (0, 0, 255, 127.5)) == (170, 0, 85, 191)
    assert blend.over((1, 2, 3, 0), (4, 5, 6, 0)) == (0, 0, 0, 0)


@pytest.mark.parametrize("name", ["culling", "intersections", "inside_room", "layers"])
def test_the_whole_renderer_matches_webgl(name):
    scene, expected = reference(name)
    camera = scene["camera"]
    triangles = [
        [
            render.Vertex(
                *project.seen_from(camera["eye"], camera["target"], part["positions"][corner]),
                part["colors"][corner],
            )
            for corner in face
        ]
        for part in scene["parts"]
        for face in part["faces"]
    ]
    cull = scene["parts"][0]["cull"] == "back"
    picture = render.render(triangles, *scene["size"], fov=camera["fov"], cull=cull)
    close = np.abs(np.array(picture)[..., :3] - expected).max(axis=2) <= 3
    assert close.mean() >= 0.995
