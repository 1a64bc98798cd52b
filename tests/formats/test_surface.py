"""Triangulation, normals, shared vertices and culling, whatever the format."""

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.formats import indexing, surface
from tests.formats.building import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    Gltf,
    area,
    area_vectors,
    binary_stl,
    load,
    obj,
    ply,
    text_stl,
)


def prism(sides):
    """A closed cylinder along z: its points, and its walls then its two caps."""
    turn = np.arange(sides) * 2 * np.pi / sides
    points = np.array([[np.cos(t), np.sin(t), z] for z in (0, 1) for t in turn])
    walls = [[i, (i + 1) % sides, (i + 1) % sides + sides, i + sides] for i in range(sides)]
    return points, [*walls, list(range(sides))[::-1], list(range(sides, 2 * sides))]


def only_mesh(source):
    (part,) = load(source).parts
    return part.mesh


@pytest.mark.parametrize("seed", range(40))
def test_any_simple_polygon_is_filled_exactly_and_keeps_its_outline(seed):
    random = np.random.default_rng(seed)
    size = 4 + seed % 13
    turn = (np.arange(size) + random.uniform(0, 0.8, size)) * 2 * np.pi / size
    x, y = random.uniform(0.05, 1, size) * [np.cos(turn), np.sin(turn)]
    shoelace = (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
    axes = np.linalg.qr(random.normal(size=(3, 3)))[0]
    points = np.column_stack([x, y]) @ axes[:2]
    model = load(obj(points, [range(size)]))
    facing = area_vectors(model) @ np.cross(axes[0], axes[1])
    assert len(facing) == size - 2
    assert (facing > 0).all() and facing.sum() == pytest.approx(shoelace)
    mesh = model.parts[0].mesh
    edges = np.stack([mesh.faces, np.roll(mesh.faces, -1, axis=1)], axis=2)[mesh.outline]
    assert np.array_equal(mesh.positions, points)
    assert sorted(edges.tolist()) == [[i, (i + 1) % size] for i in range(size)]


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e12, 0), (0.01, 5e6)])
def test_a_cylinder_has_round_walls_and_sharp_rims(scale, offset):
    points, faces = prism(16)
    mesh = only_mesh(obj(points * scale + offset, faces))
    assert len(mesh.positions) == 64
    wall, bottom, top = np.split(mesh.faces, [32, 46])
    outwards = (mesh.positions - offset) / scale * [1, 1, 0]
    assert np.allclose(mesh.normals[wall], outwards[wall], atol=1e-5)
    assert np.allclose(mesh.normals[bottom], [0, 0, -1]) and np.allclose(
        mesh.normals[top], [0, 0, 1]
    )


def test_a_small_thing_keeps_its_normals_on_a_vast_floor():
    floor = [[-1e9, -1, 0], [1e9, -1, 0], [0, -1, -1e9]]
    mesh = only_mesh(obj([*CUBE_POINTS / 1000, *floor], [*CUBE_QUADS, [8, 9, 10]]))
    assert np.allclose(np.sort(np.abs(mesh.normals), axis=1), [0, 0, 1])


@pytest.mark.parametrize(("statement", "vertices"), [("", 24), ("s off", 24), ("s 1", 8)])
def test_smoothing_groups_overrule_the_angle(statement, vertices):
    mesh = only_mesh(obj(CUBE_POINTS, CUBE_QUADS, statement))
    assert len(mesh.positions) == vertices
    assert np.allclose(mesh.normals, mesh.positions / 3**0.5) == (vertices == 8)


def test_gentle_edges_stay_sharp_when_the_file_says_so():
    points, faces = prism(16)
    assert len(only_mesh(obj(points, faces[:16], "s off")).positions) == 64
    two_groups = obj(points, faces[:8], "s 1") + obj([], faces[8:16], "s 2")
    assert len(only_mesh(two_groups).positions) == 36
    split = obj(
        np.concatenate([points, points]), [*faces[:8], *(np.array(faces[8:16]) + 32)], "s 1"
    )
    assert len(only_mesh(split).positions) == 36


def test_mixed_winding_is_smoothed_as_one_surface():
    points, faces = prism(16)
    mixed = [face[::-1] if index % 3 == 0 else face for index, face in enumerate(faces[:16])]
    model = load(obj(points, mixed))
    mesh = model.parts[0].mesh
    corner_normals = mesh.normals[mesh.faces]
    assert np.allclose(
        np.abs(corner_normals), np.abs(mesh.positions[mesh.faces] * [1, 1, 0]), atol=1e-5
    )
    assert (np.einsum("tci,ti->tc", corner_normals, area_vectors(model)) > 0).all()


@pytest.mark.parametrize(
    ("faces", "cull"),
    [
        (CUBE_QUADS, "back"),
        ([*CUBE_QUADS, [0, 0, 1]], "back"),
        (CUBE_QUADS[1:], "none"),
        (CUBE_QUADS[:, ::-1], "none"),
        ([CUBE_QUADS[0, ::-1], *CUBE_QUADS[1:]], "none"),
        ([*CUBE_QUADS, *(CUBE_QUADS[:, ::-1] + 8)], "none"),
    ],
    ids=["closed", "with a sliver", "open", "inside out", "mixed", "small one inside out"],
)
def test_backs_are_culled_only_where_none_can_show(faces, cull):
    points = np.concatenate([CUBE_POINTS, CUBE_POINTS / 4 + 3])
    assert [part.material.cull for part in load(obj(points, faces)).parts] == [cull]


@pytest.mark.parametrize(("lid", "cull"), [("d 1", "back"), ("d 0.5", "none")])
def test_a_window_shows_the_backs_behind_it(lid, cull):
    source = obj(CUBE_POINTS, CUBE_QUADS[1:], "mtllib m.mtl") + obj(
        [], CUBE_QUADS[:1], "usemtl lid"
    )
    model = load({"m.obj": source, "m.mtl": f"newmtl lid\n{lid}"})
    assert [part.material.cull for part in model.parts] == [cull, cull]


def test_faces_painted_on_each_side_do_not_fight():
    source = obj(CUBE_POINTS, CUBE_QUADS[:3], "usemtl out") + obj(
        [], CUBE_QUADS[:2, ::-1], "usemtl in"
    )
    parts = [(each.name, len(each.mesh.faces), each.material.cull) for each in load(source).parts]
    assert parts == [("out", 2, "none"), ("out", 4, "back"), ("in", 4, "back")]


def test_corners_keep_their_own_values_while_sharing_what_they_can():
    random = np.random.default_rng(1)
    points, uvs = random.normal(size=(9, 3)), random.integers(0, 2, (6, 2))
    corners = np.stack([random.integers(0, count, (200, 3)) for count in (9, 6)], axis=2)
    lines = [f"vt {u} {v}" for u, v in uvs] + ["vn 0 0 1"]
    lines += ["f " + " ".join(f"{v + 1}/{t + 1}/1" for v, t in face) for face in corners]
    mesh = only_mesh(obj(points, [], "\n".join(lines)))
    assert np.array_equal(mesh.positions[mesh.faces], points[corners[..., 0]])
    assert np.array_equal(mesh.uvs[mesh.faces], uvs[corners[..., 1]])
    assert len(mesh.positions) == len({(v, *uvs[t]) for v, t in corners.reshape(-1, 2)})


@pytest.mark.parametrize("seed", range(10))
def test_connected_agrees_with_merging_sets(seed):
    left, right = np.random.default_rng(seed).integers(0, 60, (2, 45))
    label = list(range(60))
    for a, b in zip(left, right):
        pair = label[a], label[b]
        label = [min(pair) if each in pair else each for each in label]
    assert indexing.connected(60, left, right).tolist() == label


def test_every_format_holds_to_the_triangle_limit(monkeypatch):
    assert surface.MAX_TRIANGLES >= 2_000_000
    cube = CUBE_POINTS[CUBE_TRIANGLES]
    for name, data in [
        ("m.obj", obj(CUBE_POINTS, CUBE_QUADS)),
        ("m.stl", binary_stl(cube)),
        ("m.stl", text_stl(cube)),
        ("m.ply", ply(CUBE_POINTS, CUBE_QUADS.tolist())),
        ("m.glb", Gltf(cube.reshape(-1, 3)).glb()),
    ]:
        monkeypatch.setattr(surface, "MAX_TRIANGLES", 12)
        assert area(load({name: data})) == 24
        monkeypatch.setattr(surface, "MAX_TRIANGLES", 11)
        with pytest.raises(rl.RasterlabError, match=r"12 triangles .* limit of 11"):
            load({name: data})
