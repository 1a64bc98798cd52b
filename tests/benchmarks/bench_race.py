"""el.render() against three.js, taking turns in one page at 640x480.

Both sides get the same mesh, texture, camera and poses, and cull back faces. Our time runs from
the call on the page until the frame is on the canvas, so it includes the trip to the worker.
SoftwareRenderer does less than we do: it fills an untextured Lambert mesh with one flat colour.
"""

import json
from collections import defaultdict
from statistics import geometric_mean

import numpy as np

from tests.benchmarks.harness import HERE, call
from tests.benchmarks.meshes import mesh_json, texture_png

SCENES = ["cube", "penguin", "spot", "cat", "hammer", "200 boxes"]
HELD_OUT = ["torus", "building", "head"]  # never tune on these
SOFTWARE, WEBGL, BILINEAR = "SoftwareRenderer", "WebGL", "WebGL, bilinear"
PEER_OF_MATERIAL = {"gouraud": SOFTWARE, "textured": SOFTWARE, "phong": WEBGL, "bilinear": BILINEAR}
MEAN_TARGETS = {SOFTWARE: 2, WEBGL: 1}


def scene_json(name):
    """A mesh, and the place (x, y, z, phase) of each copy of it."""
    if name != "200 boxes":
        return json.dumps({"mesh": json.loads(mesh_json(name)), "places": [[0, 0, 0, 0]]})
    mesh = json.loads(mesh_json("cube"))
    mesh["positions"] = (np.array(mesh["positions"]) * 0.1).tolist()
    places = np.random.default_rng(1).uniform(-1, 1, (200, 4)) * [1.1, 0.8, 0.5, 180]
    return json.dumps({"mesh": mesh, "places": places.tolist()})


def run(bench):
    plan = {
        scene: [material for material in PEER_OF_MATERIAL if bench.wants(f"{scene} {material}")]
        for scene in SCENES + HELD_OUT
    }
    plan = {scene: materials for scene, materials in plan.items() if materials}
    files = {"texture.png": texture_png()}
    for scene in plan:
        files[f"{scene}/scene.json"] = scene_json(scene)
        files[f"{scene}/sketch.py"] = (HERE / "race_sketch.py").read_bytes()
    page = bench.page(files=files)
    # Both sides' code is compiled as it gets hot: let that happen before the clock starts.
    first = next(iter(plan))
    call(page, "race.js", "race", first, plan[first])

    ratios = defaultdict(list)
    for scene, materials in plan.items():
        for material, result in zip(materials, call(page, "race.js", "race", scene, materials)):
            assert result["overlap"] > 0.93, f"{scene} {material}: the pictures differ: {result}"
            peer, ratio = PEER_OF_MATERIAL[material], result["theirs"] / result["ours"]
            ratios[peer, scene in HELD_OUT].append(ratio)
            note = f"{result['ours']:5.1f} ms; {peer} {result['theirs']:.1f} ms"
            target = 1 if peer == SOFTWARE else None
            bench.row(f"{scene} {material}", ratio, "x", at_least=target, note=note)
    for (peer, held_out), values in ratios.items():
        label = f"geometric mean against {peer}{', held out' if held_out else ''}"
        target = None if held_out or bench.only else MEAN_TARGETS.get(peer)
        bench.row(label, geometric_mean(values), "x", at_least=target)
