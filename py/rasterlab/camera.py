"""Where the picture is taken from."""

import dataclasses
import math
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from . import arguments, transforms
from .arguments import Vector
from .arrays import Array, frozen


@dataclass(frozen=True)
class Camera:
    """An eye looking at a target. `fov` is vertical; giving `height` makes it orthographic."""

    eye: Vector = (0, 1, 4)
    target: Vector = (0, 0, 0)
    fov: float = 50
    near: float = 0.1
    far: float = 100
    _: KW_ONLY
    up: Vector = (0, 1, 0)
    height: float | None = None
    view_from_world: Array = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        state = vars(self)  # A frozen class allows no plain assignment.
        for name in "eye", "target", "up":
            state[name] = arguments.vector(name, state[name])
        state["near"], state["far"] = transforms.depth_range(self.near, self.far, self.perspective)
        state["view_from_world"] = frozen(transforms.look_at(self.eye, self.target, self.up))
        transforms.focal_length(self.fov)
        if self.height is not None:
            state["height"] = arguments.positive("height", self.height)

    @classmethod
    def framing(
        cls, bounds: Any, aspect: float = 4 / 3, direction: Any = (0, 0.35, 1), fov: float = 40
    ) -> "Camera":
        """A camera that sees all of a (2, 3) box, from the side that `direction` points to."""
        low, high = arguments.rows("bounds", bounds, [3], 2).astype(float)
        radius = math.dist(low, high) / 2 or 1.0
        narrowest = transforms.focal_length(fov) / min(arguments.positive("aspect", aspect), 1)
        distance = radius * math.hypot(narrowest, 1)
        centre = (low + high) / 2
        eye = centre + np.multiply(arguments.direction("direction", direction), distance)
        return cls(tuple(eye), tuple(centre), fov, (distance - radius) / 2, distance + 2 * radius)

    def replace(self, **changes: Any) -> "Camera":
        """A copy with some arguments changed."""
        return dataclasses.replace(self, **changes)

    @property
    def perspective(self) -> bool:
        return self.height is None

    def clip_from_view(self, aspect: float) -> Array:
        """The projection matrix, as OpenGL would have it."""
        if self.height is None:
            return transforms.perspective(self.fov, aspect, self.near, self.far)
        return transforms.orthographic(self.height, aspect, self.near, self.far)

    def pixels_per_unit(self, canvas_height: float) -> float:
        """How large one unit looks: at distance 1 in perspective, at any distance without."""
        if self.height is None:
            return transforms.focal_length(self.fov) * canvas_height / 2
        return canvas_height / self.height

    def canvas_from_world(self, width: float, height: float) -> Array:
        """(3, 4) matrix giving (x w, y w, depth), where w is the depth, or 1 if orthographic."""
        zoom, x, y = self.pixels_per_unit(height), width / 2, height / 2
        if self.perspective:
            rows = [[zoom, 0, -x, 0], [0, -zoom, -y, 0], [0, 0, -1, 0]]
        else:
            rows = [[zoom, 0, 0, x], [0, -zoom, 0, y], [0, 0, -1, 0]]
        matrix: Array = np.array(rows) @ self.view_from_world
        return matrix

    def project(self, points: Any, width: float, height: float) -> tuple[Array, Array, Array]:
        """Canvas x, canvas y and depth of one point or of (N, 3) points."""
        world = arguments.numbers("points", points)
        columns = arguments.rows("points", np.atleast_2d(world), [3]).T
        size = arguments.positive("width", width), arguments.positive("height", height)
        x, y, depth = transforms.apply(self.canvas_from_world(*size), columns)
        if self.perspective:
            with np.errstate(divide="ignore", invalid="ignore"):
                x, y = x / depth, y / depth
        return (x[0], y[0], depth[0]) if world.ndim == 1 else (x, y, depth)
