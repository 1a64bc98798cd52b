"""glTF's physically based materials, as near as Phong lighting gets to them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..arrays import Bytes, Floats
from ..color import to_srgb
from ..material import Material
from ..texture import Texture
from . import maps
from .gltf_file import GltfFile, Json, decode_data_uri, natural, numbers, reading
from .surface import Finish

_WRAPS = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
_NEAREST = 9728

# glTF's v runs down the image and ours up. Turning v over puts each texel where it belongs, and
# leaves a normal map's green, which points up the image, pointing along +v.
FLIP_V = np.array([[1.0, 0, 0], [0, -1, 1], [0, 0, 1]])


def from_linear(light: Floats) -> Floats:
    """glTF's colour factors are linear light; our colours, like its textures, are sRGB 0-255."""
    levels: Floats = np.round(255 * to_srgb(light.clip(0, 1)))
    return levels


class GltfMaterial:
    """One material: its `finish`, the `uv_set` that it reads, and whether it `has_alpha`."""

    def __init__(self, file: GltfFile, index: int) -> None:
        self.file, self.assets = file, file.assets
        with reading(f"materials[{index}]"):
            self.source = file.item("materials", index)
            self.extensions = self.source.get("extensions", {})
            self.has_alpha = self.source.get("alphaMode", "OPAQUE") != "OPAQUE"
            self.placement: tuple[int, Floats] | None = None
            material = Material(**self._base(), **self._highlights())
            self.uv_set, transform = self.placement or (0, np.eye(3))
            cull = "none" if self.source.get("doubleSided") else "back"
            name = str(self.source.get("name", ""))
            self.finish = Finish(name, material, (FLIP_V @ transform)[:2], cull)

    def _base(self) -> dict[str, Any]:
        source, pbr = self.source, self.source.get("pbrMetallicRoughness", {})
        factor, slot = numbers(pbr, "baseColorFactor", [1] * 4), pbr.get("baseColorTexture")
        if older := self.extensions.get("KHR_materials_pbrSpecularGlossiness"):
            factor, slot = numbers(older, "diffuseFactor", [1] * 4), older.get("diffuseTexture")
        rgb, unlit = factor[:3], "KHR_materials_unlit" in self.extensions
        emissive = numbers(source, "emissiveFactor", [0] * 3) * (not unlit)
        if "emissiveTexture" in source:
            if emissive.any() and not rgb.any():  # the old way to ask for no lighting
                rgb, slot, unlit = emissive, source["emissiveTexture"], True
            emissive = np.zeros(3)  # the factor without its map would light up everything

        pixels = self._image(slot)
        if pixels is not None and not self.has_alpha:
            pixels = self.assets.once(maps.without_alpha, pixels)
        glass = self.extensions.get("KHR_materials_transmission", {})
        clear = 0 if "transmissionTexture" in glass else numbers(glass, "transmissionFactor", 0)
        opacity = (factor[3] if self.has_alpha else 1) * (1 - 0.75 * clear)
        masked = source.get("alphaMode") == "MASK"
        return {
            "shading": "unlit" if unlit else "phong",
            "color": from_linear(rgb).tolist(),
            "texture": self._texture(slot, pixels),
            "opacity": float(np.clip(opacity, 0, 1)),
            "alpha_cutoff": float(numbers(source, "alphaCutoff", 0.5).clip(0, 1))
            if masked
            else None,
            "emissive": from_linear(emissive).tolist(),
        }

    def _highlights(self) -> dict[str, Any]:
        if "KHR_materials_unlit" in self.extensions:
            return {}
        pbr = self.source.get("pbrMetallicRoughness", {})
        roughness = float(numbers(pbr, "roughnessFactor", 1))
        slot, channel, inverted = pbr.get("metallicRoughnessTexture"), 1, True
        layer = self.extensions.get("KHR_materials_specular", {})
        if older := self.extensions.get("KHR_materials_pbrSpecularGlossiness"):
            roughness = 1 - float(numbers(older, "glossinessFactor", 1))
            slot, inverted = older.get("specularGlossinessTexture"), False
        elif "specularTexture" in layer:
            slot, channel, inverted = layer["specularTexture"], 3, False
        elif "specularColorTexture" in layer:
            slot, inverted = layer["specularColorTexture"], False

        gloss = self._image(slot)
        if gloss is not None:  # the map now says how much each place shines
            gloss = self.assets.once(maps.grey_from, gloss, channel=channel, inverted=inverted)
            roughness = roughness / 2
        roughness = min(max(roughness, 0.2), 1)
        bumps = self.source.get("normalTexture")
        if bumps and numbers(bumps, "scale", 1) == 0:
            bumps = None
        return {
            "specular": (1 - roughness)
            * 0.6
            * float(numbers(layer, "specularFactor", 1).clip(0, 1)),
            "shininess": min(max(2 / roughness**4 - 2, 4), 256),  # the lobe of the same width
            "specular_map": self._texture(slot, gloss),
            "normal_map": self._texture(bumps, self._image(bumps)),
        }

    def _image(self, slot: Json | None) -> Bytes | None:
        """A mesh has one set of uvs, so the first map fixes it and any that differ are dropped."""
        if slot is None:
            return None
        placement = _placement(slot)
        if self.placement is None:
            self.placement = placement
        elif placement[0] != self.placement[0] or not np.allclose(placement[1], self.placement[1]):
            return None
        texture = self.file.item("textures", slot["index"])
        extensions = texture.get("extensions", {})
        index = texture.get("source", extensions.get("EXT_texture_webp", {}).get("source"))
        if index is None:
            needs = " and ".join(map(ascii, extensions)) or "an image"
            self.assets.warn(f"textures[{natural(slot['index'])}] needs {needs}; drawn without it")
            return None
        image, key = self.file.item("images", index), f"images[{natural(index)}]"
        if "uri" not in image:
            return self.assets.decode(key, key, lambda: bytes(self.file.view(image["bufferView"])))
        if image["uri"].startswith("data:"):
            return self.assets.decode(key, key, lambda: decode_data_uri(image["uri"]))
        return self.assets.image(self.file.file_name(image["uri"]))

    def _texture(self, slot: Json | None, pixels: Bytes | None) -> Texture | None:
        if slot is None:
            return None
        texture = self.file.item("textures", slot["index"])
        sampler = self.file.item("samplers", texture["sampler"]) if "sampler" in texture else {}
        wrap = tuple(_WRAPS.get(sampler.get(axis, 0), "repeat") for axis in ("wrapS", "wrapT"))
        return self.assets.texture(
            pixels,
            filter="nearest" if sampler.get("magFilter") == _NEAREST else "bilinear",
            wrap=wrap[0] if wrap[0] == wrap[1] else wrap,
        )


def _placement(slot: Json) -> tuple[int, Floats]:
    """The uv set that a map reads, and the 3x3 transform of KHR_texture_transform."""
    change = slot.get("extensions", {}).get("KHR_texture_transform", {})
    angle = float(numbers(change, "rotation", 0))
    cosine, sine = math.cos(angle), math.sin(angle)
    transform = np.eye(3)
    transform[:2, :2] = np.array([[cosine, sine], [-sine, cosine]]) * numbers(
        change, "scale", [1, 1]
    )
    transform[:2, 2] = numbers(change, "offset", [0, 0])
    return natural(change.get("texCoord", slot.get("texCoord", 0))), transform
