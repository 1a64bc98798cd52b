"""Rasterize one point of a frame again, keeping the fragments that the pipeline threw away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Ints
from rasterlab.pipeline import blend, depthbuffer, interpolate
from rasterlab.pipeline.assemble import assemble
from rasterlab.pipeline.fragments import Fragments
from rasterlab.pipeline.frame import Frame
from rasterlab.pipeline.regions import Spans, Tile
from rasterlab.pipeline.render import Rendered
from rasterlab.pipeline.shade import LIT, light_sums, reflections, shade
from rasterlab.pipeline.surface import Surface
from rasterlab.pipeline.transform import to_canvas
from rasterlab.pipeline.triangles import Gradients

from .explanation import Fragment, Outcome, Sample


def explain_sample(rendered: Rendered, i: int, j: int) -> Sample:
    frame, tile = rendered.frame, Tile(i, j, i + 1, j + 1)
    pixel = j // frame.view.samples, i // frame.view.samples
    behind = rendered.colors if isinstance(rendered.colors, int) else rendered.colors[pixel]
    earlier = np.float32(np.inf) if rendered.depths is None else rendered.depths[pixel]

    found: list[tuple[int, Fragment, bool]] = []
    for surface, ids in zip(frame.surfaces, frame.ids):
        if len(spans := _covering(surface, tile)):
            keys, _ = interpolate.along(
                frame.key_planes, replace(spans, triangle=ids[spans.triangle])
            )
            found += zip(keys.tolist(), _describe(surface, spans), repeat(surface.painted))

    # From the front: everything counts until something solid is in the way.
    fragments, blocked = [], False
    for _, fragment, painted in sorted(found, key=lambda each: -each[0]):
        blocked = blocked or not depthbuffer.passes(np.float32(fragment.depth), earlier)
        fragments.append(replace(fragment, outcome="hidden") if blocked else fragment)
        blocked = blocked or fragment.outcome == "drawn" or not painted

    color = np.array([behind], np.uint32)
    for fragment in reversed(fragments):
        if fragment.outcome in ("drawn", "blended"):
            color = blend.over(np.array([packed.pack_one(fragment.color)], np.uint32), color)
    for culled in _culled(frame, tile):
        fragments.insert(sum(each.depth <= culled.depth for each in fragments), culled)
    return Sample(packed.unpack_one(behind), tuple(fragments), packed.unpack_one(color[0]))


def _covering(surface: Surface, tile: Tile) -> Spans:
    top, bottom, _ = surface.triangles.loads()
    some = ((top < tile.bottom) & (bottom > tile.top)).nonzero()[0]
    spans = surface.triangles.scan(np.arange(len(top)), tile, some)
    return spans[spans.length > 0]


def _culled(frame: Frame, tile: Tile) -> Iterator[Fragment]:
    for batch in frame.batches:
        if batch.material.cull != "none" and batch.material.draws_faces:
            others = "front" if batch.material.cull == "back" else "back"
            triangles = assemble(batch, to_canvas(batch, frame.view), frame.view, others)
            surface = Surface(batch, triangles, frame.view, frame.lighting)
            if len(spans := _covering(surface, tile)):
                yield from (replace(each, outcome="culled") for each in _describe(surface, spans))


def _describe(surface: Surface, spans: Spans) -> Iterator[Fragment]:
    """The fragments of one-pixel spans, each as it would fare with nothing in front of it."""
    frag, batch, triangles = Fragments(surface, spans), surface.batch, surface.triangles
    colors = shade(frag) if surface.painted else np.zeros(len(spans), np.uint32)
    depth, weights = depthbuffer.depths(surface, spans), _weights(surface, spans)
    fade = np.ones(len(spans)) if surface.fade is None else surface.fade.alpha(frag.depth)
    texture = surface.material.texture
    texels = None if texture is None else packed.joined(frag.texels(texture))
    lighting = _lighting(frag)
    for k, t in enumerate(spans.triangle.tolist()):
        outcome: Outcome = "drawn" if colors[k] >= packed.OPAQUE else "blended"
        if not surface.painted or (frag.discarded is not None and frag.discarded[k]):
            outcome = "discarded"
        owner, triangle = batch.locate(triangles.vertex[0, t], triangles.face[t], surface.kind)
        x, y = (corners[:, t] / surface.view.samples for corners in (triangles.x, triangles.y))
        yield Fragment(
            outcome=outcome,
            depth=float(depth[k]),
            object=int(batch.numbers[owner]),
            name=batch.objects[owner].name,
            triangle=triangle,
            corners=tuple(zip(x.tolist(), y.tolist())),
            weights=_column(weights, k),
            uv=None if batch.mesh.uvs is None else _column(frag.uv, k),
            texel=None if texels is None else packed.unpack_one(texels[k]),
            normal=_column(frag.each(frag.normal), k),
            lighting={name: _column(values, k) for name, values in lighting.items()},
            fade=float(fade[k]),
            color=packed.unpack_one(colors[k]),
        )


def _weights(surface: Surface, spans: Spans) -> Floats:
    """(3, F) barycentric weights of the faces' own vertices."""
    index: Ints = spans.triangle
    triangles = surface.triangles.select(index)
    a, b, c = Gradients(triangles.x, triangles.y).plane(np.eye(3)[:, :, None] * np.ones(len(index)))
    weights: Floats = a + b * spans.x + c * spans.y
    if surface.perspective:
        weights *= triangles.nearness
        weights /= weights.sum(axis=0)
    if triangles.weights is not None:
        weights = np.einsum("ct,cvt->vt", weights, triangles.weights)
    return weights


def _lighting(frag: Fragments) -> dict[str, Array]:
    lighting, material = frag.surface.lighting, frag.surface.material
    if material.shading not in LIT:
        return {}
    diffuse, specular = light_sums(frag, reflections(frag))
    terms: dict[str, Any] = {"ambient": lighting.ambient, "diffuse": diffuse - lighting.ambient}
    terms["specular"] = 0.0 if specular is None else specular
    terms = {name: np.broadcast_to(value, (3, len(frag))) for name, value in terms.items()}
    shadows = [lamp.shadow for lamp in lighting.lamps if lamp.shadow]
    if shadows:
        terms["shadow"] = 1 - np.array([each.reach(frag, np.ones(1, bool)) for each in shadows])
    return terms


def _column(values: Array, k: int) -> tuple[float, ...]:
    return tuple(values[:, k].tolist())
