"""The pixel stages, in order."""

from collections.abc import Iterator

from rasterlab import packed
from rasterlab.arrays import Ints, Packed

from . import depth, layers, tiles
from .fragments import Fragments
from .frame import Frame, Lap, untimed
from .framebuffer import Framebuffer
from .shade import shade
from .spans import Spans, Tile
from .surface import Surface


def draw(frame: Frame, target: Framebuffer, lap: Lap = untimed) -> None:
    for tile, touching in frame.tiles(target.area):
        while not _draw_tile(frame, target, tile, touching, lap):
            pass  # A shader turned out to leave holes. It now counts as translucent.


def _draw_tile(
    frame: Frame, target: Framebuffer, tile: Tile, touching: list[Ints | None], lap: Lap
) -> bool:
    # Solid surfaces: only the nearest fragment at each pixel is shaded.
    spans = frame.scan(tile, touching, solid=True)
    lap("spans", len(spans))
    visible = depth.nearest(spans, frame.key_planes)
    lap("depth", spans.fragments)
    shaded = list(_shaded(frame, target, visible))
    lap("shade", visible.fragments)
    if any(_leaves_holes(surface, colors) for surface, _, colors in shaded):
        return False
    for surface, chunk, colors in shaded:
        target.put(chunk, colors)
        target.depths.write(surface, chunk)
    lap("blend", visible.fragments)

    # Translucent surfaces: every fragment in front of those, from back to front.
    spans = frame.scan(tile, touching, solid=False)
    lap("spans", len(spans))
    if len(spans):
        for layer in layers.back_to_front(spans, visible, frame.key_planes, frame.is_solid()):
            lap("depth", layer.fragments)
            for surface, chunk, colors in _shaded(frame, target, layer):
                lap("shade", chunk.fragments)
                assert colors is not None
                target.blend(chunk, colors)
                target.depths.write(surface, chunk, where=colors >= packed.OPAQUE)
                lap("blend", chunk.fragments)
    return True


def _shaded(
    frame: Frame, target: Framebuffer, spans: Spans
) -> Iterator[tuple[Surface, Spans, Packed | None]]:
    """Chunks of spans with their colours, unless the target wants only depth and that is known."""
    for surface, own in frame.by_surface(spans):
        if surface.painted:
            certain = surface.solid and surface.material.shader is None
            for chunk in target.depths.test(surface, own).chunks(tiles.CHUNK):
                skip = certain and target.depth_only
                yield surface, chunk, None if skip else shade(Fragments(surface, chunk))


def _leaves_holes(surface: Surface, colors: Packed | None) -> bool:
    """Only running a shader shows whether it discards or returns alpha."""
    if colors is not None and surface.material.shader and colors.min() < packed.OPAQUE:
        surface.solid = False
    return not surface.solid
