"""Rasterlab: a 3D rasterizer in Python and NumPy, for learning how pixels get drawn."""

from importlib import import_module
from typing import TYPE_CHECKING

from .camera import Camera
from .canvas import Canvas, shadow_map
from .color import parse_color
from .errors import RasterlabError
from .fade import DepthFade
from .lights import AmbientLight, DirectionalLight, PointLight
from .material import Material
from .mesh import Mesh
from .model import Model, Part, fit
from .pipeline.shade import phong
from .scene import Scene
from .shapes import cube, quad, sphere, torus
from .sketch import Code, Pictures, Sketch, Verdict
from .texture import Texture, checker
from .transforms import (
    identity,
    look_at,
    orthographic,
    perspective,
    rotate,
    rotate_x,
    rotate_y,
    rotate_z,
    scale,
    translate,
)
from .vectors import clamp, cross, dot, length, mix, normalize, reflect, smoothstep

# Imported on first use, so that a page which needs none of these starts sooner.
_LAZY = {"load": "formats", "Exercise": "exercises", "exercise": "exercises", "stepper": "stepping"}

if TYPE_CHECKING:
    from .exercises import Exercise, exercise
    from .formats import load
    from .stepping import stepper
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'rasterlab' has no attribute {name!r}")
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)


__all__ = [
    "AmbientLight", "Camera", "Canvas", "Code", "DepthFade", "DirectionalLight", "Exercise",
    "Material", "Mesh", "Model", "Part", "Pictures", "PointLight", "RasterlabError", "Scene",
    "Sketch", "Texture", "Verdict", "checker", "clamp", "cross", "cube", "dot", "exercise", "fit",
    "identity", "length", "load", "look_at", "mix", "normalize", "orthographic", "parse_color",
    "perspective", "phong", "quad", "reflect", "rotate", "rotate_x", "rotate_y", "rotate_z",
    "scale", "shadow_map", "smoothstep", "sphere", "stepper", "torus", "translate",
]  # fmt: skip
