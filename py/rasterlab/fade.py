"""Fading with distance from the eye."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from . import arguments
from .errors import RasterlabError

_SUDDEN = 1e-30  # The width of a ramp whose two ends are at the same distance.


@dataclass(frozen=True)
class DepthFade:
    """Four view distances, at which alpha is 0, 1, 1 and 0. It is linear between them."""

    near_clear: float
    near_solid: float
    far_solid: float
    far_clear: float

    def __post_init__(self) -> None:
        state = vars(self)
        state.update({name: arguments.number(name, value) for name, value in state.items()})
        for (first, nearer), (second, farther) in pairwise(state.items()):
            if nearer > farther:
                raise RasterlabError(
                    f"fade distances are out of order: {first} ({nearer:g}) "
                    f"must not be beyond {second} ({farther:g})"
                )

    def alpha(self, depth: Any, solid: float = 1) -> Any:
        """Alpha from 0 to `solid`, at one depth or an array of them.

        >>> DepthFade(1, 3, 5, 9).alpha(np.array([0, 2, 4, 8, 10])).tolist()
        [0.0, 0.5, 1.0, 0.25, 0.0]
        """
        rise = solid / (self.near_solid - self.near_clear or _SUDDEN)
        fall = solid / (self.far_clear - self.far_solid or _SUDDEN)
        too_near, too_far = (self.near_solid - depth) * rise, (depth - self.far_solid) * fall
        return solid - np.clip(np.maximum(too_near, too_far), 0, solid)
