"""One picture of depths from a light, and how much light it lets through to a place."""

from collections.abc import Callable, Sequence

import numpy as np

from rasterlab import packed, transforms
from rasterlab.arrays import Array, Bools, Floats, Ints, Packed, warmed
from rasterlab.scene import Object

from .draw import draw
from .fragments import Fragments
from .frame import Frame
from .framebuffer import Framebuffer
from .lighting import Lighting
from .shade import shade
from .transform import View

_NOTHING = np.float32(np.inf).view(np.int32)


class ShadowMap:
    def __init__(self, casters: Sequence[Object], view: View, eye: Array) -> None:
        self.view = view
        target = Framebuffer(view.width, view.height, 0, depth_only=True)
        draw(Frame(casters, view, Lighting([], view.camera)), target, shade=_alpha_only)
        self.depth = target.depths.array
        """(H, W) distance from the light, inf where it sees nothing."""

        # Bounds on each 3 x 3 texels tell most places apart without filtering. Positive floats
        # order as their bits do, and OR is a quick way to a number no less than the greatest.
        self._nearest = self._around(np.minimum)
        self._farthest = self._around(np.bitwise_or)

        # Half a texel back, so that rounding finds the texel that a place is in.
        self.matrix = view.canvas_from_world @ transforms.translate(eye)
        """(3, 4) from an offset from the eye to (x w, y w, depth) on the map."""
        self.matrix[:2] -= self.matrix[2] / 2 if view.camera.perspective else (0, 0, 0, 0.5)

    def _around(self, combine: Callable[..., Array]) -> Ints:
        bits, width = self.depth.ravel().view(np.int32), self.view.width
        across = combine(bits[:-2], bits[1:-1])
        combine(across, bits[2:], out=across)
        around = np.empty(self.depth.shape, np.int32)
        inner = around.ravel()[width + 1 : -width - 1]
        combine(across[: -2 * width], across[width:-width], out=inner)
        combine(inner, across[2 * width :], out=inner)
        around[0] = around[-1] = around[:, 0] = around[:, -1] = _NOTHING
        return around.ravel()

    def reach(self, places: Floats, wanted: Bools) -> Floats:
        """(N,) the share of the light at (3, N) float32 places on the map, which are used up."""
        x, y, depth = places
        if self.view.camera.perspective:
            ahead = depth.clip(1e-30, np.inf)
            x, y = x / ahead, y / ahead
        # Whatever is off the map goes to its rim, where nothing is in the way.
        width, height = self.view.width, self.view.height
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
        lit = self.depth.ravel()[texel + (steps[:, None] + steps * self.view.width)] >= depth
        lines = lit[0] * (1 - right) + lit[1] + lit[2] * right
        share: Floats = lines[0] * (1 - down) + lines[1] + lines[2] * down
        return share / 4


def _alpha_only(frag: Fragments) -> Packed:
    """A map has no colours, so shading matters only where it may leave holes."""
    certain = frag.surface.solid and frag.surface.material.shader is None
    return np.broadcast_to(packed.OPAQUE, len(frag)) if certain else shade(frag)
