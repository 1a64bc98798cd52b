"""The pixel stages, in order."""

from collections.abc import Callable, Iterator

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Packed

from . import depth, layers, tiles
from .fragments import Fragments
from .frame import Frame, Lap, untimed
from .framebuffer import Framebuffer
from .regions import Spans
from .shade import shade
from .surface import Surface

Shade = Callable[[Fragments], Packed]


def draw(frame: Frame, target: Framebuffer, lap: Lap = untimed, shade: Shade = shade) -> None:
    def shaded(spans: Spans) -> Iterator[tuple[Surface, Spans, Packed]]:
        for surface, own in frame.by_surface(spans):
            if surface.painted and len(own := target.depths.test(surface, own)):
                chunks = [shade(Fragments(surface, chunk)) for chunk in own.chunks(tiles.CHUNK)]
                yield surface, own, chunks[0] if len(chunks) == 1 else np.concatenate(chunks)

    for tile, touching in frame.tiles(target.area):
        target.touch(tile)

        # Solid surfaces: only the nearest fragment at each pixel is shaded.
        while True:
            spans = frame.scan(tile, touching, solid=True)
            lap("spans", len(spans))
            visible = depth.nearest(spans, frame.key_planes, tile, singly=len(frame.surfaces) == 1)
            lap("depth", spans.fragments)
            solid = list(shaded(visible))
            lap("shade", visible.fragments)
            if not any(_leaves_holes(surface, colors) for surface, _, colors in solid):
                break
        for surface, own, colors in solid:
            target.put(own, colors)
            target.depths.write(surface, own)
        lap("blend", visible.fragments)

        # Translucent surfaces: every fragment in front of those, from back to front.
        spans = frame.scan(tile, touching, solid=False)
        lap("spans", len(spans))
        if spans.fragments:
            is_solid = frame.is_solid()
            for layer in layers.back_to_front(spans, visible, frame.key_planes, is_solid, tile):
                lap("depth", layer.fragments)
                for surface, own, colors in shaded(layer):
                    lap("shade", own.fragments)
                    target.blend(own, colors)
                    target.depths.write(surface, own, where=colors >= packed.OPAQUE)
                    lap("blend", own.fragments)


def _leaves_holes(surface: Surface, colors: Packed) -> bool:
    """Only running a shader shows whether it discards. If so, it is drawn again as translucent."""
    if surface.material.shader and not packed.all_opaque(colors):
        surface.solid = False
    return not surface.solid
