"""Give each fragment its colour and alpha."""

from typing import Any

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Packed
from rasterlab.vectors import as_columns

from . import glints, interpolate
from .fragments import Fragments
from .indexing import interleave
from .lighting import Reflection
from .shaders import Frag, fragments_of, run_shader
from .surface import Surface, Varying

LIT = "flat", "gouraud", "phong"


def shade(frag: Fragments) -> Packed:
    """(F,) colours, by the cheapest way that the material allows. Alpha 0 means discarded."""
    surface, material = frag.surface, frag.surface.material
    if _finished_at_corners(surface):
        colors = _from_corners(frag)
    elif material.shader is not None:
        colors = packed.pack(run_shader(material.shader, frag), len(frag))
    else:
        if names := _varyings(frag):
            frag.prefetch(*names)
        if material.shading in LIT:
            lit = _light(frag, reflections(frag))
            colors = packed.pack_levels([*lit, *frag.levels[3:]], len(frag))
        elif surface.tinted:
            colors = packed.pack_levels(frag.levels, len(frag))
        else:
            colors = packed.joined(frag.texels(material.texture))

    alpha = packed.channels(colors)[3]
    if material.alpha_cutoff is not None:
        opacity = material.opacity
        kept = alpha >= material.alpha_cutoff * opacity * 255
        alpha[:] = np.where(kept, int(opacity * 255 + 0.5), 0)
        frag.discard(~kept)
    if surface.fade is not None:
        faded = surface.fade.alpha(frag.depth, 255)
        if surface.has_alpha or material.shader:
            faded *= alpha * np.float32(1 / 255)
        alpha[:] = packed.round_in_place(faded).view(np.uint8)[::4]
    if frag.discarded is not None:
        alpha[frag.discarded] = 0
    return colors


def alpha_only(frag: Fragments) -> Packed:
    """(F,) colours of which only the alpha is right. Most surfaces need no shading for that."""
    certain = frag.surface.solid and frag.surface.material.shader is None
    return np.full(len(frag), packed.OPAQUE) if certain else shade(frag)


def phong(frag: Frag, color: Any = None, normal: Any = None) -> Floats:
    """The built-in lighting, with shadows, as (3, F): a shader, and a part for your own.

    `color` and `normal` stand in for `frag.color` and `frag.normal`.
    """
    inner = fragments_of(frag)
    if normal is None:
        reflected = reflections(inner)
    else:  # It may have any length, so there is no telling where its highlight falls.
        surface = inner.surface
        reflected = surface.lighting.reflect(inner, as_columns(normal), surface.material)
    levels = _light(inner, reflected, None if color is None else as_columns(color) * 255)
    return inner.each(np.divide(levels, 255, dtype=float))  # In float64, x 255 undoes this exactly.


def reflections(frag: Fragments) -> list[Reflection]:
    """What each fragment reflects of each lamp, by the material's own kind of shading."""
    surface, material = frag.surface, frag.surface.material
    if material.shading == "phong" or material.shader or not surface.lighting.lamps:
        return [glints.reflect(frag, lamp) for lamp in surface.lighting.lamps]
    if material.shading == "gouraud":
        terms = frag.varying("reflections")
    else:
        by_face = [term for each in surface.face_reflections for term in each if term is not None]
        terms = interpolate.constant(interleave(by_face, np.float32), frag.spans)
    if material.shine:
        return [Reflection(*pair) for pair in zip(terms[::2], terms[1::2])]
    return [Reflection(diffuse, None) for diffuse in terms]


def light_sums(frag: Fragments, reflected: list[Reflection]) -> tuple[Any, Any]:
    """Ambient plus diffuse, and specular, after shadows and the specular map."""
    lighting, specular_map = frag.surface.lighting, frag.surface.material.specular_map
    reflected = list(reflected)
    for k, (lamp, (diffuse, specular)) in enumerate(zip(lighting.lamps, reflected)):
        if lamp.shadow is not None:
            reach = lamp.shadow.reach(frag, diffuse > 0)
            highlight = None if specular is None else specular * reach
            reflected[k] = Reflection(diffuse * reach, highlight)
    diffuse, specular = lighting.sums(reflected)
    if specular is not None and specular_map is not None:
        specular = specular * packed.unpack(frag.texels(specular_map), 3)
    return diffuse, specular


def _light(frag: Fragments, reflected: list[Reflection], color: Any = None) -> Array:
    color = frag.levels[:3] if color is None else color
    return frag.surface.lighting.combine(color, *light_sums(frag, reflected), frag.surface.material)


def _finished_at_corners(surface: Surface) -> bool:
    material = surface.material
    if material.texture or material.shader or material.shading == "phong":
        return False
    varies_by_pixel = surface.lighting.has_shadows or material.specular_map
    return material.shading not in LIT or not varies_by_pixel


def _from_corners(frag: Fragments) -> Packed:
    if frag.surface.material.shading not in LIT and not frag.surface.varies_in_color:
        return np.full(len(frag), packed.pack_levels(frag.levels, 1)[0])
    stepped, spans = frag.surface.stepped, frag.spans
    if not stepped.worthwhile:
        return packed.pack_levels(frag.varying("lit"), len(frag))
    colors = stepped.along(spans)
    if not stepped.all_exact and len(index := (~stepped.exact_enough[spans.triangle]).nonzero()[0]):
        rest = Fragments(frag.surface, spans[index])
        places = rest.spans.ranges(spans.bounds[index])
        colors[places] = packed.pack_levels(rest.varying("lit"), len(rest))
    return colors


def _varyings(frag: Fragments) -> list[Varying]:
    """What the built-in shading is going to read."""
    surface, material = frag.surface, frag.surface.material
    maps = [each for each in (material.texture, material.normal_map, material.specular_map) if each]
    wanted: dict[Varying, Any] = {
        "uv": maps,
        "uv_slopes": any(each.mipmaps for each in maps),
        "color": surface.varies_in_color,
        "normal": material.shading == "phong" and surface.world.constant_normals is None,
        "reflections": material.shading == "gouraud" and surface.lighting.lamps,
    }
    for lamp in surface.lighting.lamps:
        if lamp.shadow is not None:
            wanted[lamp.shadow.on_map] = material.shading in LIT and lamp.shadow.reads_all(frag)
    names = [name for name, needed in wanted.items() if needed]
    return names if names in ([], ["normal"]) else ["nearness", *names]
