"""One picture of depths from a light, and how much light it lets through to a place."""

from collections.abc import Callable, Sequence

import numpy as np

from rasterlab import packed, transforms
from rasterlab.arrays import Array, Bools, Floats, Ints, warmed
from rasterlab.scene import Object

from .draw import draw
from .frame import Frame
from .framebuffer import Framebuffer
from .lighting import Lighting
from .shade import alpha_only
from .transform import View

_RIM = 2


class ShadowMap:
    def __init__(self, casters: Sequence[Object], view: View, eye: Array) -> None:
        self.view = view
        target = Framebuffer(view.width, view.height, 0, depth_only=True)
        draw(Frame(casters, view, Lighting([], view.camera)), target, shade=alpha_only)
        self.depth = target.depths.array
        """(H, W) distance from the light, inf where it sees nothing."""

        # Only the box that was drawn in is looked up, inside a rim where there is nothing.
        left, top, right, bottom = target.painted or (0, 0, 0, 0)
        self.width, self.height = right - left + 2 * _RIM, bottom - top + 2 * _RIM
        self._depth = np.full((self.height, self.width), np.inf, np.float32)
        self._depth[_RIM:-_RIM, _RIM:-_RIM] = self.depth[top:bottom, left:right]
        # Bounds on each 3 x 3 texels tell most places apart without filtering. Positive floats
        # order as their bits do, and OR is a quick way to a number no less than the greatest.
        self._nearest = self._around(np.minimum)
        self._farthest = self._around(np.bitwise_or)

        self.matrix = view.canvas_from_world @ transforms.translate(eye)
        """(3, 4) from an offset from the eye to (x w, y w, depth). Texel centres are whole."""
        w = self.matrix[2] if view.camera.perspective else (0, 0, 0, 1)
        self.matrix[:2] -= np.outer((left - _RIM + 0.5, top - _RIM + 0.5), w)

    def _around(self, combine: Callable[..., Array]) -> Ints:
        bits, width = self._depth.ravel().view(np.int32), self.width
        across = combine(bits[:-2], bits[1:-1])
        combine(across, bits[2:], out=across)
        around = bits.copy()
        inner = around[width + 1 : -width - 1]
        combine(across[: -2 * width], across[width:-width], out=inner)
        combine(inner, across[2 * width :], out=inner)
        return around

    def reach(self, places: Floats, wanted: Bools) -> Floats:
        """(N,) the share of the light at (3, N) float32 places on the map, which are used up."""
        x, y, depth = places
        if self.view.camera.perspective:
            ahead = depth.clip(1e-30, np.inf)
            x, y = x / ahead, y / ahead
        # Whatever is off the map goes to its rim, where nothing is in the way.
        width, height = self.width, self.height
        x, y = packed.clamp_in_place(x, width - 1), packed.clamp_in_place(y, height - 1)
        texel = (y + np.float32(2**23)).view(np.int32)  # As in `packed.round_in_place`.
        texel *= width
        texel += (x + np.float32(2**23)).view(np.int32)
        texel -= np.multiply(packed.EXPONENT, width + 1, dtype=np.int32)

        reach = np.ones(len(x), np.float32)
        behind = depth > warmed(self._nearest, len(x)).view(np.float32)[texel]
        behind &= wanted
        if np.count_nonzero(behind):
            reach[behind] = 0
            behind[behind] = depth[behind].view(np.int32) <= self._farthest[texel[behind]]
            edge = behind.nonzero()[0]
            reach[edge] = self._filter(texel[edge], x[edge], y[edge], depth[edge])
        return reach

    def _filter(self, texel: Array, x: Floats, y: Floats, depth: Floats) -> Floats:
        """The lit share of a square 2 texels wide around each place. It overlaps 3 x 3 texels."""
        right, down = x - np.rint(x) + 0.5, y - np.rint(y) + 0.5
        steps = np.arange(-1, 2)[:, None]
        lit = self._depth.ravel()[texel + (steps[:, None] + steps * self.width)] >= depth
        lines = lit[0] * (1 - right) + lit[1] + lit[2] * right
        share: Floats = lines[0] * (1 - down) + lines[1] + lines[2] * down
        return share / 4
