"""Shadow maps: a place is in shadow if the light, looking that way, sees something nearer."""

from collections.abc import Sequence

import numpy as np

from rasterlab import packed, transforms
from rasterlab.arrays import Array, Floats, Packed
from rasterlab.camera import Camera
from rasterlab.scene import Object
from rasterlab.vectors import length

from .draw import draw
from .fragments import Fragments
from .frame import Frame
from .framebuffer import Framebuffer
from .lighting import Lamp, Lighting
from .shade import shade
from .shadow_cameras import BORDER, shadow_cameras
from .transform import View

_FARTHEST = 0x7FFF
_THREE_LANES = np.int64(packed.EACH_LANE >> 16)
_TOP_BITS = _THREE_LANES << 15
_STEP_BITS = 6
_STEPS = 1 << _STEP_BITS
_LIFT = 2.2
"""Texels. The filter reaches 1.5 each way, so this clears its corners on the steepest slope."""


class Shadow:
    """What one lamp sees: one map or, for a point light among the objects, six."""

    def __init__(self, objects: Sequence[Object], lamp: Lamp, eye: Array, size: int) -> None:
        casters = [_as_caster(each) for each in objects]
        casters = [each for each in casters if each.material.shading == "unlit" and each.mesh.size]
        cameras = shadow_cameras(casters, lamp, eye, size)
        self.maps = [ShadowMap(casters, View(camera, *shape), eye) for camera, shape in cameras]
        self._lamp = lamp

    def __call__(self, offset: Floats, normal: Floats) -> Floats:
        """(F,) how much of the light reaches places at these (3, F) offsets from the eye."""
        reach = np.ones(offset.shape[1], np.float32)
        if not self.maps:
            return reach
        # A texel holds one depth, but the surface under it slopes, and half of it would shadow
        # itself in stripes ("acne"). Lifting the place off its surface cures that.
        texel = 1 / self.maps[0].view.camera.pixels_per_unit(self.maps[0].view.height)
        from_lamp = None if self._lamp.offset is None else offset - self._lamp.offset
        lifted = normal * (_LIFT * texel * (1 if from_lamp is None else length(from_lamp)))
        lifted += offset
        if len(self.maps) == 1 or self._lamp.offset is None:
            return self.maps[0].reach(lifted)
        side = np.concatenate([outwards := lifted - self._lamp.offset, -outwards]).argmax(axis=0)
        for k, shadow_map in enumerate(self.maps):
            if (on_side := side == k).any():
                reach[on_side] = shadow_map.reach(lifted[:, on_side])
        return reach


class ShadowMap:
    def __init__(self, casters: Sequence[Object], view: View, eye: Array) -> None:
        self.view, camera = view, view.camera
        target = Framebuffer(view.width, view.height, 0, depth_only=True)
        draw(Frame(casters, view, Lighting([], camera)), target, shade=_alpha_only)
        self.depth = target.depths.array
        """(H, W) distance from the light, inf where it sees nothing."""

        # Depths take 15 bits, so that one 64-bit read fetches three texels, each in a lane.
        drawn = self.depth.ravel()
        seen = drawn < np.inf
        finite = drawn[seen]
        nearest, farthest = (float(finite.min()), float(finite.max())) if len(finite) else (0, 1)
        texel = (farthest if camera.perspective else 1) / camera.pixels_per_unit(view.height)
        self._nearest, self._scale = nearest, (_FARTHEST - 2) / (farthest - nearest + texel)
        texels = np.full(len(drawn) + 2, _FARTHEST, np.uint16)
        texels[:-2][seen] = self._quantised(finite, 1)
        self._threes = np.zeros(len(drawn), np.int64)
        for k, lane in enumerate(self._threes.view(np.uint16).reshape(-1, 4).T[:3]):
            lane[:] = texels[k : k + len(drawn)]

        # Across the map, places are counted in steps.
        matrix = view.canvas_from_world @ transforms.translate(eye) * [[_STEPS], [_STEPS], [1]]
        self._map_from_offset = matrix.astype(np.float32)

    def _quantised(self, depth: Floats, bias: int) -> Array:
        steps = depth * np.float32(self._scale)
        steps += np.float32(bias - self._nearest * self._scale)
        return packed.round_in_place(steps.clip(0, _FARTHEST, out=steps)).view(np.uint16)[::2]

    def reach(self, offset: Floats) -> Floats:
        x, y, depth = transforms.apply(self._map_from_offset, offset)
        if self.view.camera.perspective:
            ahead = depth.clip(1e-30, np.inf)
            x, y = x / ahead, y / ahead
        edge = BORDER / 2 * _STEPS
        right, bottom = self.view.width * _STEPS - edge, self.view.height * _STEPS - edge
        inside = (x > edge) & (x < right) & (y > edge) & (y < bottom)
        reach = np.ones(len(x), np.float32)
        if np.count_nonzero(inside):
            reach[inside] = self._filter(x[inside], y[inside], depth[inside])
        return reach

    def _filter(self, x: Floats, y: Floats, depth: Floats) -> Floats:
        """The lit share of a square 2 texels wide around each place. It overlaps 3 x 3 texels."""
        left, top = (packed.round_in_place(t, -_STEPS) & 0x7FFFFF for t in (x, y))
        index = (top >> _STEP_BITS) * self.view.width + (left >> _STEP_BITS)
        # Subtracting from a texel with its top bit set clears that bit if the texel is nearer.
        ours = _TOP_BITS - self._quantised(depth, 0).astype(np.int64) * _THREE_LANES
        rows = [self._threes[row * self.view.width :][index] for row in range(3)]
        for row in rows:
            row += ours
            row &= _TOP_BITS
        reach = (rows[0] != 0).astype(np.float32)

        # Most places are wholly lit or wholly dark. Only the others need their nine texels weighed.
        total = rows[0] + rows[1] + rows[2]
        mixed = ((total != 0) & (total != 3 * _TOP_BITS)).nonzero()[0]
        upper, middle, lower = (row[mixed] >> 15 for row in rows)
        right, down = ((t[mixed] & _STEPS - 1).astype(np.int64) for t in (left, top))
        columns = (upper + middle) * _STEPS + (lower - upper) * down
        first, second, third, _ = columns.view(np.uint16).reshape(-1, 4).T
        lit = first * (_STEPS - right) + second * np.int64(_STEPS) + third * right
        reach[mixed] = lit / (2 * _STEPS) ** 2
        return reach


def _alpha_only(frag: Fragments) -> Packed:
    """A map has no colours, so shading matters only where it may leave holes."""
    certain = frag.surface.solid and frag.surface.material.shader is None
    return np.broadcast_to(packed.OPAQUE, len(frag)) if certain else shade(frag)


def _as_caster(placed: Object) -> Object:
    """As the light sees it: solid wherever it is at least half opaque, and from either side."""
    material = placed.material
    if material.shading in ("points", "wireframe") or material.opacity < 0.5:
        return placed._replace(material=material.replace(shading="points"))
    cull = "back" if material.cull == "back" and placed.mesh.closed else "none"
    cutoff = 0.5 if material.alpha_cutoff is None else material.alpha_cutoff
    seen = material.replace(shading="unlit", fade=None, opacity=1, cull=cull, alpha_cutoff=cutoff)
    return placed._replace(material=seen)


def cast_shadows(lighting: Lighting, objects: Sequence[Object], camera: Camera, size: int) -> None:
    for lamp in lighting.lamps:
        if lamp.casts_shadows:
            lamp.visibility = Shadow(objects, lamp, np.array(camera.eye), size)
