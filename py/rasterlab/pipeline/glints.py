"""Light each fragment, working out the highlight only where one may fall.

A highlight takes four times the arithmetic of diffuse light, and covers a small part of most
surfaces. So a cheap test, which may only err towards yes, comes first. It never changes a colour.
"""

import math

import numpy as np

from rasterlab.arrays import Array, Bools, Floats
from rasterlab.vectors import dot

from .fragments import Fragments
from .indexing import rows
from .lighting import Lamp, Reflection, faintest, highlight, lambert

_LONG_SPAN = 6  # From this mean length on, lighting once a span is the quicker.


def reflect(frag: Fragments, lamp: Lamp) -> Reflection:
    """What fragments reflect of a lamp."""
    surface = frag.surface
    unbent = surface.material.normal_map is None
    steady = unbent and lamp.direction is not None and frag.spans.average(_LONG_SPAN)
    if steady and (normals := surface.world.constant_normals) is not None:
        return _by_span(frag, lamp, normals)
    return _by_fragment(frag, lamp)


def _by_fragment(frag: Fragments, lamp: Lamp) -> Reflection:
    material, normal, to_light = frag.surface.material, frag.normal, lamp.seen_from(frag)
    diffuse = lambert(normal, to_light)
    if not material.shine:
        return Reflection(diffuse, None)

    # Seen from anywhere on the surface, the eye is within a cone. The light's mirror image,
    # R = 2 (N . L) N - L, has to come near that cone.
    axis, spread = frag.surface.view_cone
    least = math.cos(min(math.acos(faintest(material)) + spread, math.pi))
    facing = dot(normal, axis) * diffuse
    some = np.broadcast_to(facing >= (dot(to_light, axis) + least) / 2, len(frag))
    if not np.count_nonzero(some):
        return Reflection(diffuse, None)
    to_eye = frag.surface.view.to_eye(*(each[some] for each in frag.pixels))
    normal, to_light, (lit,) = (_columns(each, some) for each in (normal, to_light, diffuse[None]))
    return Reflection(diffuse, _placed(highlight(normal, to_light, lit, to_eye, material), some))


def _by_span(frag: Fragments, lamp: Lamp, normals: Floats) -> Reflection:
    """With one normal and one direction to the light, a span has one diffuse term and one R."""
    surface, spans, to_light = frag.surface, frag.spans, lamp.seen_from(frag)
    normal = (normals if len(normals) == 1 else rows(normals, spans.triangle)).T
    facing = lambert(normal, to_light)
    diffuse = facing if len(normals) == 1 else spans.repeat(facing)
    if not surface.material.shine:
        return Reflection(diffuse, None)

    # R . to_eye is linear along the span, and no less than R . V where that is positive.
    mirror = 2 * facing * normal - to_light
    if surface.perspective:
        a, b, c = (dot(mirror, each) for each in surface.view.rays)
    else:
        a, b, c = dot(mirror, surface.view.backwards), np.zeros(1), 0
    found = frag.part((a + c * spans.y - faintest(surface.material) * 0.999)[None], b[None])
    if found is None:
        return Reflection(diffuse, None)
    part, some = found
    lit = lambert(part.normal, to_light)
    specular = highlight(part.normal, to_light, lit, part.to_eye, surface.material)
    return Reflection(diffuse, _placed(specular, some))


def _columns(values: Array, some: Bools) -> Array:
    """`values[:, some]`, quicker. One column stands for all."""
    return values if values.shape[1] == 1 else np.array([row[some] for row in values])


def _placed(values: Floats, some: Bools) -> Floats:
    everywhere = np.zeros(len(some), np.float32)
    everywhere[some] = values
    return everywhere
