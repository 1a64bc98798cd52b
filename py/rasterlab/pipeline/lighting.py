"""Phong's model of reflection.

    colour = surface x (ambient + sum of light x diffuse) + sum of light x specular + emissive

Flat shading works it out once a triangle, Gouraud once a vertex and Phong once a pixel.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from rasterlab.arrays import Array, Bools, Floats
from rasterlab.camera import Camera
from rasterlab.color import to_linear, to_srgb
from rasterlab.lights import DirectionalLight, Light, PointLight
from rasterlab.material import Material
from rasterlab.vectors import dot, normalize

_TOO_FAINT = 1 / 1024


class Points(Protocol):
    """Places on a surface. Each is (3, N), in world space."""

    @property
    def offset(self) -> Floats:
        """From the eye to the place."""

    @property
    def to_eye(self) -> Floats:
        """Towards the eye, of length 1 or a little more."""


@dataclass
class Lamp:
    """A directional or point light, made ready for one frame."""

    color: Any
    """(3, 1), or one number for white light."""
    direction: Floats | None
    """(3, 1) unit vector towards a directional light."""
    offset: Floats | None
    """(3, 1) from the eye to a point light."""
    casts_shadows: bool
    visibility: Callable[[Floats, Floats, Bools], Floats] | None = None
    """How much of the light reaches places: see `shadows.Shadow`."""


class Reflection(NamedTuple):
    """How much of one lamp's light a surface sends to the eye, each (N,)."""

    diffuse: Array
    specular: Array | None


class Lighting:
    def __init__(self, lights: Iterable[Light], camera: Camera, linear: bool = False) -> None:
        self.linear = linear
        self.ambient: Any = 0.0
        self.lamps: list[Lamp] = []
        for light in lights:
            color = self.amount(light.color) * light.intensity
            if isinstance(light, DirectionalLight):
                direction = np.array(light.direction)
                if light.follow_camera:
                    direction = direction @ camera.view_from_world[:3, :3]
                self.lamps.append(Lamp(color, _column(direction), None, light.shadows))
            elif isinstance(light, PointLight):
                offset = _column(np.subtract(light.position, camera.eye))
                self.lamps.append(Lamp(color, None, offset, light.shadows))
            else:
                self.ambient = self.ambient + color

    @property
    def has_shadows(self) -> bool:
        return any(lamp.visibility for lamp in self.lamps)

    def amount(self, color: Any) -> Any:
        """A colour as light. Grey is one number, which saves two thirds of the arithmetic."""
        red, green, blue, _ = color
        stored = red / 255 if red == green == blue else _column((red, green, blue)) / 255
        return to_linear(stored).astype(np.float32) if self.linear else stored

    def reflect(self, points: Points, normal: Floats, material: Material) -> list[Reflection]:
        return [_reflect(lamp, points, normal, material) for lamp in self.lamps]

    def sums(self, reflections: Sequence[Reflection]) -> tuple[Any, Any]:
        """All ambient and diffuse light, and all specular light or None."""
        diffuse, specular = self.ambient, None
        for lamp, reflection in zip(self.lamps, reflections):
            diffuse = diffuse + lamp.color * reflection.diffuse
            if reflection.specular is not None:
                highlight = lamp.color * reflection.specular
                specular = highlight if specular is None else specular + highlight
        return diffuse, specular

    def combine(self, color: Any, diffuse: Any, specular: Any, material: Material) -> Array:
        """The lit colour, (3, N) or (3, 1), of a surface of this `color`. It may exceed 1."""
        lit: Array = (to_linear(color) if self.linear else color) * diffuse
        if specular is not None:
            lit = lit + specular
        if any(material.emissive[:3]):
            lit = lit + self.amount(material.emissive)
        return to_srgb(lit) if self.linear else lit


def _reflect(lamp: Lamp, points: Points, normal: Floats, material: Material) -> Reflection:
    to_light: Any = (
        lamp.direction if lamp.offset is None else normalize(lamp.offset - points.offset)
    )
    facing = dot(normal, to_light)
    diffuse = facing.clip(0, 2)
    if not material.shine:
        return Reflection(diffuse, None)
    # The light's mirror image is R = 2 (N . L) N - L. If that varies, multiply R . V out instead.
    to_eye = points.to_eye
    if normal.size == to_light.size == 3:
        mirror = dot(2 * diffuse * normal - to_light, to_eye)
    else:
        mirror = dot(normal, to_eye) * diffuse
        mirror += mirror
        mirror -= dot(to_light, to_eye)
    # Roots and powers are dear, so take them only where the highlight may be bright enough to see.
    shining = (mirror > _TOO_FAINT ** (1 / material.shininess)) & (facing > 0)
    specular = np.zeros(len(mirror), np.float32)
    if np.count_nonzero(shining):
        squared = mirror[shining] ** 2
        squared /= np.broadcast_to(dot(to_eye, to_eye), len(mirror))[shining]
        specular[shining] = squared ** (material.shininess / 2) * material.shine
    return Reflection(diffuse, specular)


def _column(vector: Any) -> Floats:
    return np.array(vector, np.float32)[:, None]
