"""glTF 2.0 and GLB: a tree of nodes that place meshes, flattened in the pose it was saved in."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..errors import RasterlabError
from ..files import printable
from .assets import Assets
from .gltf_file import GltfFile, Json, natural, reading
from .gltf_materials import FLIP_V, GltfMaterial, from_linear
from .gltf_nodes import Node, Nodes, transformed
from .polygons import unstrip
from .surface import Attribute, Finish, Surface, check_counts, no_faces

MAX_PLACED_PRIMITIVES = 200_000

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_DRACO = "KHR_draco_mesh_compression"
_DECODERS = {
    _DRACO: "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
}
# Extensions that we apply, or that cannot change the shape.
_HARMLESS = (
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
)


@dataclass(frozen=True)
class _Piece:
    """The triangles of one primitive."""

    faces: Ints  # (T, 3)
    positions: Floats  # (V, 3)
    normals: Floats | None
    uvs: Floats | None
    colors: Floats | None
    finish: int


def read(data: bytes, assets: Assets) -> Surface:
    file = GltfFile(data, assets)
    with reading("the top level"):
        version = str(file.root["asset"].get("version", "2.0"))
        if not version.startswith("2"):
            raise RasterlabError(f"glTF {printable(version)} is not supported; export as glTF 2.0")
        for name in file.root.get("extensionsRequired", []):
            if not name.startswith(_HARMLESS):
                raise _lacking(name)
        return _Scene(file).surface()


def _lacking(extension: str) -> RasterlabError:
    if extension in _DECODERS:
        return RasterlabError(
            f"needs a {_DECODERS[extension]} decoder ({extension} is required); "
            "export the model without compression"
        )
    return RasterlabError(f"needs the extension {printable(extension)}, which is not supported")


class _Scene:
    def __init__(self, file: GltfFile) -> None:
        self.file = file
        self.nodes = Nodes(file)
        self.materials: dict[int, tuple[int, GltfMaterial]] = {}  # with its index in finishes
        self.finishes = [Finish(uv_transform=FLIP_V[:2])]
        self.pieces: dict[tuple[object, ...], _Piece] = {}

    def surface(self) -> Surface:
        placed = list(self._placed_primitives())
        pieces = []
        for done, (node, key, primitive) in enumerate(placed):
            if done % 256 == 0:
                self.file.assets.progress("Reading", done / len(placed))
            with reading("meshes[{}].primitives[{}]".format(*key)):
                pieces.append(self._place(node, key, primitive))

        starts = np.cumsum([0] + [len(piece.positions) for piece in pieces])
        faces = [piece.faces + start for piece, start in zip(pieces, starts[:-1])]
        corners = np.concatenate(faces, dtype=np.int32).ravel()

        def attribute(name: str, width: int) -> Attribute | None:
            given = [getattr(piece, name) for piece in pieces]
            if all(values is None for values in given):
                return None
            table = np.full((starts[-1], width), np.nan, np.float32)
            for values, start in zip(given, starts[:-1]):
                if values is not None:
                    table[start : start + len(values)] = values
            return Attribute(table, corners)

        return Surface(
            np.concatenate([piece.positions for piece in pieces]),
            corners,
            np.full(len(corners) // 3, 3, np.int32),
            uvs=attribute("uvs", 2),
            normals=attribute("normals", 3),
            colors=attribute("colors", 4),
            finishes=self.finishes,
            finish_of_polygon=np.repeat([each.finish for each in pieces], list(map(len, faces))),
        )

    def _placed_primitives(self) -> Iterator[tuple[Node, tuple[int, int], Json]]:
        """Each node's primitives that have triangles, all counted before any is decoded."""
        triangles = vertices = placed = 0
        others = set()
        for node in self.nodes.shown:
            mesh = node.mesh
            copies = self.nodes.copies(node)
            for index, primitive in enumerate(self.file.item("meshes", mesh)["primitives"]):
                placed += 1
                if placed > MAX_PLACED_PRIMITIVES:
                    raise RasterlabError(f"over the limit of {MAX_PLACED_PRIMITIVES:,} objects")
                with reading(f"meshes[{mesh}].primitives[{index}]"):
                    mode = natural(primitive.get("mode", _TRIANGLES))
                    position = primitive["attributes"].get("POSITION")
                    if mode < _TRIANGLES or position is None:
                        others.add("lines" if mode else "points")
                        continue
                    corners = self.file.count(primitive.get("indices", position))
                    triangles += copies * (corners // 3 if mode == _TRIANGLES else corners)
                    vertices += copies * min(self.file.count(position), corners)
                    check_counts(triangles, vertices)
                if corners >= 3 and copies:
                    yield node, (mesh, index), primitive
        if not triangles:
            raise no_faces(f"{' and '.join(sorted(others))} only" if others else "an empty scene")

    def _place(self, node: Node, key: tuple[int, int], primitive: Json) -> _Piece:
        """The primitive in world space, once for each of the node's instances."""
        weights = (self.file.item("meshes", key[0]) | node.source).get("weights", [])
        if "skin" in node.source and "JOINTS_0" in primitive["attributes"]:
            return self._decode(primitive, weights, node.source["skin"])  # its joints place it
        cached = (*key, *weights)
        if cached not in self.pieces:
            self.pieces[cached] = self._decode(primitive, weights, None)
        piece, matrices = self.pieces[cached], self.nodes.placements(node)
        positions, normals = transformed(matrices[:, None], piece.positions, piece.normals)
        faces = piece.faces + len(piece.positions) * np.arange(len(matrices))[:, None, None]
        mirrored = np.linalg.det(matrices) < 0
        faces[mirrored] = faces[mirrored, :, ::-1]
        uvs, colors = (
            None if values is None else np.tile(values, (len(matrices), 1))
            for values in (piece.uvs, piece.colors)
        )
        return _Piece(faces.reshape(-1, 3), positions, normals, uvs, colors, piece.finish)

    def _decode(self, primitive: Json, weights: list[float], skin: object) -> _Piece:
        file, attributes = self.file, primitive["attributes"]
        position = file.item("accessors", attributes["POSITION"])
        if _DRACO in primitive.get("extensions", {}) and "bufferView" not in position:
            raise _lacking(_DRACO)
        count = file.count(attributes["POSITION"])
        indices: Ints = np.arange(0 if "indices" in primitive else count)
        if "indices" in primitive:
            indices = file.indices(primitive["indices"], 1, count)[:, 0]
        faces = _faces(indices, primitive.get("mode", _TRIANGLES))
        rows: Ints | slice = slice(None)
        if count > len(indices):  # primitives may each use a little of one large table
            rows, faces = faces.ravel(), np.arange(faces.size).reshape(-1, 3)

        def column(name: str, *widths: int, source: Json = attributes) -> Floats | None:
            if name not in source:
                return None
            if file.count(source[name]) != count:
                raise ValueError(f"{name} and POSITION differ in length")
            return file.floats(source[name], *widths)[rows]

        def morphed(name: str) -> Floats | None:
            values = column(name, 3)
            for weight, target in zip(weights, primitive.get("targets", [])):
                change = column(name, 3, source=target) if weight else None
                if values is not None and change is not None:
                    values = values + float(weight) * change
            return values

        finish, material = self._material(primitive.get("material"))
        positions, normals = morphed("POSITION"), morphed("NORMAL")
        assert positions is not None
        if skin is not None:
            matrices = self.nodes.skinning(skin, attributes, rows)
            positions, normals = transformed(matrices, positions, normals)
            mirrored = np.linalg.det(matrices[faces[:, 0]]) < 0
            faces = np.where(mirrored[:, None], faces[:, ::-1], faces)
        colors = column("COLOR_0", 3, 4)
        if colors is not None:
            blends = colors.shape[1] == 4 and material is not None and material.has_alpha
            alpha = colors[:, 3] if blends else np.ones(len(colors))
            colors = np.column_stack([from_linear(colors[:, :3]), 255 * alpha])
        uvs = column(f"TEXCOORD_{material.uv_set if material else 0}", 2)
        return _Piece(faces, positions, normals, uvs, colors, finish)

    def _material(self, index: object) -> tuple[int, GltfMaterial | None]:
        if index is None:
            return 0, None
        number = natural(index)
        if number not in self.materials:
            check_counts(materials=len(self.finishes))
            material = GltfMaterial(self.file, number)
            self.materials[number] = len(self.finishes), material
            self.finishes.append(material.finish)
        return self.materials[number]


def _faces(indices: Ints, mode: int) -> Ints:
    if mode == _STRIP:
        return unstrip(indices)
    if mode == _FAN:
        return np.column_stack([np.full_like(indices[2:], indices[0]), indices[1:-1], indices[2:]])
    if mode != _TRIANGLES:
        raise ValueError(f"there is no mode {mode}")
    return indices[: len(indices) // 3 * 3].reshape(-1, 3)
