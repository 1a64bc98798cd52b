"""Shadow maps: a place is in shadow if the light, looking that way, sees something nearer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rasterlab import transforms
from rasterlab.arrays import Array, Bools, Floats
from rasterlab.camera import Camera
from rasterlab.scene import Object
from rasterlab.vectors import length

from .fragments import Fragments
from .lighting import Lamp, Lighting
from .shadow_cameras import shadow_cameras, without_ground
from .shadow_map import ShadowMap
from .transform import View

_LIFT = 2.2
"""Texels. The filter reaches 1.5 each way, so this clears its corners on the steepest slope."""
_LONG_SPAN = 40  # From this mean length on, it pays to trim spans to the map first.


def cast_shadows(lighting: Lighting, objects: Sequence[Object], camera: Camera, size: int) -> None:
    for lamp in lighting.lamps:
        if lamp.casts_shadows:
            shadow = Shadow(objects, lamp, np.array(camera.eye), size)
            lamp.shadow = shadow if shadow.maps else None


class Shadow:
    """What one lamp sees: one map or, for a point light among the objects, six."""

    def __init__(
        self, objects: Sequence[Object], lamp: Lamp, eye: Array, size: int, ground: bool = False
    ) -> None:
        """A floor that has nothing under it casts no shadow, so it is drawn only with `ground`."""
        casters = [_as_caster(each) for each in objects if _casts(each)]
        boxes = [each.box for each in casters]
        cameras = shadow_cameras(casters, boxes, lamp, eye, size)
        casters = casters if ground else without_ground(casters, boxes, lamp, eye)
        self.maps = [ShadowMap(casters, View(camera, *shape), eye) for camera, shape in cameras]
        self._bulb: Any = lamp.offset

    def on_map(self, offset: Floats, normal: Floats) -> Floats:
        """Where (3, 3, T) corners are on the only map: a value to interpolate like any other."""
        matrix, distance = self.maps[0].matrix, 1
        if self.maps[0].view.camera.perspective:
            distance = np.einsum("j,cjt->ct", matrix[2, :3], offset)[:, None] + matrix[2, 3]
        lifted = self._lifted(offset, normal, distance)
        return np.array([transforms.apply(matrix, corner) for corner in lifted])

    def _lifted(self, offset: Floats, normal: Floats, distance: Any) -> Floats:
        # A texel holds one depth, but the surface under it slopes, and half of it would shadow
        # itself in stripes ("acne"). Lifting the place off its surface cures that.
        view = self.maps[0].view
        texel = distance / view.camera.pixels_per_unit(view.height)
        lifted: Floats = offset + normal * (_LIFT * texel)
        return lifted

    def reads_all(self, frag: Fragments) -> bool:
        """Whether every one of these fragments will be looked up on the only map."""
        return len(self.maps) == 1 and not frag.spans.average(_LONG_SPAN)

    def reach(self, frag: Fragments, wanted: Bools) -> Floats:
        """(F,) how much of the light reaches fragments.

        It is 1 where it is not `wanted`: what faces away from the light is dark already.
        """
        if self.reads_all(frag):
            return self.maps[0].reach(frag.varying(self.on_map), wanted)
        if len(self.maps) > 1:
            return self._reach_all_round(frag, wanted)
        # Most of a floor or a wall is off the map, and need not be looked up.
        reach = np.ones(len(frag), np.float32)
        if np.count_nonzero(wanted) and (found := frag.part(*self._sides(frag))):
            part, some = found
            wanted = wanted if len(wanted) == 1 else wanted[some]
            reach[some] = self.maps[0].reach(part.varying(self.on_map), wanted)
        return reach

    def _sides(self, frag: Fragments) -> tuple[Floats, Floats]:
        """(4, S) lines a + b i along each span, which are all positive where it is on the map."""
        only, surface = self.maps[0], frag.surface
        x, y, w = surface.plane(self.on_map).swapaxes(0, 1)
        if not only.view.camera.perspective:  # Then w is 1, divided by depth as x and y are.
            w = surface.plane("nearness")[:, 0] if surface.perspective else np.eye(3, 1)
        return frag.lines(np.stack([x, y, only.width * w - x, only.height * w - y], axis=1))

    def _reach_all_round(self, frag: Fragments, wanted: Bools) -> Floats:
        away = frag.offset - self._bulb
        lifted = self._lifted(frag.offset, frag.smooth_normal, length(away))
        away = lifted - self._bulb
        side = np.concatenate([away, -away]).argmax(axis=0)
        reach, wanted = np.ones(len(frag), np.float32), np.broadcast_to(wanted, len(frag))
        for k, shadow_map in enumerate(self.maps):
            if len(some := (side == k).nonzero()[0]):
                places = transforms.apply(shadow_map.matrix.astype(np.float32), lifted[:, some])
                reach[some] = shadow_map.reach(places, wanted[some])
        return reach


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
