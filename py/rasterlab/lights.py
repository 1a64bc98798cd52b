"""The three kinds of light. None weakens with distance."""

from dataclasses import dataclass

from . import arguments
from .arguments import Vector
from .color import Color, parse_color

_CHECKS = {
    "intensity": lambda name, value: arguments.number(name, value, 0),
    "color": lambda _, value: parse_color(value),
    "direction": arguments.direction,
    "position": arguments.vector,
    "shadows": arguments.flag,
    "follow_camera": arguments.flag,
}


class Light:
    color: Color
    intensity: float
    shadows: bool = False

    def __setattr__(self, name: str, value: object) -> None:
        arguments.one_of("a light's setting", name, getattr(self, "__match_args__", ()))
        vars(self)[name] = _CHECKS[name](name, value)


@dataclass(eq=False)
class AmbientLight(Light):
    """Light from all around, which reaches every surface equally."""

    color: Color = "white"
    intensity: float = 0.3


@dataclass(eq=False)
class DirectionalLight(Light):
    """A distant light, like the sun. `direction` points towards it.

    With `follow_camera`, the direction is the viewer's own: x right, y up and z behind them.
    """

    direction: Vector = (0, 1, 0)
    color: Color = "white"
    intensity: float = 1
    shadows: bool = False
    follow_camera: bool = False


@dataclass(eq=False)
class PointLight(Light):
    """A bulb that shines in all directions from `position`."""

    position: Vector = (0, 0, 0)
    color: Color = "white"
    intensity: float = 1
    shadows: bool = False
