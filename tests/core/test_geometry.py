import numpy as np
import pytest

import rasterlab as rl
from rasterlab.mesh import face_normals


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        (rl.rotate_x(90), (1, -3, 2)),
        (rl.rotate_y(90), (3, 2, -1)),
        (rl.rotate_z(90), (-2, 1, 3)),
        (rl.rotate((1, 1, 1), 120), (3, 1, 2)),
        (rl.rotate((0, -5, 0), -90), (3, 2, -1)),
        (rl.translate(1, 0, 0) @ rl.scale(2), (3, 4, 6)),
        (rl.scale(2, 1, -1) @ rl.translate((1, 0, 0)), (4, 2, -3)),
        (rl.look_at((5, 2, 3), (0, 2, 3)), (0, 0, -4)),
    ],
)
def test_transforms_act_on_column_vectors(matrix, expected):
    assert matrix @ (1, 2, 3, 1) == pytest.approx((*expected, 1))


@pytest.mark.parametrize("height", [None, 4])
def test_the_projection_matrix_agrees_with_project(height):
    camera = rl.Camera((0, 0, 2), fov=90, near=2, far=9, height=height)
    assert camera.project((1, 1, 0), 200, 100) == pytest.approx((125, 25, 2))
    for z, clip_z in (0, -1), (-7, 1):
        clip = camera.clip_from_view(2) @ camera.view_from_world @ (1, 1, z, 1)
        x, y, _ = camera.project((1, 1, z), 200, 100)
        assert clip[:3] / clip[3] == pytest.approx((x / 100 - 1, 1 - y / 50, clip_z))


@pytest.mark.parametrize(
    ("mesh", "volume"),
    [(rl.cube(3), 27), (rl.sphere(2, 96), 32 / 3 * np.pi), (rl.torus(2, 0.5, 128), np.pi**2)],
    ids=repr,
)
def test_solids_are_closed_and_face_outwards(mesh, volume):
    normals = face_normals(mesh.positions, mesh.faces)
    assert (normals.T * mesh.positions[mesh.faces[:, 0]]).sum() / 6 == pytest.approx(
        volume, rel=0.005
    )
    assert mesh.closed
    assert not mesh.wound_backwards.any()
    assert not rl.Mesh(mesh.positions, np.delete(mesh.faces, len(mesh.faces) // 2, axis=0)).closed


@pytest.mark.parametrize(
    ("facing", "normal"), [("screen", (0, 0, 1)), ("wall", (1, 0, 0)), ("floor", (0, 1, 0))]
)
def test_quads_face_their_way(facing, normal):
    quad = rl.quad(3, 2, facing)
    assert (np.multiply(normal, 6) == face_normals(quad.positions, quad.faces).T).all()
    assert (quad.normals == normal).all()
    assert len(quad.edges) == 4


def test_a_mesh_reads_back_and_keeps_its_own_copy():
    positions = np.array([(1e9, 0, 0), (1e9 + 0.001, 0, 0), (1e9, 0.001, 0)])
    mesh = rl.Mesh(positions, [(0, 1, 2)])
    np.testing.assert_array_equal(mesh.positions, positions)
    positions[:] = 0
    assert mesh.normals.tolist() == [[0, 0, 1]] * 3
    assert mesh.faces.tolist() == [[0, 1, 2]]


def test_fit_centres_a_model_in_a_sphere():
    cube = rl.cube()
    parts = [
        rl.Part(rl.Mesh(cube.positions + np.array([x, 0, 0]), cube.faces), rl.Material())
        for x in (10, 16)
    ]
    assert rl.fit(rl.Model(parts), 2) @ (17, 1, 1, 1) == pytest.approx(
        (*np.divide((8, 2, 2), 18**0.5), 1)
    )


def test_changes_given_to_add_leave_the_material_alone():
    material, scene = rl.Material(color="red", opacity=0.5), rl.Scene()
    scene.add(rl.Model([rl.Part(rl.cube(), material)]), shading="flat")
    added = scene.objects[0].material
    assert (material.shading, added.shading, added.color, added.opacity) == (
        "phong",
        "flat",
        (255, 0, 0, 255),
        0.5,
    )
