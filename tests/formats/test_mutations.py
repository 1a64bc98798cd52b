"""Damage files at random: the only outcomes are a sound model or a one-line RasterlabError."""

import json
import random
import re

import numpy as np
import pytest

import rasterlab as rl
from tests.formats.building import (
    CUBE_POINTS,
    CUBE_QUADS,
    CUBE_TRIANGLES,
    PAINTED,
    TILE,
    Gltf,
    as_bytes,
    binary_stl,
    load,
    ply,
    png,
    text_stl,
    zipped,
)

ROUNDS = 250
WORDS = b"0 -1 1e308 -1e30 nan inf 4294967296 99999999999999999999 0.5 / // - # , \\ x \xff".split()
WORDS += [b"", b"\n", b"\r", b"\0", b" ", b"\\\n", b"\xff\xff\xff\x7f", b"\0\0\xc0\x7f"]
VALUES = [
    None,
    -1,
    0,
    1,
    2,
    5,
    2**31,
    10**400,
    0.5,
    1e308,
    True,
    "",
    "x",
    [],
    {},
    [0],
    [[]],
    {"index": 0},
]

OBJ = PAINTED + "v 1 1 0 1 0 0\nvn 0 0 1\ns 1\nf 1//1 2//1 3//1 -1//1 4//1\nf 1 5 \\\n 2\nl 1 2\n"
MTL = "newmtl paint\nKd 1 .5 0\nKs 1\nNs 9\nd .5\n"
MTL += "map_Kd -s 2 2 t.png\nmap_d t.tga\nbump -bm 2 t.png\n"
TGA = bytes.fromhex("00000a 0000000000 00000000 0200 0200 1800 81 0000ff 01 00ff00 ff0000")
SHED = as_bytes({"m.obj": OBJ, "m.mtl": MTL, "t.png": png(TILE), "t.tga": TGA})
MIXED = [*CUBE_QUADS[:3].tolist(), *CUBE_TRIANGLES[6:].tolist()]
COLORED_PLY = (
    b"ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 3\n"
    + b"".join(b"property float %s\n" % name for name in b"x y z nx ny nz red green blue".split())
    + b"element face 1\nproperty list uchar int vertex_indices\n"
    b"property list uchar float texcoord\n"
    b"property int texnumber\nend_header\n0 0 0 0 0 1 1 0 0\n1 0 0 0 0 1 0 1 0\n0 1 0 0 0 1 0 0 1\n"
    b"3 0 1 2 6 0 0 1 0 0 1 0\n"
)


def busy_gltf():
    gltf = Gltf()
    slot = gltf.texture(
        TILE, extensions={"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}}
    )
    base = {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture": slot, "roughnessFactor": 0.5}
    gltf.material(pbrMetallicRoughness=base, normalTexture=slot, alphaMode="MASK", name="m")
    gltf.attributes |= {
        "NORMAL": gltf.accessor([[0, 0, 1]] * 3),
        "COLOR_0": gltf.accessor([[9] * 4] * 3, "u1", normalized=True),
        "JOINTS_0": gltf.accessor([[0] * 4] * 3, "u1"),
        "WEIGHTS_0": gltf.accessor([[1, 0, 0, 0]] * 3),
    }
    gltf.primitive |= {
        "indices": gltf.accessor([0, 1, 2], "<u2"),
        "mode": 5,
        "targets": [{"POSITION": 0}],
    }
    rows = {"bufferView": gltf.view(b"\1"), "componentType": 5121}
    gltf.root["accessors"][0]["sparse"] = {"count": 1, "indices": rows, "values": {"bufferView": 0}}
    instances = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
    gltf.node |= {
        "children": [1],
        "rotation": [0, 0, 0, 1],
        "weights": [0.5],
        "extensions": instances,
    }
    gltf.root["nodes"].append({"mesh": 0, "skin": 0, "scale": [1, 2, 3]})
    gltf.root["skins"] = [{"joints": [0], "inverseBindMatrices": gltf.accessor([np.eye(4)])}]
    return gltf


SAMPLES = {
    **{name: (name, SHED) for name in SHED},
    "text stl": ("m.stl", {"m.stl": text_stl(CUBE_POINTS[CUBE_TRIANGLES[:3]])}),
    "binary stl": ("m.stl", {"m.stl": binary_stl(CUBE_POINTS[CUBE_TRIANGLES], b"COLOR=abc", 5)}),
    "text ply": ("m.ply", {"m.ply": COLORED_PLY, "t.png": png(TILE)}),
    "binary ply": ("m.ply", {"m.ply": ply(CUBE_POINTS, MIXED, "binary_big_endian")}),
    "glb": ("m.glb", {"m.glb": busy_gltf().glb()}),
    "zip": ("m.zip", {"m.zip": zipped(SHED)}),
}


def mutated_bytes(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        words = list(re.finditer(rb"[\w.-]+", data))
        match chance.randrange(6):
            case 0:
                data = data[:at]
            case 1:
                data = data[:at] + data[at + chance.randint(1, 30) :]
            case 2:
                data = data[:at] + data[chance.randint(0, at) :]
            case 3 | 4 if words:
                word = chance.choice(words)
                new = chance.choice([chance.choice(WORDS), chance.choice(words)[0]])
                data = data[: word.start()] + new + data[word.end() :]
            case _:
                new = chance.choice([chance.randbytes(1), chance.choice(WORDS)])
                data = data[:at] + new + data[at + len(new) :]
    return data


def places_in(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def mutated_json(text, chance):
    tree = json.loads(text)
    owner, key = chance.choice(list(places_in(tree)))
    if chance.random() < 0.2:
        del owner[key]
    else:
        owner[key] = chance.choice(VALUES)
    return json.dumps(tree)


def opens(contents):
    try:
        model = load(contents)
    except rl.RasterlabError as error:
        assert str(error).isprintable() and str(error).startswith("m.")
        return False
    assert model.parts and all(warning.isprintable() for warning in model.warnings)
    assert np.isfinite(model.bounds).all()
    return True


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sample", SAMPLES)
def test_damaged_bytes(sample):
    name, contents = SAMPLES[sample]
    assert load(contents).warnings == []
    chance = random.Random(sample)
    outcomes = {
        opens({**contents, name: mutated_bytes(contents[name], chance)}) for _ in range(ROUNDS)
    }
    # Damage to a side file never costs the model.
    assert outcomes == ({True} if name in ("m.mtl", "t.png", "t.tga") else {True, False})


@pytest.mark.filterwarnings("error")
def test_damaged_gltf_fields():
    text, chance = busy_gltf().json(), random.Random(0)
    assert {opens({"m.gltf": mutated_json(text, chance)}) for _ in range(2 * ROUNDS)} == {
        True,
        False,
    }
