"""What there is to draw: objects and lights."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from . import arguments, transforms
from .arrays import Array
from .lights import AmbientLight, DirectionalLight, Light
from .material import Material
from .mesh import Mesh
from .model import Model, enclosing

_UNMOVED = transforms.identity().tobytes()
_PLAIN = Material()


class Object(NamedTuple):
    """One mesh, placed in a scene."""

    mesh: Mesh
    material: Material
    matrix: bytes
    """Its transform. Bytes cannot change, and are the quickest to copy and to join."""
    name: str

    @property
    def world_from_model(self) -> Array:
        return np.frombuffer(self.matrix).reshape(4, 4)

    @property
    def box(self) -> Array:
        """(3, 8) corners of the mesh's bounding box, in world space."""
        corners: Array = self.world_from_model[:3] @ self.mesh.box
        return corners


class Scene:
    """Objects and lights. Unless given `lights`, it has an ambient and a key light.

    With `linear_light`, colours are decoded from sRGB before they are lit, and encoded after.
    """

    def __init__(self, lights: Iterable[Light] | None = None, linear_light: bool = False) -> None:
        if lights is None:
            key = DirectionalLight((-0.45, 0.6, 0.66), intensity=0.75, follow_camera=True)
            lights = [AmbientLight(intensity=0.3), key]
        if not np.iterable(lights):
            arguments.refuse("lights", "a list of lights", lights)
        self.lights = [arguments.instance("each light", light, Light) for light in lights]
        self.linear_light = arguments.flag("linear_light", linear_light)
        self.objects: list[Object] = []

    def add(
        self,
        thing: Mesh | Model | Light,
        material: Material | None = None,
        transform: Any = None,
        name: str | None = None,
        **changes: Any,
    ) -> None:
        """Add a mesh, a model or a light.

        `material` replaces a model's own. `changes`, such as `shading="flat"`, alter the
        materials for this object only.
        """
        if material is not None and not isinstance(material, Material):
            arguments.refuse("material", "an rl.Material", material)
        matrix = _UNMOVED if transform is None else transforms.affine("transform", transform)
        if name is not None and not isinstance(name, str):
            arguments.refuse("name", "text", name)
        if isinstance(thing, Mesh):
            material = material or _PLAIN.replace()
            material = material.replace(**changes) if changes else material
            self.objects.append(Object(thing, material, matrix, name or ""))
        elif isinstance(thing, Model):
            for part in thing.parts:
                self.add(
                    part.mesh, material or part.material, transform, name or part.name, **changes
                )
        elif isinstance(thing, Light) and transform is None and not (material or changes):
            self.lights.append(thing)
        else:
            arguments.refuse("what is added", "a mesh, a model, or a light by itself", thing)

    @property
    def bounds(self) -> Array:
        """(2, 3) lowest and highest corner of a box around all objects."""
        return enclosing([each.box.T for each in self.objects])
