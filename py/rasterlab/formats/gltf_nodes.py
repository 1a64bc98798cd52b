"""Where glTF puts things: the tree of nodes, instances, and the joints of skins."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .. import transforms
from ..arrays import Floats, Ints
from .gltf_file import GltfFile, Json, natural, numbers, reading

_UNMOVED = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


@dataclass(frozen=True)
class Node:
    source: Json
    mesh: int
    world_from_node: Floats

    @property
    def instancing(self) -> Json:
        extension = self.source.get("extensions", {}).get("EXT_mesh_gpu_instancing", {})
        return dict(extension.get("attributes", {}))


class Nodes:
    """Every node's place in the world. `shown` lists those of the scene that have a mesh."""

    def __init__(self, file: GltfFile) -> None:
        self.file, root = file, file.root
        self.shown: list[Node] = []
        self._world_from_node: dict[int, Floats] = {}
        if not root.get("nodes"):  # a bare library of meshes
            root["nodes"] = [{"mesh": index} for index in range(len(root.get("meshes", [])))]
        children = {natural(each) for node in root["nodes"] for each in node.get("children", [])}
        tops = [index for index in range(len(root["nodes"])) if index not in children]
        scene = file.item("scenes", root.get("scene", 0)) if root.get("scenes") else {}
        in_scene = dict.fromkeys(map(natural, scene.get("nodes") or tops))

        # Trees outside the scene are walked too, as a skin's joints may be in them.
        stack = [
            (index, np.eye(4), index in in_scene) for index in {**in_scene, **dict.fromkeys(tops)}
        ]
        visits = 0
        while stack:
            index, parent, show = stack.pop()
            visits += 1
            with reading(f"nodes[{index}]"):
                if visits + len(stack) > max(4 * len(root["nodes"]), 2_000):
                    raise ValueError("the nodes form a cycle, or share too many children")
                node = file.item("nodes", index)
                place = self._world_from_node[index] = parent @ _local_transform(node)
                switch = node.get("extensions", {}).get("KHR_node_visibility", {})
                show = show and switch.get("visible", True)
                stack += [(natural(child), place, show) for child in node.get("children", [])]
                if show and "mesh" in node:
                    self.shown.append(Node(node, natural(node["mesh"]), place))
        self.shown.reverse()

    def copies(self, node: Node) -> int:
        return max(map(self.file.count, node.instancing.values()), default=1)

    def placements(self, node: Node) -> Floats:
        """(copies, 4, 4) matrices from the node's mesh to the world."""
        given = node.instancing
        if not given:
            return node.world_from_node[None]
        steps = [
            self.file.floats(given[key.upper()], len(rest)) if key.upper() in given else [rest]
            for key, rest in _UNMOVED.items()
        ]
        return node.world_from_node @ _compose(*map(np.asarray, steps))

    def skinning(self, index: object, attributes: Json, rows: Ints | slice) -> Floats:
        """(V, 4, 4): for each vertex, the weighted mean of what its joints do to it."""
        file, skin = self.file, self.file.item("skins", index)
        joints = np.array([self._world_from_node[natural(node)] for node in skin["joints"]])
        if "inverseBindMatrices" in skin:
            unbind = file.floats(skin["inverseBindMatrices"], 16)[: len(joints)]
            joints = joints @ unbind.reshape(-1, 4, 4).transpose(0, 2, 1)
        matrices = np.zeros((len(file.floats(attributes["WEIGHTS_0"], 4)[rows]), 4, 4))
        for number in range(4):
            if f"JOINTS_{number}" in attributes:
                which = file.indices(attributes[f"JOINTS_{number}"], 4, len(joints))[rows]
                weights = file.floats(attributes[f"WEIGHTS_{number}"], 4)[rows]
                for slot in range(4):
                    matrices += joints[which[:, slot]] * weights[:, slot, None, None]
        matrices[matrices[:, 3, 3] == 0] = np.eye(4)
        matrices /= matrices[:, 3:, 3:].copy()  # that corner holds the sum of the weights
        return matrices


def _local_transform(node: Json) -> Floats:
    if "matrix" in node:
        return numbers(node, "matrix", [0] * 16).reshape(4, 4).T
    matrix: Floats = _compose(*(numbers(node, key, rest)[None] for key, rest in _UNMOVED.items()))[
        0
    ]
    return matrix


def _compose(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    """(N, 4, 4) matrices that scale, then turn by a quaternion, then move."""
    x, y, z, w = (rotation / np.linalg.norm(rotation, axis=1, keepdims=True).clip(1e-30)).T
    turn = 2 * np.array(
        [
            [0.5 - y * y - z * z, x * y - z * w, x * z + y * w],
            [x * y + z * w, 0.5 - x * x - z * z, y * z - x * w],
            [x * z - y * w, y * z + x * w, 0.5 - x * x - y * y],
        ]
    )
    matrices = np.zeros((max(len(translation), len(rotation), len(scale)), 4, 4))
    matrices[:, :3, :3] = turn.transpose(2, 0, 1) * scale[:, None, :]
    matrices[:, :3, 3], matrices[:, 3, 3] = translation, 1
    return matrices


def transformed(
    matrices: Floats, positions: Floats, normals: Floats | None
) -> tuple[Floats, Floats | None]:
    """Apply (..., 4, 4) matrices, broadcast against (V, 3) positions and normals."""
    linear = matrices[..., :3, :3]
    moved = np.einsum("...ij,...j->...i", linear, positions) + matrices[..., :3, 3]
    if normals is None:
        return moved.reshape(-1, 3), None
    cofactors = transforms.for_normals(matrices).reshape(linear.shape)
    return moved.reshape(-1, 3), np.einsum("...ij,...j->...i", cofactors, normals).reshape(-1, 3)
