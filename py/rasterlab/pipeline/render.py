"""From a scene and a camera to pixels."""

from typing import NamedTuple

import numpy as np

from rasterlab.arrays import Floats, Packed
from rasterlab.camera import Camera
from rasterlab.scene import Scene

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


def render(
    scene: Scene, camera: Camera, target: Framebuffer, samples: int, lap: Lap = untimed
) -> Rendered:
    view = View(camera, target.width, target.area.bottom, samples)
    colors = target.background if target.painted is None else target.colors.copy()
    depths = target.depths.begin_render()
    # Degenerate triangles divide by zero on the way to covering no pixels.
    with np.errstate(all="ignore"):
        objects = [displaced(each) if each.material.vertex else each for each in scene.objects]
        lighting = Lighting(scene.lights, camera, scene.linear_light)
        cast_shadows(lighting, objects, camera, shadow_map_size(view))
        lap("shadows", sum(lamp.casts_shadows for lamp in lighting.lamps))
        frame = Frame(objects, view, lighting, lap)
        if samples == 1:
            draw(frame, target, lap)
        else:
            large = antialias.enlarge(target, samples)
            draw(frame, large, lap)
            antialias.resolve(large, target, samples)
            lap("antialias", view.width * view.height)
    return Rendered(frame, colors, depths)


def shadow_map_size(view: View) -> int:
    """About a texel for each pixel."""
    return min(max(view.height, view.width * 3 // 4, 256), 2048)
