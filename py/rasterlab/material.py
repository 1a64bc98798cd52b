"""How a surface looks."""

import os
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from . import arguments
from .color import Color, parse_color
from .errors import RasterlabError
from .fade import DepthFade
from .texture import Texture

SHADINGS = "points", "wireframe", "unlit", "flat", "gouraud", "phong"
CULLS = "back", "front", "none"
MAPS = "texture", "normal_map", "specular_map"


@dataclass(eq=False)
class Material:
    """A surface's colour is `color` x vertex colours x `texture`. Any argument may be reassigned.

    Its alpha is the product of those three alphas, `opacity` and `fade`. With `alpha_cutoff`, the
    three alphas decide instead between solid and gone. A canvas given as a map stays live.
    """

    shading: str = "phong"
    color: Color = "white"
    texture: Any = None
    opacity: float = 1
    cull: str = "back"
    fade: DepthFade | None = None
    shader: Callable[[Any], Any] | None = None
    _: KW_ONLY
    vertex: Callable[[Any], Any] | None = None
    specular: float | None = None
    shininess: float = 32
    emissive: Color = "black"
    normal_map: Any = None
    specular_map: Any = None
    alpha_cutoff: float | None = None
    hide_lines: bool = False
    point_size: int = 1

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in _CHECKS:
            raise RasterlabError(f"a material has no {name!r}; it has {', '.join(_CHECKS)}")
        vars(self)[name] = _CHECKS[name](name, value)
        vars(self).pop("style", None)
        vars(self).pop("tint", None)

    def replace(self, **changes: Any) -> "Material":
        """A copy with some arguments changed."""
        copy = object.__new__(Material)
        vars(copy).update(vars(self))
        for name, value in changes.items():
            setattr(copy, name, value)
        return copy

    @property
    def draws_faces(self) -> bool:
        """False if it draws only a mesh's points or edges."""
        return self.shading not in ("points", "wireframe")

    @property
    def shine(self) -> float:
        """`specular` or, left to itself, a highlight only where lighting is per pixel.

        Worked out at vertices or faces, a highlight flickers as a model turns.
        """
        if self.specular is None:
            return 0.2 if self.shading == "phong" or self.shader or self.specular_map else 0
        return self.specular

    @cached_property
    def style(self) -> tuple[Any, ...]:
        """All but the tint. Objects whose materials agree on this can be drawn together."""
        shared = (getattr(self, name) for name in _CHECKS if name not in ("color", "opacity"))
        return (*(id(value) if callable(value) else value for value in shared), self.tint[3] < 1)

    @cached_property
    def tint(self) -> tuple[float, ...]:
        """`color` from 0 to 1, with `opacity` in its alpha."""
        red, green, blue, alpha = (float(channel) / 255 for channel in self.color)
        return red, green, blue, alpha * self.opacity


def _map(name: str, value: Any) -> Any:
    if value is None or isinstance(value, Texture) or hasattr(value, "packed"):  # A canvas.
        return value
    if not isinstance(value, str | os.PathLike) and not hasattr(value, "__len__"):
        arguments.refuse(name, "an rl.Texture, a canvas, an image array or a path", value)
    return Texture(value)


def _function(name: str, value: Any) -> Any:
    return (
        value if value is None or callable(value) else arguments.refuse(name, "a function", value)
    )


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "shading": lambda name, value: arguments.one_of(name, value, SHADINGS),
    "color": lambda _, value: parse_color(value),
    "texture": _map,
    "opacity": lambda name, value: arguments.number(name, value, 0, 1),
    "cull": lambda name, value: arguments.one_of(name, value, CULLS),
    "fade": lambda name, v: v if v is None else arguments.instance(name, v, DepthFade),
    "shader": _function,
    "vertex": _function,
    "specular": lambda name, v: v if v is None else arguments.number(name, v, 0),
    "shininess": arguments.positive,
    "emissive": lambda _, value: parse_color(value),
    "normal_map": _map,
    "specular_map": _map,
    "alpha_cutoff": lambda name, v: v if v is None else arguments.number(name, v, 0, 1),
    "hide_lines": arguments.flag,
    "point_size": lambda name, value: arguments.whole(name, value, 1, 64),
}
