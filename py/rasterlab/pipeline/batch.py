"""Put objects that look alike together, so that a hundred small ones cost what one large does."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from rasterlab import transforms
from rasterlab.arrays import Array, Ints
from rasterlab.errors import RasterlabError
from rasterlab.material import MAPS
from rasterlab.mesh import Mesh
from rasterlab.scene import Object
from rasterlab.texture import Texture

from .indexing import offsets

LARGE = 4_000
"""A mesh with more triangles or vertices than this gains nothing from company."""
FULL = 60_000
"""A batch takes no more objects once it has this many."""


class Batch:
    """Objects whose materials differ only in tint, as one mesh."""

    def __init__(self, objects: Sequence[Object], numbers: Sequence[int]) -> None:
        meshes, materials, matrices, _ = zip(*objects)
        self.objects = objects
        self.numbers = np.array(numbers)
        """(O,) each object's place in the scene."""
        self.mesh: Mesh = meshes[0] if len(meshes) == 1 else _merge(meshes)
        self.world_from_model = np.frombuffer(b"".join(matrices)).reshape(-1, 4, 4)
        """(O, 4, 4)"""
        tints = [each.tint for each in (materials if len(set(materials)) > 1 else materials[:1])]
        self.tints = np.array(tints if len(set(tints)) > 1 else tints[:1], np.float32)
        """(O, 4) from 0 to 1, or (1, 4) when all are the same."""
        self.material = material = materials[0].replace()
        for name in MAPS:
            if (picture := getattr(material, name)) is not None:
                if self.mesh.uvs is None:
                    raise RasterlabError(
                        f"object {numbers[0]} has a {name}, but its mesh has no uvs"
                    )
                if not isinstance(picture, Texture):
                    setattr(material, name, Texture(picture))

    @cached_property
    def handedness(self) -> Array:
        """(O,) -1 where the transform mirrors, which reverses the winding, and otherwise 1."""
        return transforms.handedness(self.world_from_model)

    @property
    def translucent(self) -> bool:
        """Whether colour, vertex colours or texture may let light through."""
        texture = self.material.texture
        return (
            self.tints[0, 3] < 1 or self.mesh.translucent or bool(texture and texture.translucent)
        )

    def for_vertices(self, values: Array) -> Array:
        """(O, ...) values as (..., V), or as (..., 1) when there is only one."""
        if len(values) == 1:
            return values[0, ..., None]
        assert isinstance(self.mesh, _Merged)
        values = values.repeat(self.mesh.vertex_counts, axis=0)
        return np.ascontiguousarray(values.transpose(*range(1, values.ndim), 0))

    def for_faces(self, values: Array, face: Ints | slice) -> Any:
        """(O,) values for some faces, or one number when all are the same."""
        if isinstance(self.mesh, _Merged) and (values != values[0]).any():
            return values[self.mesh.object_of_face[face]]
        return values[0].item()

    def locate(self, vertex: int, shape: int, kind: str) -> tuple[int, int]:
        """The object that owns a vertex, and its own number for one of the batch's `kind`."""
        owner = int(self.mesh.object_of_vertex[vertex]) if isinstance(self.mesh, _Merged) else 0
        return owner, int(shape) - sum(
            len(getattr(each.mesh, kind)) for each in self.objects[:owner]
        )

    def numbers_of(self, vertex: Ints) -> Array:
        """The place in the scene of the object that owns each vertex."""
        if isinstance(self.mesh, _Merged):
            return self.numbers[self.mesh.object_of_vertex[vertex]]
        return np.full(len(vertex), self.numbers[0])


def batches(objects: Sequence[Object]) -> Iterator[Batch]:
    groups: dict[Any, list[int]] = {}
    for number, (mesh, material, _, _) in enumerate(objects):
        groups.setdefault((material.style, mesh.layout), []).append(number)
    for numbers in groups.values():
        small: list[int] = []
        load = 0
        for number in numbers:
            size = objects[number].mesh.size
            if size > LARGE:
                yield Batch([objects[number]], [number])
            elif size:
                small.append(number)
                load += size
            if small and (load > FULL or number == numbers[-1]):
                yield Batch([objects[each] for each in small], small)
                small, load = [], 0


class _Merged(Mesh):
    """Several meshes of one layout, end to end, each still in its own model space."""

    def __init__(self, meshes: tuple[Mesh, ...]) -> None:
        def joined(name: str) -> Array | None:
            parts = [getattr(mesh, name) for mesh in meshes]
            return None if parts[0] is None else np.concatenate(parts)

        self._meshes = meshes
        self.vertex_counts = np.array([len(mesh.positions) for mesh in meshes])
        self.object_of_vertex = np.arange(len(meshes)).repeat(self.vertex_counts)
        self.object_of_face = np.arange(len(meshes)).repeat([len(mesh.faces) for mesh in meshes])
        super().__init__(
            joined("positions"),
            self._renumbered("faces"),
            *map(joined, ("normals", "uvs", "colors")),
            attributes={
                name: np.concatenate([mesh.attributes[name] for mesh in meshes])
                for name in meshes[0].attributes
            },
        )

    def _renumbered(self, name: str) -> Array:
        firsts = offsets(self.vertex_counts).tolist()
        return np.concatenate([getattr(m, name) + n for m, n in zip(self._meshes, firsts)])

    @cached_property
    def edges(self) -> Array:
        return self._renumbered("edges")

    @cached_property
    def points(self) -> Array:
        return self._renumbered("points")


_merge = lru_cache(maxsize=8)(_Merged)
