"""Everything that one picture shows, as triangles on the canvas, numbered in drawing order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from rasterlab.arrays import Array, Bools, Floats, Ints
from rasterlab.errors import RasterlabError
from rasterlab.scene import Object

from . import depth, tiles
from .assemble import assemble
from .batch import LARGE, Batch, batches
from .clip import misses
from .indexing import counting, groups_between
from .lighting import Lighting
from .pieces import ID_BITS
from .regions import NO_SPANS, Spans, Tile
from .strokes import assemble_strokes
from .surface import Surface
from .transform import View, to_canvas

Touching = Sequence[Ints | slice]
"""For each surface, those of its triangles that may touch a tile."""
Lap = Callable[[str, int], None]
"""Told the name of each stage as it ends, and how many things it handled."""


def untimed(stage: str, count: int) -> None:
    pass


class Frame:
    def __init__(
        self, objects: Sequence[Object], view: View, lighting: Lighting, lap: Lap = untimed
    ) -> None:
        self.objects, self.view, self.lighting = objects, view, lighting
        self.batches = [batch for batch in batches(objects) if not _out_of_sight(batch, view)]
        lap("batch", len(objects))
        self.surfaces: list[Surface] = []
        for batch in self.batches:
            points = to_canvas(batch, view)
            lap("transform", points.shape[1])
            made = [surface for surface in self._surfaces(batch, points) if len(surface.triangles)]
            lap("clip and cull", sum(len(surface.triangles) for surface in made))
            self.surfaces += made
        self._ends = [0, *accumulate(len(surface.triangles) for surface in self.surfaces)]
        if self._ends[-1] >= 1 << ID_BITS:
            raise RasterlabError(f"one picture may show {(1 << ID_BITS) - 1:,} triangles at most")

    def _surfaces(self, batch: Batch, points: Floats) -> Iterator[Surface]:
        material, view = batch.material, self.view
        if not material.draws_faces:
            if material.hide_lines:
                yield self._backdrop(batch, points)
            yield Surface(batch, assemble_strokes(batch, points, view), view, self.lighting)
            return
        triangles = assemble(batch, points, view, material.cull)
        if material.fade is not None and not batch.translucent:
            # Triangles that the fade does not reach need no blending.
            depths = view.depth(triangles.nearness)
            unfaded = (material.fade.alpha(depths) == 1).all(axis=0)
            if unfaded.any():
                solid = Surface(batch, triangles.select(unfaded), view, self.lighting)
                solid.fade, solid.solid = None, True
                yield solid
                triangles = triangles.select(~unfaded)
        yield Surface(batch, triangles, view, self.lighting)

    def _backdrop(self, batch: Batch, points: Floats) -> Surface:
        """The faces of a wireframe: unpainted, and set back so as not to hide their own edges."""
        triangles = assemble(batch, points, self.view, "none")
        a, b, c = triangles.nearness_plane
        a = (
            a
            - (np.abs(b) + np.abs(c)) * (self.view.samples + 0.25)
            - np.abs(triangles.nearness[0]) / 1e5
        )
        triangles = replace(triangles, nearness_plane=np.array([a, b, c]))
        surface = Surface(batch, triangles, self.view, self.lighting)
        surface.solid, surface.painted = True, False
        return surface

    # A triangle's *id* is its place in the order of drawing, across all surfaces.

    @cached_property
    def _order(self) -> Ints | None:
        """For each id, the triangle's place when the surfaces are laid end to end, unless equal."""
        numbers = [each.batch.numbers for each in self.surfaces]
        if all(earlier[-1] < later[0] for earlier, later in pairwise(numbers)):
            return None
        ranks = [
            each.batch.numbers_of(each.triangles.vertex[0]).astype(np.int64) << 32
            | each.triangles.face
            for each in self.surfaces
        ]
        return np.concatenate(ranks).argsort(kind="stable")

    def _by_id(self, values: Sequence[Array]) -> Array:
        joined = values[0] if len(values) == 1 else np.concatenate(values, axis=-1)
        return joined if self._order is None else joined[..., self._order]

    @cached_property
    def ids(self) -> list[Ints]:
        """The ids of each surface's triangles."""
        ids = places = counting(self._ends[-1])
        if self._order is not None:
            ids = np.empty_like(places)
            ids[self._order] = places
        return [ids[start:stop] for start, stop in pairwise(self._ends)]

    @cached_property
    def key_planes(self) -> Ints:
        greatest = max(np.abs(surface.triangles.nearness).max() for surface in self.surfaces)
        planes = self._by_id([surface.triangles.nearness_plane for surface in self.surfaces])
        return depth.key_planes(planes, float(greatest))

    def is_solid(self) -> Bools:
        """(N,) by id."""
        return self._by_id([np.full(len(each.triangles), each.solid) for each in self.surfaces])

    def tiles(self, area: Tile) -> Iterator[tuple[Tile, Touching]]:
        """Tiles that between them hold all that there is to draw in `area`."""
        triangles = [surface.triangles for surface in self.surfaces]
        if triangles and (box := Tile.around([each.box for each in triangles]).within(area)):
            if tiles.fits(sum(each.rough_load() for each in triangles), box):
                yield box, [slice(None)] * len(triangles)
            else:
                yield from tiles.split([each.loads() for each in triangles], box)

    def scan(self, tile: Tile, touching: Touching, solid: bool) -> Spans:
        """The spans in a tile of either the solid or the translucent surfaces, labelled by id."""
        parts = [
            surface.triangles.scan(ids, tile, some)
            for surface, ids, some in zip(self.surfaces, self.ids, touching)
            if surface.solid == solid and (isinstance(some, slice) or len(some))
        ]
        return Spans.join(parts or [NO_SPANS])

    def by_surface(self, spans: Spans) -> Iterator[tuple[Surface, Spans]]:
        """Share spans out among their surfaces, relabelled by each surface's own triangles."""
        if len(self.surfaces) == 1:
            yield self.surfaces[0], spans
            return
        place = spans.triangle if self._order is None else self._order[spans.triangle]
        for k, index in groups_between(place, self._ends):
            own = Spans(
                place[index] - self._ends[k], spans.y[index], spans.x[index], spans.length[index]
            )
            yield self.surfaces[k], own


def _out_of_sight(batch: Batch, view: View) -> bool:
    """Whether a large mesh can be skipped without looking at its vertices."""
    alone = len(batch.objects) == 1 and batch.mesh.size > LARGE
    return alone and misses(batch.objects[0].box, view.canvas_from_world, view.volume)
