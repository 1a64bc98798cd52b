import gc
import weakref

import numpy as np
import pytest
from hypothesis import given

import rasterlab as rl
from rasterlab.classic import blend
from tests.core.scenes import busy_scene, draw, quick, rgb, seeds, unlit


def composed(background, fragments):
    color = background
    for fragment in reversed(fragments):
        if fragment.outcome in ("drawn", "blended"):
            color = blend.over(fragment.color, color)
    return color


@quick
@given(seeds)
def test_the_fragments_compose_to_the_actual_pixel(seed):
    canvas = rl.Canvas(40, 30, "navy", antialias=seed % 4 == 1)
    if seed % 2:
        canvas.render(*busy_scene(seed + 1))
    canvas.render(*busy_scene(seed))
    for x, y in np.random.default_rng(seed).integers(5, 25, (2, 2)).tolist():
        report = canvas.explain(x, y)
        samples = [composed(each.background, each.fragments) for each in report.samples]
        assert tuple(np.floor(np.mean(samples, axis=0) + 0.5)) == tuple(canvas.pixels[y, x])
        assert report.rendered == report.color
        depths = [fragment.depth for fragment in report.fragments]
        assert depths == pytest.approx(sorted(depths), rel=1e-5)


def test_each_outcome():
    def at(z, material, turn=0):
        return rl.quad(), material, rl.translate(0, 0, z) @ rl.rotate_y(turn)

    nothing = rl.Material(shader=lambda frag: frag.discard() or (1, 1, 1))
    faded = unlit("red", fade=rl.DepthFade(0, 8, 9, 10))
    canvas = draw(
        at(-1, unlit()), at(0, unlit("blue")), at(1, faded), at(2, unlit(), 180), at(3, nothing)
    )
    fragments = canvas.explain(3, 2).fragments
    assert [(each.outcome, each.object, each.depth) for each in fragments] == [
        ("discarded", 4, 2), ("culled", 3, 3), ("blended", 2, 4), ("drawn", 1, 5), ("hidden", 0, 6),
    ]  # fmt: skip
    assert (fragments[2].fade, fragments[2].color) == (0.5, (255, 0, 0, 128))
    lines = str(canvas.explain(3, 2)).splitlines()
    assert lines[0] == "pixel (3, 2) is (128, 0, 127, 255)"
    assert "drawn     depth 5, object 1, triangle 1" in lines
    assert max(map(len, lines)) < 80


def test_weights_uv_texel_and_lighting_on_a_clipped_floor():
    floor, camera = rl.quad(20, 20, "floor"), rl.Camera((0, 1, 0), (0, 0, -3))
    material = rl.Material(texture=[[(200, 100, 50)]], specular=0)
    lights = [rl.AmbientLight(intensity=0.1), rl.DirectionalLight((0, 4, 3))]
    canvas = draw((floor, material), size=(32, 32), camera=camera, lights=lights)
    (fragment,) = canvas.explain(20, 25).fragments
    face = floor.faces[fragment.triangle]
    place = fragment.weights @ floor.positions[face]
    assert camera.project(place, 32, 32) == pytest.approx((20.5, 25.5, fragment.depth), abs=0.01)
    assert fragment.uv == pytest.approx(fragment.weights @ floor.uvs[face], abs=1e-5)
    assert (fragment.texel, fragment.color) == ((200, 100, 50, 255), (180, 90, 45, 255))
    assert fragment.normal == pytest.approx((0, 1, 0))
    assert [
        fragment.lighting[term][0] for term in ("ambient", "diffuse", "specular")
    ] == pytest.approx([0.1, 0.8, 0])


def test_a_pixel_is_followed_onto_a_pasted_canvas():
    canvas = rl.Canvas(60, 40)
    canvas.paste(draw((rl.quad(), unlit("red"))), 20, 4, scale=2)
    (fragment,) = canvas.explain(50, 34).fragments
    assert fragment.corners == ((20, 36), (52, 36), (52, 4))
    assert canvas.explain(5, 5).fragments == []
    assert (rgb(canvas.view("normals"))[4:36, 20:52] == (128, 128, 255)).all()


def test_canvases_pasted_back_and_forth_let_go_of_old_frames():
    mesh = rl.sphere(1, 80)
    first, second, old = draw((mesh, unlit())), rl.Canvas(16, 16), weakref.ref(mesh)
    del mesh
    for _ in range(4):
        second.clear()
        second.paste(first)
        first, second = second, first
    gc.collect()
    assert old() is None


def test_a_render_that_shows_nothing_can_still_be_explained():
    canvas = draw((rl.quad(), unlit(), rl.rotate_y(180)))
    assert [fragment.outcome for fragment in canvas.explain(3, 5).fragments] == ["culled"]
    assert draw().explain(3, 5).fragments == []
    assert not rgb(canvas.view("depth")).any()


def test_2d_triangles_give_their_edge_values():
    canvas = rl.Canvas(8, 8)
    canvas.keep_shapes = True
    canvas.fill_triangle([0, 8], [0, 8], 8, 0, 0, 8, ["red", "blue"])
    winner, loser = canvas.explain(3, 4).shapes  # Its centre is on the edge that they share.
    assert (winner.number, winner.covered, winner.edges) == (1, True, (-36, 0, -28))
    assert (loser.number, loser.covered, loser.edges) == (0, False, (36, 0, 28))
    assert canvas.explain(3, 4).color == winner.color == (0, 0, 255, 255)


def test_views_and_counts():
    near = rl.quad(1, 2), unlit(opacity=0.5), rl.translate(0, 0, 2)
    canvas = draw((rl.quad(), unlit()), near, (rl.quad(), unlit(), rl.rotate_y(180)))
    depth, overdraw = canvas.view("depth"), canvas.view("overdraw")
    assert (depth.range, overdraw.range) == ((3, 5), (0, 2))
    assert depth.pixels[8, [0, 8], 0].tolist() == [38, 255]
    assert len(set(overdraw.packed.ravel().tolist())) == 2
    assert len(set(canvas.view("triangle").packed.ravel().tolist())) == 4
    assert canvas.view("uv").pixels[15, 1].tolist() == [24, 8, 0, 255]
    assert {stage.name: stage.count for stage in canvas.stats() if stage.name != "spans"} == {
        "batch": 3, "transform": 12, "clip and cull": 4, "depth": 384, "shade": 384, "blend": 384,
    }  # fmt: skip
    canvas.clear()
    with pytest.raises(rl.RasterlabError, match="no 3D render"):
        canvas.stats()
