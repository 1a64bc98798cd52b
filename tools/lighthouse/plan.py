"""What the geometry and the paint must agree on: the site plan, and the texture's layout."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

# The sea is a disc of radius 1 at y = 0. Places are (x, z).
ISLAND = (-0.12, -0.14)
TOWER = (-0.3, -0.2)
COTTAGE = (0.13, -0.2)
BOAT = (0.58, 0.52)
ROCKS = {(-0.66, 0.42): 0.09, (-0.52, 0.56): 0.05, (0.72, -0.3): 0.075, (0.1, -0.85): 0.05}
GRASS_LEVEL = 0.2


def shore(angle: ArrayLike) -> Array:
    """How far the waterline is from the middle of the island. Angles run from +z towards +x."""
    a = np.asarray(angle, dtype=float)
    return np.asarray(
        0.59 - 0.06 * np.cos(2 * a) + 0.035 * np.sin(3 * a + 1) + 0.02 * np.sin(5 * a)
    )


ATLAS = 512
MARGIN = 3  # texels, so that filtering does not pick up the neighbours


class Tile(NamedTuple):
    """A rectangle of the texture, in texels."""

    x: int
    y: int
    width: int
    height: int

    def uv(self, u: ArrayLike, v: ArrayLike) -> Array:
        """From the tile's own 0 to 1, to the whole texture's."""
        x = self.x + MARGIN + np.asarray(u) * (self.width - 2 * MARGIN)
        y = self.y + MARGIN + (1 - np.asarray(v)) * (self.height - 2 * MARGIN)
        return np.stack(np.broadcast_arrays(x / ATLAS, 1 - y / ATLAS), axis=-1)

    def grid(self) -> tuple[Array, Array]:
        """The tile's own u and v at each of its texels."""
        y, x = np.mgrid[: self.height, : self.width] + 0.5 - MARGIN
        return x / (self.width - 2 * MARGIN), 1 - y / (self.height - 2 * MARGIN)


SEA = Tile(0, 0, 256, 256)
GRASS = Tile(256, 0, 256, 256)
MASONRY = Tile(0, 256, 256, 192)
CLIFF = Tile(256, 256, 256, 64)
DEPTHS = Tile(256, 320, 256, 64)
FRONT = Tile(256, 384, 128, 64)
ROOF = Tile(384, 384, 128, 64)
BUMPY = SEA, MASONRY, ROOF  # a normal map takes time to draw, so only these use it

PAINTS = {
    "white": (250, 244, 230),
    "red": (218, 66, 40),
    "lamp": (255, 208, 104),
    "iron": (78, 84, 104),
    "wood": (196, 142, 90),
    "pine": (58, 142, 92),
    "stone": (150, 142, 138),
    "bedrock": (132, 100, 84),
}
SWATCHES = {name: Tile(64 * i, 448, 64, 64) for i, name in enumerate(PAINTS)}
