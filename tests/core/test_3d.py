import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rasterlab as rl
from rasterlab.classic import line, project, render
from rasterlab.pipeline import batch, depth, tiles
from tests.core.scenes import FACING, busy_scene, covered, draw, quick, rgb, seeds, soup, unlit


@quick
@given(seeds, st.sampled_from([0.2, 1, 3]), st.booleans(), st.booleans())
def test_the_pipeline_equals_the_plain_loops(seed, spread, alpha, cull):
    mesh = soup(np.random.default_rng(seed), 6, spread, alpha)
    camera = rl.Camera(eye=(0.4, 0.2, 3), fov=60, near=1, far=4.5)
    canvas = draw((mesh, unlit(cull="back" if cull else "none")), size=(40, 30), camera=camera)
    corners = [
        render.Vertex(*project.seen_from(camera.eye, camera.target, position), [*color, 255][:4])
        for position, color in zip(mesh.positions.tolist(), mesh.colors.tolist())
    ]
    triangles = [corners[k : k + 3] for k in range(0, len(corners), 3)]
    expected = render.render(triangles, 40, 30, fov=60, near=1, far=4.5, cull=cull)
    # Clipping makes corners that snap on their own, so a centre right on such an edge may differ.
    assert (np.abs(canvas.pixels - np.array(expected)).max(axis=2) > 2).sum() <= 2


@pytest.mark.parametrize("seed", range(12))
def test_how_the_work_is_divided_never_changes_the_picture(seed, monkeypatch):
    def picture():
        canvas = rl.Canvas(48, 36, "navy")
        canvas.render(*busy_scene(seed))
        return canvas.pixels, canvas.depth

    expected = picture()
    for load, chunk, long_span in (3000, 97, 0), (300, 1 << 15, 10**6):
        monkeypatch.setattr(tiles, "TILE_LOAD", load)
        monkeypatch.setattr(tiles, "CHUNK", chunk)
        monkeypatch.setattr(depth, "_LONG_SPAN", long_span)
        pixels, depths = picture()
        np.testing.assert_array_equal(pixels, expected[0])
        np.testing.assert_allclose(depths, expected[1], rtol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_batching_objects_does_not_change_the_picture(seed, monkeypatch):
    together, apart = rl.Canvas(48, 36), rl.Canvas(48, 36)
    together.render(*busy_scene(seed))
    monkeypatch.setattr(batch, "FULL", 0)
    apart.render(*busy_scene(seed))
    assert np.abs(rgb(together) - rgb(apart)).max() <= 1


@quick
@given(seeds)
def test_from_inside_a_closed_mesh_every_pixel_is_covered_once(seed):
    rng = np.random.default_rng(seed)
    camera = rl.Camera(rng.uniform(-0.5, 0.5, 3), rng.normal(size=3), fov=120, near=0.01)
    shape = rl.sphere(2, 9) if seed % 2 else rl.cube(3)
    canvas = draw((shape, unlit(opacity=0.2, cull="front")), size=(64, 48), camera=camera)
    assert (rgb(canvas) == 51).all()


@pytest.mark.parametrize("camera", [rl.Camera((0, 3, 0), far=2e9), rl.Camera((0, 3, 0), height=4)])
def test_looking_straight_down_at_a_vast_floor(camera):
    marker = rl.quad(0.5, 0.5, "floor"), unlit("red"), rl.translate(0.8, 0.01, -0.8)
    canvas = draw((rl.quad(2e9, 2e9, "floor"), unlit("blue")), marker, camera=camera)
    assert covered(canvas).all()
    rows, columns = np.nonzero(canvas.pixels[..., 0])
    assert rows.max() < 8 <= columns.min()  # As on a map: x is to the right, and -z is up.
    assert canvas.depth[12, 3] == pytest.approx(3)


def test_a_vast_floor_ends_at_the_horizon():
    camera = rl.Camera((0, 1, 0), (0, 1, -1), fov=90, far=1e10)
    canvas = draw((rl.quad(2e9, 2e9, "floor"), unlit()), size=(20, 20), camera=camera)
    assert covered(canvas)[10:].all()
    assert not covered(canvas)[:10].any()
    np.testing.assert_allclose(canvas.depth[10:, 5], 10 / (np.arange(10) + 0.5), rtol=1e-3)


def test_a_scene_far_from_the_origin_looks_the_same():
    def picture(offset):
        ball, place = rl.sphere(), np.array([offset, -offset, offset])
        mesh = rl.Mesh(ball.positions + place, ball.faces, ball.normals)
        lights = [rl.PointLight(np.add(place, (2, 2, 2)), shadows=True)]
        camera = rl.Camera(np.add(place, (0, 1, 3)), place)
        return rgb(draw((mesh, rl.Material()), size=(40, 40), camera=camera, lights=lights))

    assert picture(0).max() > 250
    assert np.abs(picture(1e9) - picture(0)).max() <= 2


@pytest.mark.parametrize("opacity", [1, 0.6])
@pytest.mark.parametrize("seed", range(6))
def test_in_one_plane_the_later_wins_from_any_angle(seed, opacity):
    rng = np.random.default_rng(seed)
    tilt, camera = rl.rotate(rng.normal(size=3), 50), rl.Camera((0.3, 0.2, 4))
    wall = rl.quad(40, 40), unlit("red"), tilt
    poster = rl.quad(1, 1), unlit("lime", opacity=opacity), tilt @ rl.rotate_z(20)
    alone = draw(poster, size=(60, 60), camera=camera).pixels[..., 1]
    assert alone.any()
    for objects, expected in ((wall, poster), alone), ((wall, poster, wall), 0):
        assert (draw(*objects, size=(60, 60), camera=camera).pixels[..., 1] == expected).all()


def test_depth_is_along_the_view_axis_and_only_for_opaque_fragments():
    solid, glass = (
        (rl.quad(1, 9), unlit()),
        (rl.quad(9, 9), unlit(opacity=0.5), rl.translate(0, 0, 1)),
    )
    for antialias in False, True:
        canvas = draw(solid, glass, camera=rl.Camera((0, 0, 5)), antialias=antialias)
        np.testing.assert_allclose(canvas.depth[:, 7:9], 5, rtol=1e-6)
        assert np.isinf(canvas.depth[:, :5]).all()


@pytest.mark.parametrize("antialias", [False, True])
def test_a_second_render_is_tested_against_the_first(antialias):
    canvas = draw((rl.quad(1, 2), unlit("red")), antialias=antialias)
    for z, color, expected in (-1, "blue", (255, 0, 0)), (0, "lime", (0, 255, 0)):
        scene = rl.Scene()
        scene.add(rl.quad(), unlit(color), rl.translate(0, 0, z))
        canvas.render(scene, FACING)
        assert (rgb(canvas)[:, 4:12] == expected).all()
        assert (rgb(canvas)[:, :4] == rl.parse_color(color)[:3]).all()


def test_crossing_panes_blend_in_true_order_at_each_pixel():
    red, blue = (
        (rl.quad(9, 9), unlit(c, opacity=0.6), rl.rotate_y(a))
        for c, a in [("red", 30), ("blue", -30)]
    )
    for objects in (red, blue), (blue, red):
        picture = rgb(draw(*objects))
        assert (picture[:, :8] == (153, 0, 61)).all()  # 0.6, and 0.6 x 0.4
        assert (picture[:, 8:] == (61, 0, 153)).all()


@pytest.mark.parametrize(
    "camera", [rl.Camera((0, 0, 0), (0, 0, -1), height=2), rl.Camera((0, 0, 0), (0, 0, -1))]
)
@pytest.mark.parametrize(
    ("distance", "level"), [(0.5, 0), (1.5, 64), (3, 255), (5, 255), (8, 102), (11, 0)]
)
def test_depth_fade(distance, level, camera):
    pane = rl.quad(50, 50), unlit(fade=rl.DepthFade(1, 3, 5, 10)), rl.translate(0, 0, -distance)
    assert (rgb(draw(pane, camera=camera)) == level).all()


@pytest.mark.parametrize(
    ("cull", "transform", "shows"),
    [
        ("back", rl.identity(), True),
        ("back", rl.rotate_y(180), False),
        ("front", rl.identity(), False),
        ("front", rl.rotate_y(180), True),
        ("none", rl.rotate_y(180), True),
        ("back", rl.scale(-1, 1, 1), True),
        ("back", rl.scale(1, 1, -1), False),
    ],
)
def test_culling_follows_the_side_seen_even_in_a_mirror(cull, transform, shows):
    company = rl.quad(), unlit(cull=cull), rl.translate(9, 0, 0)
    for others in [], [company]:
        assert (covered(draw((rl.quad(), unlit(cull=cull), transform), *others)) == shows).all()


def test_a_wireframe_cube_is_its_twelve_edges():
    cube, camera = rl.cube(), rl.Camera((3, 2.2, 5))
    assert len(cube.edges) == 12
    x, y, _ = camera.project(cube.positions, 80, 60)
    ends = np.floor([x, y]).astype(int).T[cube.edges].reshape(-1, 4).tolist()
    expected = {pixel for each in ends for pixel in line.bresenham(*each)}

    def drawn(**options):
        canvas = draw((cube, rl.Material("wireframe", **options)), size=(80, 60), camera=camera)
        return {(i, j) for j, i in np.argwhere(covered(canvas)).tolist()}

    assert drawn() == expected
    is_hidden = (cube.positions[cube.edges] == -1).all(axis=2).any(axis=1)
    seen = {p for each, hidden in zip(ends, is_hidden) if not hidden for p in line.bresenham(*each)}
    assert seen <= drawn(hide_lines=True)
    assert len(drawn(hide_lines=True) - seen) <= 9 < len(expected - seen)  # Stubs at 3 corners.


def test_a_line_through_the_near_plane_is_cut_there():
    rail = rl.Mesh([(0, -1, 5), (0, -1, -4), (0, -1, -4)], [(0, 1, 2)])
    camera = rl.Camera((0, 0, 0), (0, 0, -1), fov=90, near=2)
    canvas = draw((rail, rl.Material("wireframe")), size=(21, 21), camera=camera)
    assert np.argwhere(covered(canvas)).tolist() == [[13, 10], [14, 10], [15, 10]]


@pytest.mark.parametrize(("size", "antialias"), [(1, False), (3, False), (4, False)])
def test_points_go_to_the_pixel_that_holds_them(size, antialias):
    cloud = rl.Mesh([(0.3, 0.3, 0), (9, 0, 0)], [], colors=["red", "blue"])
    canvas = draw((cloud, rl.Material("points", point_size=size)), antialias=antialias)
    expected = np.zeros((16, 16), int)
    expected[5 - size // 2 :, 10 - size // 2 :][:size, :size] = 255
    np.testing.assert_array_equal(canvas.pixels[..., 0], expected)


@pytest.mark.parametrize("antialias", [True, 4])
def test_antialiasing_gives_the_share_of_each_pixel_covered(antialias):
    bar = rl.quad(1 + 1 / 8, 2), unlit("red")  # 4.5 pixels to each side of the middle.
    row = draw(bar, antialias=antialias).pixels[7, 2:5].tolist()
    assert row == [[0, 0, 0, 255], [128, 0, 0, 255], [255, 0, 0, 255]]
    row = draw(bar, antialias=antialias, background="transparent").pixels[7, 2:5].tolist()
    assert row == [[0, 0, 0, 0], [255, 0, 0, 128], [255, 0, 0, 255]]


@pytest.mark.parametrize("shading", rl.material.SHADINGS)
def test_nothing_to_see_draws_nothing(shading):
    material, lights = rl.Material(shading), [rl.DirectionalLight(shadows=True)]
    unseen = [(rl.Mesh([], []), material), (rl.sphere(1, 80), material, rl.translate(50, 0, 0))]
    unseen += [(rl.cube(), material, rl.translate(0, 0, 9))]
    assert not covered(draw(*unseen, lights=[rl.AmbientLight(), *lights])).any()
    assert not covered(draw(camera=None)).any()


@pytest.mark.parametrize("size", [(60, 20), (20, 60)])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_without_a_camera_the_whole_scene_is_framed(size, scale):
    picture = covered(
        draw((rl.cube(scale), None, rl.translate(scale * 50, 0, 0)), size=size, camera=None)
    )
    assert picture.sum() > 100
    assert picture.sum() == picture[1:-1, 1:-1].sum()
