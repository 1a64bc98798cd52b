"""Shadow maps: a place is in shadow if the light, looking that way, sees something nearer."""

from collections.abc import Sequence

import numpy as np

from rasterlab import packed, transforms
from rasterlab.arrays import Array, Bools, Floats, Packed
from rasterlab.camera import Camera
from rasterlab.scene import Object
from rasterlab.vectors import length

from .draw import draw
from .fragments import Fragments
from .frame import Frame
from .framebuffer import Framebuffer
from .indexing import rows
from .lighting import Lamp, Lighting
from .shade import shade
from .shadow_cameras import shadow_cameras, without_ground
from .transform import View

_LIFT = 2.2
"""Texels. The filter reaches 1.5 each way, so this clears its corners on the steepest slope."""


def cast_shadows(lighting: Lighting, objects: Sequence[Object], camera: Camera, size: int) -> None:
    for lamp in lighting.lamps:
        if lamp.casts_shadows:
            lamp.visibility = Shadow(objects, lamp, np.array(camera.eye), size)


class Shadow:
    """What one lamp sees: one map or, for a point light among the objects, six."""

    def __init__(
        self, objects: Sequence[Object], lamp: Lamp, eye: Array, size: int, ground: bool = False
    ) -> None:
        """A floor that has nothing under it casts no shadow, so it is drawn only with `ground`."""
        casters = [_as_caster(each) for each in objects if _casts(each)]
        cameras = shadow_cameras(casters, lamp, eye, size)
        casters = casters if ground else without_ground(casters, lamp, eye)
        self.maps = [ShadowMap(casters, View(camera, *shape), eye) for camera, shape in cameras]
        self._lamp = lamp

    def __call__(self, offset: Floats, normal: Floats, wanted: Bools) -> Floats:
        """(F,) how much of the light reaches places at these (3, F) offsets from the eye.

        It is 1 where it is not `wanted`: what faces away from the light is dark already.
        """
        if not self.maps:
            return np.ones(offset.shape[1], np.float32)
        # A texel holds one depth, but the surface under it slopes, and half of it would shadow
        # itself in stripes ("acne"). Lifting the place off its surface cures that.
        view, bulb = self.maps[0].view, self._lamp.offset
        distance = 1 if bulb is None else length(offset - bulb)
        texel = distance / view.camera.pixels_per_unit(view.height)
        lifted = offset + normal * (_LIFT * texel)
        if len(self.maps) == 1 or bulb is None:
            return self.maps[0].reach(lifted, wanted)

        reach = np.ones(offset.shape[1], np.float32)
        wanted = np.broadcast_to(wanted, len(reach))
        side = np.concatenate([lifted - bulb, bulb - lifted]).argmax(axis=0)
        for k, shadow_map in enumerate(self.maps):
            if len(on_side := (side == k).nonzero()[0]):
                reach[on_side] = shadow_map.reach(lifted[:, on_side], wanted[on_side])
        return reach


class ShadowMap:
    def __init__(self, casters: Sequence[Object], view: View, eye: Array) -> None:
        self.view = view
        target = Framebuffer(view.width, view.height, 0, depth_only=True)
        draw(Frame(casters, view, Lighting([], view.camera)), target, shade=_alpha_only)
        self.depth = target.depths.array
        """(H, W) distance from the light, inf where it sees nothing."""

        # The least of each 3 x 3 texels. Positive floats order as their bits do, which is quicker.
        bits, width = self.depth.ravel().view(np.int32), view.width
        across = np.minimum(np.minimum(bits[:-2], bits[1:-1]), bits[2:])
        around = np.empty(self.depth.shape, np.float32)
        inner = around.ravel().view(np.int32)[width + 1 : -width - 1]
        np.minimum(across[: -2 * width], across[width:-width], out=inner)
        np.minimum(inner, across[2 * width :], out=inner)
        around[[0, -1]] = around[:, [0, -1]] = np.inf
        self._nearest_around = around.ravel()

        # Half a texel back, so that rounding finds the texel that a place is in.
        matrix = view.canvas_from_world @ transforms.translate(eye)
        matrix[:2] -= matrix[2] / 2 if view.camera.perspective else (0, 0, 0, 0.5)
        self._map_from_offset = matrix.astype(np.float32)

    def reach(self, offset: Floats, wanted: Bools) -> Floats:
        x, y, depth = transforms.apply(self._map_from_offset, offset)
        if self.view.camera.perspective:
            ahead = depth.clip(1e-30, np.inf)
            x, y = x / ahead, y / ahead
        # Whatever is off the map goes to its rim, where nothing is in the way.
        texel = packed.round_in_place(y.clip(0, self.view.height - 1))
        texel -= packed.EXPONENT
        texel *= self.view.width
        texel += packed.round_in_place(x.clip(0, self.view.width - 1))
        texel -= packed.EXPONENT
        reach = np.ones(len(x), np.float32)
        some = ((depth > rows(self._nearest_around, texel)) & wanted).nonzero()[0]
        if len(some):
            reach[some] = self._filter(texel[some], x[some], y[some], depth[some])
        return reach

    def _filter(self, texel: Array, x: Floats, y: Floats, depth: Floats) -> Floats:
        """The lit share of a square 2 texels wide around each place. It overlaps 3 x 3 texels."""
        right, down = x - np.rint(x) + 0.5, y - np.rint(y) + 0.5
        depths, corner = self.depth.ravel(), texel - (self.view.width + 1)
        left, lines = 1 - right, []
        for row in range(3):
            a, b, c = (depths[row * self.view.width + k :][corner] >= depth for k in range(3))
            lines.append(a * left + b + c * right)
        lit: Floats = lines[0] * (1 - down) + lines[1] + lines[2] * down
        return lit / 4


def _alpha_only(frag: Fragments) -> Packed:
    """A map has no colours, so shading matters only where it may leave holes."""
    certain = frag.surface.solid and frag.surface.material.shader is None
    return np.broadcast_to(packed.OPAQUE, len(frag)) if certain else shade(frag)


def _casts(placed: Object) -> bool:
    material = placed.material
    return len(placed.mesh.faces) > 0 and material.draws_faces and material.opacity >= 0.5


def _as_caster(placed: Object) -> Object:
    """As the light sees it: solid wherever it is at least half opaque, and from either side."""
    material = placed.material
    cull = "back" if material.cull == "back" and placed.mesh.closed else "none"
    cutoff = 0.5 if material.alpha_cutoff is None else material.alpha_cutoff
    seen = material.replace(shading="unlit", fade=None, opacity=1, cull=cull, alpha_cutoff=cutoff)
    return placed._replace(material=seen)
