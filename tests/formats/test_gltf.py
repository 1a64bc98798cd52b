"""glTF: where things go, what they look like, and what is refused."""

import math
import struct

import numpy as np
import pytest

import rasterlab as rl
from tests.formats.building import TILE, Gltf, area, area_vectors, load, triangles

QUARTER_TURN_Z = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]


def test_embedded_separate_and_binary_buffers_agree():
    gltf = Gltf()
    for contents in (
        {"m.gltf": gltf.json()},
        {"m.gltf": gltf.json("my%20data.bin"), "My Data.bin": gltf.binary},
        {"m.gltf": gltf.json("100%25.bin"), "100%25.bin": gltf.binary},
        {"wrongly named.obj": gltf.glb()},
    ):
        assert triangles(load(contents)).tolist() == [[[0, 0, 0], [2, 0, 0], [0, 3, 0]]]


def test_a_child_is_placed_inside_its_parent_and_other_scenes_are_left_out():
    gltf = Gltf()
    gltf.node |= {"scale": [2, 1, 1], "rotation": QUARTER_TURN_Z, "translation": [1, 0, 0]}
    column_major = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5e6, 0, 7, 1]
    gltf.root["nodes"] += [{"children": [0], "matrix": column_major}, {"mesh": 0}]
    gltf.root |= {"scenes": [{"nodes": [2]}, {"nodes": [1]}], "scene": 1}
    assert np.allclose(triangles(gltf.load()) - [5e6, 0, 7], [[[1, 0, 0], [1, 4, 0], [-2, 0, 0]]])


def test_mirroring_and_stretching_keep_fronts_and_normals_right():
    gltf = Gltf([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    gltf.attributes["NORMAL"] = gltf.accessor(np.full((3, 3), 3**-0.5))
    gltf.node["scale"] = [-2, 1, 1]
    model = gltf.load()
    assert np.allclose(area_vectors(model), [[-0.5, 1, 1]])
    assert np.allclose(model.parts[0].mesh.normals, np.array([-1, 2, 2]) / 3)


def test_instances_merge_into_one_part():
    gltf = Gltf()
    moves = {"TRANSLATION": gltf.accessor([[0, 0, 1], [0, 0, 2]])}
    gltf.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": moves}}
    gltf.root["nodes"].append({"mesh": 0})
    gltf.root["scenes"][0]["nodes"].append(1)
    model = gltf.load()
    assert (len(model.parts), triangles(model)[:, 0, 2].tolist()) == (1, [1, 2, 0])


def test_a_skin_is_placed_by_its_joints_and_not_by_its_node():
    gltf = Gltf()
    gltf.node |= {"skin": 0, "scale": [100] * 3}
    gltf.root["nodes"] += [{"translation": [0, 0, 5]}, {"translation": [0, 0, 9]}]
    unbind = np.eye(4)
    unbind[3, 2] = -1
    matrices = gltf.accessor([unbind, unbind])
    gltf.root["skins"] = [{"joints": [1, 2], "inverseBindMatrices": matrices}]
    gltf.attributes["JOINTS_0"] = gltf.accessor([[0, 1, 0, 0]] * 3, "u1")
    gltf.attributes["WEIGHTS_0"] = gltf.accessor([[1, 0, 0, 0], [0, 1, 0, 0], [0.5, 0.5, 0, 0]])
    assert triangles(gltf.load()).tolist() == [[[0, 0, 4], [2, 0, 8], [0, 3, 6]]]


def test_morph_targets_take_their_saved_weights():
    gltf = Gltf()
    gltf.primitive["targets"] = [{"POSITION": gltf.accessor([[0, 0, 0], [4, 0, 0], [0, 0, 0]])}]
    gltf.root["meshes"][0]["weights"] = [0.5]
    assert area(gltf.load()) == 6


def test_quantised_positions():
    gltf = Gltf()
    points = [[0, 0, 0], [32767, 0, 0], [0, -32768, 0]]
    gltf.attributes["POSITION"] = gltf.accessor(points, "<i2", normalized=True)
    gltf.root["extensionsRequired"] = ["KHR_mesh_quantization"]
    assert gltf.load().bounds.tolist() == [[0, -1, 0], [1, 0, 0]]


def test_colour_factors_and_vertex_colours_are_linear():
    gltf = Gltf().material(pbrMetallicRoughness={"baseColorFactor": [0.5, 0.2158605, 0, 0.5]})
    gltf.attributes["COLOR_0"] = gltf.accessor([[0.5, 1, 0, 0.5]] * 3)
    part = gltf.load().parts[0]
    assert (tuple(part.material.color), part.material.opacity) == ((188, 128, 0, 255), 1)
    assert part.mesh.colors[0].tolist() == [188, 255, 0, 255]


@pytest.mark.parametrize(
    ("mode", "opacity", "alpha", "cutoff"),
    [("OPAQUE", 1, 255, None), ("BLEND", 0.5, 64, None), ("MASK", 0.5, 64, 0.25)],
)
def test_alpha_modes(mode, opacity, alpha, cutoff):
    gltf = Gltf()
    base = {"baseColorFactor": [1, 1, 1, 0.5], "baseColorTexture": gltf.texture([[[9, 9, 9, 64]]])}
    gltf.material(pbrMetallicRoughness=base, alphaMode=mode, alphaCutoff=0.25)
    material = gltf.load().parts[0].material
    assert (material.opacity, material.alpha_cutoff) == (opacity, cutoff)
    assert material.texture.texels.tolist() == [[[9, 9, 9, alpha]]]


def test_sidedness():
    assert Gltf().material().load().parts[0].material.cull == "back"
    assert Gltf().material(doubleSided=True).load().parts[0].material.cull == "none"
    assert Gltf().load().parts[0].material.cull == "none"


def test_uv_zero_is_the_top_left_of_the_image_and_samplers_apply():
    gltf = Gltf()
    gltf.material(pbrMetallicRoughness={"baseColorTexture": gltf.texture(TILE)})
    gltf.root["samplers"] = [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}]
    gltf.root["textures"][0]["sampler"] = 0
    part = gltf.load().parts[0]
    texture = part.material.texture
    assert part.mesh.uvs.tolist() == [[0, 1], [1, 1], [0, 0]]
    assert (texture.filter, texture.wrap, texture.mipmaps) == ("nearest", ("clamp", "mirror"), True)
    assert np.allclose(texture.sample(0.1, 0.9), [1, 0, 0, 1])


def test_texture_transform_on_a_second_uv_set():
    gltf = Gltf()
    change = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [0.5, 0.25], "texCoord": 1}
    slot = gltf.texture(TILE, extensions={"KHR_texture_transform": change})
    gltf.attributes["TEXCOORD_1"] = gltf.accessor([[0, 0], [2, 0], [0, 2]])
    gltf.material(pbrMetallicRoughness={"baseColorTexture": slot})
    assert np.allclose(gltf.load().parts[0].mesh.uvs, [[0, 0], [0, 1], [0.5, 0]], atol=1e-6)


def test_normal_and_roughness_maps():
    gltf = Gltf()
    rough = {"metallicRoughnessTexture": gltf.texture([[[0, 255, 0], [0, 55, 0]]])}
    gltf.material(pbrMetallicRoughness=rough, normalTexture=gltf.texture([[[128, 200, 230]]]))
    material = gltf.load().parts[0].material
    assert material.normal_map.texels.tolist() == [[[128, 200, 230, 255]]]
    assert material.specular_map.texels[0, :, 0].tolist() == [0, 200]
    assert material.specular > 0


def test_older_and_unlit_materials_keep_their_texture():
    gltf = Gltf()
    slot = gltf.texture(TILE)
    black = {"baseColorFactor": [0, 0, 0, 1]}
    for shading, source in [
        (
            "phong",
            {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": slot}}},
        ),
        (
            "unlit",
            {
                "extensions": {"KHR_materials_unlit": {}},
                "pbrMetallicRoughness": {"baseColorTexture": slot},
            },
        ),
        (
            "unlit",
            {"emissiveTexture": slot, "emissiveFactor": [1] * 3, "pbrMetallicRoughness": black},
        ),
    ]:
        material = gltf.material(**source).load().parts[0].material
        assert (material.shading, material.tint) == (shading, (1, 1, 1, 1))
        assert np.array_equal(material.texture.texels, TILE)


def test_a_texture_that_needs_basis_is_a_warning():
    gltf = Gltf()
    gltf.material(pbrMetallicRoughness={"baseColorTexture": gltf.texture(TILE)})
    gltf.root["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
    gltf.root["extensionsRequired"] = ["KHR_texture_basisu"]
    assert "KHR_texture_basisu" in gltf.load().warnings[0]


def undeclared_draco(gltf):
    gltf.primitive["extensions"] = {"KHR_draco_mesh_compression": {}}
    del gltf.root["accessors"][0]["bufferView"]


def much_from_nothing(gltf):
    gltf.root["accessors"][0] = {"type": "VEC3", "componentType": 5126, "count": 3_000_000}


def billion_laughs(gltf):
    gltf.root["nodes"] += [{"children": [level] * 10} for level in range(9)]
    gltf.root["scenes"] = [{"nodes": [9]}]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (
            lambda g: g.root.update(extensionsRequired=["EXT_meshopt_compression"]),
            "meshopt decoder",
        ),
        (lambda g: g.root.update(extensionsRequired=["ACME_bend"]), "extension ACME_bend"),
        (undeclared_draco, "Draco decoder"),
        (lambda g: g.root.update(asset={"version": "1.0"}), "glTF 1.0 is not supported"),
        (lambda g: g.node.update(children=[0]), "cycle"),
        (much_from_nothing, "claims 3,000,000 entries"),
        (billion_laughs, "share too many children"),
        (lambda g: g.node.update(mesh=-1), r"nodes\[0\]: .*-1 is not a whole number"),
        (lambda g: g.node.update(scale=[1, 1]), r"nodes\[0\]: .*scale should be 3"),
        (lambda g: g.primitive.update(mode=1), r"no faces \(lines only\)"),
        (lambda g: g.primitive.update(indices=g.accessor([0, 1, 3], "u1")), "index out of range"),
        (lambda g: g.root["accessors"][0].update(count=6), r"accessors\[0\]: .*do not fit"),
        (lambda g: g.root["accessors"][0].update(count=3 * 10**9), "over the limit"),
        (lambda g: g.root["accessors"][0].pop("type"), r"accessors\[0\]: missing .*type"),
    ],
)
def test_refusals(damage, message):
    gltf = Gltf()
    damage(gltf)
    with pytest.raises(rl.RasterlabError, match=f"^m.glb: .*{message}"):
        gltf.load()


def test_missing_and_cut_off_data():
    gltf = Gltf()
    glb = gltf.glb()
    for contents, message in [
        ({"m.gltf": gltf.json("d.bin")}, "d.bin not found"),
        ({"m.gltf": gltf.json("d.bin"), "d.bin": gltf.binary[:9]}, "d.bin is cut short: 9 bytes"),
        ({"m.gltf": gltf.json()[:99]}, "bad JSON: .*line 1 column"),
        ({"m.glb": glb[:-1]}, f"cut short at byte {len(glb) - 1}"),
        ({"m.glb": glb[:12] + struct.pack("<I", 2**31) + glb[16:]}, "chunk at byte 12 claims"),
    ]:
        with pytest.raises(rl.RasterlabError, match=message):
            load(contents)
