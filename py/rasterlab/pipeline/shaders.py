"""Call the user's own functions, and explain the usual mistakes in them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rasterlab import arguments
from rasterlab.arrays import Array
from rasterlab.errors import RasterlabError
from rasterlab.mesh import BUILT_IN, Mesh, smooth_normals
from rasterlab.scene import Object

from .fragments import Fragments

_HINTS = {
    "truth value of an array": (
        "`if`, `and`, `or`, `min` and `max` cannot decide for them all at once. Use "
        "np.where(condition, this, that), & and |, np.minimum and np.maximum"
    ),
    "converted to Python scalars": "use np.sin, np.floor and the like, not `math`, int or float",
}


class Frag:
    """What a shader is given: the built-in values of F fragments, and the mesh's attributes."""

    def __init__(self, fragments: Fragments) -> None:
        self._fragments = fragments

    def __len__(self) -> int:
        return len(self._fragments)

    def __dir__(self) -> list[str]:
        return [*BUILT_IN, *self._fragments.surface.batch.mesh.attributes]

    def __getattr__(self, name: str) -> Any:
        if name in ("normal", "view", "color"):
            vars(self)[name] = values = self._fragments.each(getattr(self._fragments, name))
            return values
        if name in BUILT_IN:
            return getattr(self._fragments, name)
        attributes = self._fragments.surface.batch.mesh.attributes
        if name not in attributes:
            raise AttributeError(f"frag has no {name!r}; it has {', '.join(dir(self))}")
        values = self._fragments.varying("." + name)
        vars(self)[name] = values = values[0] if attributes[name].ndim == 1 else values
        return values


def fragments_of(frag: Frag) -> Fragments:
    if not isinstance(frag, Frag):
        arguments.refuse("the first argument", "the `frag` that a shader is given", frag)
    return frag._fragments


def run_shader(shader: Callable[[Any], Any], frag: Fragments) -> list[Array]:
    """A fragment shader's three or four (F,) channels, with the surface's own alpha included."""
    channels = _columns(
        _call(shader, Frag(frag), "fragments"), (3, 4), len(frag), "a shader", "(r, g, b)"
    )
    if frag.surface.has_alpha:
        channels[3:] = [
            frag.levels[3] / 255 * (channels[3].clip(0, 1) if len(channels) == 4 else 1)
        ]
    return channels


class Vertices:
    """What a vertex function is given: a mesh's V vertices, in model space."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self.position = mesh.positions.T.copy()

    def __getattr__(self, name: str) -> Array:
        mesh = self._mesh
        values = mesh.unit_normals.T if name == "normal" else mesh.attributes.get(name)
        values = mesh.uvs if name == "uv" else values
        if values is None:
            raise AttributeError(f"these vertices have no {name!r}")
        vars(self)[name] = copy = values.T.copy()
        return copy


def displaced(placed: Object) -> Object:
    """The object after its material's vertex function has moved its vertices."""
    mesh, function = placed.mesh, placed.material.vertex
    assert function is not None
    moved = _call(function, Vertices(mesh), "vertices")
    columns = _columns(moved, (3,), len(mesh.positions), "a vertex function", "(x, y, z)")
    positions = arguments.numbers("a vertex function's result", np.array(columns)).T
    # Turning the mesh's own normals as its surface turned keeps smooth seams and sharp edges.
    turn = smooth_normals(positions, mesh.faces) - smooth_normals(mesh.positions, mesh.faces)
    normals = mesh.unit_normals.T + turn
    changed = Mesh(
        positions, mesh.faces, normals, mesh.uvs, mesh.colors,
        outline=mesh.outline, attributes=mesh.attributes,
    )  # fmt: skip
    return placed._replace(mesh=changed)


def _call(function: Callable[[Any], Any], argument: Any, things: str) -> Any:
    try:
        return function(argument)
    except (ValueError, TypeError) as error:
        hint = next((hint for symptom, hint in _HINTS.items() if symptom in str(error)), None)
        if hint is None:
            raise
        raise RasterlabError(
            f"{_place(error, function)}this function gets many {things} at once, as arrays: {hint}"
        ) from error


def _place(error: Exception, function: Callable[[Any], Any]) -> str:
    """The last line that ran in the function's own file."""
    filename = getattr(getattr(function, "__code__", None), "co_filename", None)
    place, step = "", error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == filename:
            place = f"{filename}, line {step.tb_lineno}: "
        step = step.tb_next
    return place


def _columns(result: Any, sizes: tuple[int, ...], count: int, who: str, form: str) -> list[Array]:
    try:
        columns = [np.asarray(column) for column in result]
        if len(columns) in sizes and all(column.dtype.kind in "biuf" for column in columns):
            return [c if c.shape == (count,) else np.broadcast_to(c, count) for c in columns]
    except (TypeError, ValueError):
        pass
    raise arguments.refusal(
        f"the result of {who}", f"{form}, each a number or a ({count},) array", result
    )
