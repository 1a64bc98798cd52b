"""Meshes together with their materials."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from . import arguments, transforms
from .arrays import Array
from .material import Material
from .mesh import Mesh


@dataclass(frozen=True)
class Part:
    mesh: Mesh
    material: Material
    name: str = ""

    def __post_init__(self) -> None:
        arguments.instance("a part's mesh", self.mesh, Mesh)
        arguments.instance("a part's material", self.material, Material)


class Model:
    """What `rl.load` returns: parts, and a warning for each thing that it had to do without."""

    def __init__(self, parts: Iterable[Part], warnings: Iterable[str] = ()) -> None:
        if not np.iterable(parts):
            arguments.refuse("parts", "a list of rl.Part", parts)
        self.parts = [arguments.instance("each part", part, Part) for part in parts]
        self.warnings = list(warnings)

    def __repr__(self) -> str:
        triangles = sum(len(part.mesh.faces) for part in self.parts)
        return f"<Model of {len(self.parts)} parts and {triangles} triangles>"

    @property
    def bounds(self) -> Array:
        """(2, 3) lowest and highest corner of the box around all parts."""
        return enclosing([part.mesh.bounds for part in self.parts])


def enclosing(point_sets: list[Array]) -> Array:
    """The (2, 3) box around several (N, 3) sets of points."""
    points = np.concatenate(point_sets or [np.zeros((1, 3))])
    return np.array([points.min(axis=0), points.max(axis=0)])


def fit(thing: Mesh | Model, radius: float = 1) -> Array:
    """The transform that centres a mesh or model and scales it to just fill a sphere."""
    if not isinstance(thing, Mesh | Model):
        arguments.refuse("the thing to fit", "an rl.Mesh or rl.Model", thing)
    meshes = (thing,) if isinstance(thing, Mesh) else [part.mesh for part in thing.parts]
    centre = thing.bounds.mean(axis=0)
    reach = max((mesh.reach(tuple(centre)) for mesh in meshes), default=0)
    size = arguments.positive("radius", radius) / (reach or 1)
    fitted: Array = transforms.scale(size) @ transforms.translate(-centre)
    return fitted
