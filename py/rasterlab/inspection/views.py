"""Pictures of what the pipeline knows at each pixel, besides colour."""

from collections.abc import Sequence

import numpy as np

from rasterlab import arguments, packed
from rasterlab.arrays import Array, Floats, Packed
from rasterlab.camera import Camera
from rasterlab.history import Drawn, Pasted
from rasterlab.lights import DirectionalLight, Light, PointLight
from rasterlab.pipeline.antialias import magnified
from rasterlab.pipeline.draw import draw
from rasterlab.pipeline.fragments import Fragments
from rasterlab.pipeline.frame import Frame
from rasterlab.pipeline.framebuffer import Framebuffer
from rasterlab.pipeline.lighting import Lighting
from rasterlab.pipeline.regions import Spans
from rasterlab.pipeline.render import Rendered, placed_objects
from rasterlab.pipeline.shade import alpha_only
from rasterlab.pipeline.shadows import Shadow
from rasterlab.scene import Scene

from .stages import renders

VIEWS = "depth", "normals", "uv", "triangle", "overdraw"
_EMPTY = {"depth": np.float32(np.inf), "overdraw": np.int32(0)}
_HEAT = [(0, 0, 0), (45, 60, 140), (30, 150, 160), (240, 200, 60), (230, 80, 30), (255, 255, 255)]

Picture = tuple[Packed, tuple[float, float] | None]
"""(H, W) colours and, for a quantity, the values at the two ends of its scale."""


def view(history: Sequence[Drawn], width: int, height: int, name: str) -> Picture:
    arguments.one_of("the view", name, VIEWS)
    renders(history)
    with np.errstate(all="ignore"):
        values = _gather(history, width, height, name)
    if name == "depth":
        return _greys(values)
    if name == "overdraw":
        most = int(values.max())
        stops = np.linspace(0, max(most, len(_HEAT) - 1), len(_HEAT))
        heat = [np.interp(np.arange(most + 1), stops, ramp) / 255 for ramp in np.transpose(_HEAT)]
        return packed.pack(heat, most + 1)[values], (0, most)
    return values, None


def light_view(scene: Scene, light: Light, size: int) -> Picture:
    """A light's depth map, on a square. Six maps go in two rows: +x +y +z, then -x -y -z."""
    arguments.instance("scene", scene, Scene)
    if not isinstance(light, DirectionalLight | PointLight):
        arguments.refuse("light", "an rl.DirectionalLight or rl.PointLight", light)
    size, camera = arguments.whole("size", size, 48, 2048), Camera((0, 0, 0), (0, 0, -1))
    objects, (lamp,) = placed_objects(scene), Lighting([light], camera).lamps
    depth = np.full((size, size), np.inf, np.float32)
    with np.errstate(all="ignore"):
        maps = Shadow(objects, lamp, np.zeros(3), size, ground=True).maps
        if len(maps) > 1:
            maps = Shadow(objects, lamp, np.zeros(3), size // 3 * 4 // 3, ground=True).maps
    if maps:
        sides = [each.depth for each in maps]
        seen = sides[0] if len(sides) == 1 else np.block([sides[:3], sides[3:]])
        top, left = (size - len(seen)) // 2, (size - seen.shape[1]) // 2
        depth[top : top + len(seen), left : left + seen.shape[1]] = seen
    return _greys(depth)


def _gather(history: Sequence[Drawn], width: int, height: int, name: str) -> Array:
    values: Array = np.full((height, width), _EMPTY.get(name, packed.OPAQUE))
    for drawn in history:
        if isinstance(drawn, Rendered):
            samples = drawn.frame.view.samples
            values[:] = _measure(drawn.frame, name)[
                samples // 2 :: samples, samples // 2 :: samples
            ]
        elif isinstance(drawn, Pasted):
            inner = _gather(drawn.history, drawn.width, drawn.height, name)
            inner = magnified(inner, drawn.scale)[max(-drawn.y, 0) :, max(-drawn.x, 0) :]
            area = values[max(drawn.y, 0) :, max(drawn.x, 0) :][: len(inner), : inner.shape[1]]
            area[:] = inner[: len(area), : area.shape[1]]
    return values


def _measure(frame: Frame, name: str) -> Array:
    width, height = frame.view.width, frame.view.height
    target = Framebuffer(width, height, int(packed.OPAQUE))
    if name == "overdraw":
        counts = np.zeros(width * height, np.int32)
        for tile, touching in frame.tiles(target.area):
            spans = Spans.join([frame.scan(tile, touching, solid) for solid in (True, False)])
            np.add.at(counts, spans.pixels(width), np.int32(1))
        return counts.reshape(height, width)

    def paint(frag: Fragments) -> Packed:
        """Whatever shows at all is solid here."""
        shows = packed.channels(alpha_only(frag))[3] > 0
        return np.where(shows, _false_colors(frag, name), 0).astype(np.uint32)

    draw(frame, target, shade=paint)
    return target.depths.array if name == "depth" else target.colors


def _false_colors(frag: Fragments, name: str) -> Packed:
    batch, triangles = frag.surface.batch, frag.surface.triangles
    if name == "normals":
        return packed.pack(frag.normal / 2 + 0.5, len(frag))
    if name == "uv" and batch.mesh.uvs is not None:
        uv = frag.uv.clip(0, 1) if batch.mesh.uvs_in_unit_square else frag.uv % 1
        return packed.pack([*uv, np.zeros(len(frag))], len(frag))
    if name == "triangle":
        # Any scrambling will do, so long as neighbours differ and none is black.
        numbers = triangles.face + 1 + batch.numbers_of(triangles.vertex[0]) * 7919
        colors = (numbers.astype(np.uint32) * np.uint32(0x9E3779B1) >> 8) | np.uint32(0xFF303030)
        return frag.spans.repeat(colors[frag.spans.triangle])
    return np.full(len(frag), 0xFF404040, np.uint32)


def _greys(depth: Floats) -> Picture:
    """White is nearest, dark grey is farthest and black is nothing."""
    seen = depth[depth < np.inf]
    nearest, farthest = (float(seen.min()), float(seen.max())) if len(seen) else (0.0, 0.0)
    grey = 1 - 0.85 * (depth.ravel() - nearest) / (farthest - nearest or 1)
    return packed.pack([grey] * 3, depth.size).reshape(depth.shape), (nearest, farthest)
