"""From a scene and a camera to pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rasterlab.arrays import Floats, Packed
from rasterlab.camera import Camera
from rasterlab.scene import Object, Scene

from . import antialias
from .draw import draw
from .frame import Frame, Lap, untimed
from .framebuffer import Framebuffer
from .lighting import Lighting
from .shaders import displaced
from .shadows import cast_shadows
from .transform import View


class Rendered(NamedTuple):
    """A frame, and what it was drawn over: all that is needed to look into it afterwards."""

    frame: Frame
    colors: Packed | int
    """(H, W), or one colour."""
    depths: Floats | None


def render(scene: Scene, camera: Camera, target: Framebuffer, samples: int) -> Rendered:
    view = View(camera, target.width, target.area.bottom, samples)
    colors = target.background if target.painted is None else target.colors.copy()
    depths = target.depths.begin_render()
    lighting = Lighting(scene.lights, camera, scene.linear_light)
    return Rendered(run(placed_objects(scene), view, lighting, target), colors, depths)


def placed_objects(scene: Scene) -> list[Object]:
    return [displaced(each) if each.material.vertex else each for each in scene.objects]


@np.errstate(all="ignore")  # Degenerate triangles divide by zero on the way to covering nothing.
def run(
    objects: Sequence[Object],
    view: View,
    lighting: Lighting,
    target: Framebuffer,
    lap: Lap = untimed,
) -> Frame:
    cast_shadows(lighting, objects, view.camera, shadow_map_size(view))
    lap("shadows", sum(lamp.casts_shadows for lamp in lighting.lamps))
    frame = Frame(objects, view, lighting, lap)
    if view.samples == 1:
        draw(frame, target, lap)
    else:
        large = antialias.enlarge(target, view.samples)
        draw(frame, large, lap)
        antialias.resolve(large, target, view.samples)
        lap("antialias", view.width * view.height)
    return frame


def shadow_map_size(view: View) -> int:
    """About a texel for each pixel, of a subject that fills most of the picture."""
    return min(max(view.height * 4 // 5, view.width * 3 // 5, 256), 2048)
