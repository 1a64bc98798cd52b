import numpy as np
import pytest

import rasterlab as rl
from tests.core.scenes import draw, rgb, unlit

LIT = ["flat", "gouraud", "phong"]
ABOVE = rl.Camera((0, 9, 0), height=8)
FLOOR = rl.quad(1000, 1000, "floor"), rl.Material(specular=0)


@pytest.mark.parametrize("shading", LIT)
@pytest.mark.parametrize("textured", [False, True])
def test_ambient_diffuse_specular_and_emissive_add_up(shading, textured):
    lights = [rl.AmbientLight("blue", 0.2), rl.DirectionalLight((3, 0, 4), (255, 255, 0), 0.5)]
    material = rl.Material(shading, (200, 100, 50), specular=0.5, shininess=2, emissive=(0, 0, 7))
    material.texture = [[(255, 51, 255)]] if textured else None
    highlight = 255 * 0.5 * 0.5 * 0.8**2
    expected = 200 * 0.4 + highlight, (20 if textured else 100) * 0.4 + highlight, 50 * 0.2 + 7
    assert np.abs(rgb(draw((rl.quad(), material), lights=lights)) - expected).max() <= 0.51


def test_phong_under_a_point_light_in_perspective():
    eye, bulb = np.array([0, 0, 2]), np.array([1, 0.5, 1])
    pane = rl.quad(9, 9), rl.Material(color=(100, 100, 100), specular=0.6, shininess=20)
    canvas = draw(pane, size=(32, 32), camera=rl.Camera(eye, fov=90), lights=[rl.PointLight(bulb)])
    j, i = np.mgrid[:32, :32] + 0.5
    place = np.dstack([i / 8 - 2, 2 - j / 8, 0 * i])
    light, view = (
        v / np.linalg.norm(v, axis=2, keepdims=True) for v in (bulb - place, eye - place)
    )
    mirrored = (light * (-1, -1, 1) * view).sum(axis=2).clip(0)
    expected = 100 * light[..., 2] + 255 * 0.6 * mirrored**20
    assert np.abs(canvas.pixels[..., 0] - expected).max() <= 0.75


def test_gouraud_lights_vertices_and_flat_lights_faces():
    def picture(shading):
        pane = rl.quad(), rl.Material(shading, specular=0)
        return draw(pane, lights=[rl.PointLight((0, 0, 1))]).pixels[..., 0]

    assert (picture("gouraud") == round(255 / 3**0.5)).all()
    assert (picture("flat") == round(255 / (1 + 2 / 9) ** 0.5)).all()
    assert picture("phong")[8, 8] == round(255 / (1 + 2 / 16**2) ** 0.5)


@pytest.mark.parametrize("shading", LIT)
@pytest.mark.parametrize("stretch", [(1, 1, 3), (-1, 1, 3), (2, -1, 0.5), (1, 1, 0)])
def test_normals_stay_at_right_angles_under_uneven_and_mirroring_scales(shading, stretch):
    slope = rl.Mesh([(-2, -2, 2), (2, -2, -2), (2, 2, -2), (-2, 2, 2)], [(0, 1, 2), (0, 2, 3)])
    normal = np.array([stretch[2] / stretch[0], 0, 1])
    brightness = normal @ (0.28, 0, 0.96) / np.linalg.norm(normal)
    placed = slope, rl.Material(shading, specular=0), rl.scale(*stretch)
    canvas = draw(placed, lights=[rl.DirectionalLight((0.28, 0, 0.96))])
    assert np.abs(rgb(canvas) - 255 * brightness).max() <= 0.51


@pytest.mark.parametrize("shading", LIT)
@pytest.mark.parametrize("turn", [0, 180])
def test_both_sides_are_lit_even_with_mixed_winding(shading, turn):
    pane = rl.quad()
    mixed = rl.Mesh(pane.positions, [(0, 1, 2), (0, 3, 2)], pane.normals)
    placed = mixed, rl.Material(shading, cull="none", specular=0), rl.rotate_y(turn)
    assert (rgb(draw(placed, lights=[rl.DirectionalLight((0, 3, 4))])) == 204).all()


def test_the_default_light_follows_the_camera():
    front, back = (rgb(draw((rl.sphere(), None), camera=rl.Camera((0, 0, z)))) for z in (3, -3))
    assert np.abs(front - back).max() <= 1
    assert front.max() > 240


def test_linear_light_halves_the_light_and_not_the_stored_value():
    pane, half = (rl.quad(), rl.Material()), [rl.AmbientLight(intensity=0.5)]
    assert (rgb(draw(pane, lights=half, linear_light=True)) == 188).all()
    tinted = rl.quad(), rl.Material(color=(5, 99, 200))
    assert (
        rgb(draw(tinted, lights=[rl.AmbientLight(intensity=1)], linear_light=True)) == (5, 99, 200)
    ).all()


def test_a_flat_normal_map_changes_nothing():
    def picture(**maps):
        return rgb(draw((rl.sphere(), rl.Material(**maps)), size=(40, 40)))

    assert np.abs(picture(normal_map=[[(128, 128, 255)]]) - picture()).max() <= 1


@pytest.mark.parametrize(
    ("texel", "uv", "turn", "normal"),
    [
        ((188, 128, 208), (0, 0, 1, 1), 0, (0.6, 0, 0.8)),
        ((128, 188, 208), (0, 0, 1, 1), 0, (0, 0.6, 0.8)),
        ((188, 128, 208), (1, 0, 0, 1), 0, (-0.6, 0, 0.8)),
        ((188, 128, 208), (0, 0, 1, 1), 90, (0, 0.6, 0.8)),
    ],
)
def test_a_normal_map_leans_along_u_and_v(texel, uv, turn, normal):
    canvas = draw((rl.quad(uv=uv), rl.Material(normal_map=[[texel]]), rl.rotate_z(turn)))
    assert canvas.explain(3, 5).fragments[0].normal == pytest.approx(normal, abs=1e-5)


@pytest.mark.parametrize("shading", LIT)
def test_a_specular_map_scales_the_highlight(shading):
    shine = rl.Texture([[(0, 0, 0), (255, 51, 0)]], "nearest")
    pane = rl.quad(), rl.Material(shading, "black", specular=1, specular_map=shine)
    picture = rgb(draw(pane, lights=[rl.DirectionalLight((0, 0, 1))]))
    assert (picture[:, :8] == 0).all()
    assert (picture[:, 8:] == (255, 51, 0)).all()


def shadow_on_floor(light, *objects, floor=FLOOR):
    """How much light each of 64 x 64 floor points from -4 to 4 gets, and their x and z."""
    lit = rgb(draw(floor, size=(64, 64), camera=ABOVE, lights=[light]))[..., 0]
    light.shadows = True
    # The camera's near plane hides what casts the shadow.
    camera = ABOVE.replace(near=8.999)
    shaded = rgb(draw(floor, *objects, size=(64, 64), camera=camera, lights=[light]))[..., 0]
    z, x = (np.mgrid[:64, :64] + 0.5) / 8 - 4
    return shaded / lit, x, z


@pytest.mark.parametrize("shading", LIT)
@pytest.mark.parametrize(
    ("light", "centre", "half"),
    [(rl.DirectionalLight((1, 2, 0)), -0.5, 1), (rl.PointLight((1, 3, 0)), -0.5, 1.5)],
)
def test_a_known_shadow_falls_where_arithmetic_says(shading, light, centre, half):
    card = rl.quad(facing="floor"), unlit(), rl.translate(0, 1, 0)
    floor = rl.quad(9, 9, "floor"), rl.Material(shading, specular=0)
    share, x, z = shadow_on_floor(light, card, floor=floor)
    outside_by = np.maximum(abs(x - centre), abs(z)) - half
    assert (share[outside_by < -0.05] == 0).all()
    assert (share[outside_by > 0.05] == 1).all()


def test_a_bulb_among_objects_casts_shadows_all_around():
    places = [(1, 0), (-1, 0), (0, 1), (0, -1), (0, 0)]
    cards = [(rl.quad(0.5, 0.5, "floor"), None, rl.translate(x, 0.5, z)) for x, z in places]
    share, x, z = shadow_on_floor(rl.PointLight((0, 1, 0)), *cards)
    outside_by = (
        np.min([np.maximum(abs(x - 2 * a), abs(z - 2 * b)) for a, b in places], axis=0) - 0.5
    )
    assert (share[outside_by < -0.2] == 0).all()
    assert (share[outside_by > 0.1] == 1).all()


def test_a_shadow_touches_what_stands_on_the_floor():
    wall = rl.quad(2, 2, "wall"), None, rl.translate(0, 1, 0)
    share, x, z = shadow_on_floor(rl.DirectionalLight((1, 1, 0.31)), wall)
    assert (share[(x < 0) & (x > -0.2) & (abs(z) < 0.7)] == 0).all()
    assert (share[x > 0] == 1).all()


def test_the_edges_of_a_coarse_shadow_are_filtered():
    cards = [(rl.quad(facing="floor"), None, rl.translate(x, 1, 0)) for x in (0, 100)]
    share, _, _ = shadow_on_floor(rl.DirectionalLight((0, 1, 0)), *cards)
    across = share[32, 32:]
    assert (across[0], across[-1]) == (0, 1)
    assert (np.diff(across) >= 0).all()
    assert len(set(across.tolist())) >= 6


@pytest.mark.parametrize("height", [0.1, 0.5, 2, 30])
@pytest.mark.parametrize("kind", [rl.DirectionalLight, rl.PointLight])
@pytest.mark.parametrize("shape", [rl.sphere(), rl.cube(1.2), rl.quad(3, 3, "floor")], ids=repr)
def test_a_convex_thing_does_not_shadow_itself(shape, kind, height):
    def picture(shadows):
        lights = [kind((3, height, 2), shadows=shadows)]
        placed = shape, rl.Material(specular=0)
        return rgb(draw(placed, size=(80, 80), camera=rl.Camera((2, 2, 2)), lights=lights))

    assert np.abs(picture(True) - picture(False)).max() <= 3


def test_cut_outs_let_light_through_and_so_does_clear_glass():
    stencil = rl.Texture([[(9, 9, 9, 255), (9, 9, 9, 0)]], "nearest")
    for material, dark in (unlit(texture=stencil), True), (unlit(opacity=0.2), False):
        card = rl.quad(facing="floor"), material, rl.translate(0, 1, 0)
        share, x, z = shadow_on_floor(rl.DirectionalLight((0, 1, 0)), card)
        np.testing.assert_array_equal(share < 0.5, dark & (x > -1) & (x < 0) & (abs(z) < 1))


def test_the_shadow_map_shows_nearer_as_brighter():
    scene = rl.Scene()
    scene.add(rl.sphere())
    picture = rl.shadow_map(scene, rl.DirectionalLight((0, 0, 1)), 64)
    row = picture.pixels[32, :33, 0].astype(int)
    assert (row[0], row[-1]) == (0, 255)
    assert (np.diff(row) >= 0).all()
    assert picture.range[1] - picture.range[0] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("slant", [0.25, 0.5, 2])
def test_normals_that_lean_far_from_their_face_bring_no_acne(slant):
    pane = rl.quad(4, 4, "floor")
    leaning = rl.Mesh(pane.positions, pane.faces, pane.positions * 0.5 + (0, 1, 0))

    def picture(shadows):
        lights = [rl.DirectionalLight((1, slant, 1), shadows=shadows)]
        return rgb(draw((leaning, rl.Material()), size=(64, 64), camera=ABOVE, lights=lights))

    np.testing.assert_array_equal(picture(True), picture(False))
