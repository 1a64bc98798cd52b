"""Phong's model of reflection.

    colour = surface x (ambient + sum of light x diffuse) + sum of light x specular + emissive

Flat shading works it out once a triangle, Gouraud once a vertex and Phong once a pixel.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from rasterlab.arrays import Array, Floats
from rasterlab.camera import Camera
from rasterlab.color import to_linear, to_srgb
from rasterlab.lights import DirectionalLight, Light, PointLight
from rasterlab.material import Material
from rasterlab.packed import clamp_in_place
from rasterlab.vectors import dot, length, normalize

if TYPE_CHECKING:
    from .shadows import Shadow

_TOO_FAINT = 1 / 1024


class Points(Protocol):
    """Places on a surface. Each is (3, N), in world space."""

    @property
    def offset(self) -> Floats:
        """From the eye to the place."""

    @property
    def to_eye(self) -> Floats:
        """Towards the eye, of any length."""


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
    shadow: "Shadow | None" = None

    def seen_from(self, points: Points) -> Any:
        """(3, N) or (3, 1) unit vectors towards the light."""
        return self.direction if self.offset is None else normalize(self.offset - points.offset)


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
        return any(lamp.shadow for lamp in self.lamps)

    def amount(self, color: Any) -> Any:
        """A colour as light. Grey is one number, which saves two thirds of the arithmetic."""
        red, green, blue, _ = color
        stored = red / 255 if red == green == blue else _column((red, green, blue)) / 255
        return to_linear(stored).astype(np.float32) if self.linear else stored

    def reflect(self, points: Points, normal: Floats, material: Material) -> list[Reflection]:
        reflections = []
        for lamp in self.lamps:
            to_light = lamp.seen_from(points)
            diffuse, specular = lambert(normal, to_light), None
            if material.shine:
                specular = highlight(normal, to_light, diffuse, points.to_eye, material)
            reflections.append(Reflection(diffuse, specular))
        return reflections

    def sums(self, reflections: Sequence[Reflection]) -> tuple[Any, Any]:
        """All ambient and diffuse light, and all specular light or None."""
        diffuse, specular = self.ambient, None
        for lamp, reflection in zip(self.lamps, reflections):
            diffuse = _plus(lamp.color * reflection.diffuse, diffuse)
            if reflection.specular is not None:
                shine = lamp.color * reflection.specular
                specular = shine if specular is None else _plus(shine, specular)
        return diffuse, specular

    def combine(self, color: Any, diffuse: Any, specular: Any, material: Material) -> Array:
        """The lit colour, (3, N) or (3, 1), of a surface of this `color`.

        Both count from 0 to 255, and the result may go beyond.
        """
        lit: Array = (to_linear(color / 255) if self.linear else color) * diffuse
        white = 1 if self.linear else 255
        if specular is not None:
            lit = _plus(lit, specular * white)
        if any(material.emissive[:3]):
            lit = _plus(lit, self.amount(material.emissive) * white)
        return to_srgb(lit) * 255 if self.linear else lit


def lambert(normal: Floats, to_light: Floats) -> Floats:
    """(N,) the cosine of the angle to the light, or 0 for what faces away."""
    facing: Floats = dot(normal, to_light).astype(np.float32, copy=False)
    return clamp_in_place(facing, 2)


def faintest(material: Material) -> float:
    """The cosine, between the eye and the light's mirror image, below which nothing shows."""
    return float(_TOO_FAINT ** (1 / material.shininess))


def highlight(
    normal: Floats, to_light: Floats, diffuse: Floats, to_eye: Floats, material: Material
) -> Floats:
    """(N,) specular light: (R . V) ^ shininess, where R = 2 (N . L) N - L mirrors the light."""
    mirror = dot(normal, to_eye) * diffuse
    mirror += mirror
    mirror -= dot(to_light, to_eye)
    mirror /= length(to_eye)
    # Powers are dear, so take them only where the highlight is bright enough to see.
    shining = (mirror > faintest(material)) & (diffuse > 0)
    specular = np.zeros(len(mirror), np.float32)
    specular[shining] = mirror[shining] ** material.shininess * material.shine
    return specular


def _plus(spare: Array, other: Any) -> Array:
    """A sum, in the memory of its first term if it fits there."""
    if np.broadcast(spare, other).shape == spare.shape:
        spare += other
        return spare
    total: Array = spare + other
    return total


def _column(vector: Any) -> Floats:
    return np.array(vector, np.float32)[:, None]
