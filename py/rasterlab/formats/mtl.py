"""MTL: the materials of an OBJ. Whatever is wrong here costs a warning, never the model."""

from __future__ import annotations

import math
import posixpath
import re
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Bytes
from ..errors import RasterlabError
from ..files import printable
from ..material import Material
from . import maps, text
from .assets import Assets
from .identify import impostor
from .surface import BARE_COLOR, Finish

MAX_LIBRARIES = 2_000

_NUMBER = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_OPTION = re.compile(
    rf"(?i)(?:^|\s)-(?:([ost]|mm|bm|boost|texres)((?:\s+{_NUMBER}(?=\s|$)){{1,3}})"
    r"|(blend[uv]|cc|clamp|imfchan|type|colorspace)\s+(\S+))"
)
_SYNONYMS = {"map_bump": "bump", "map_kn": "norm", "map_norm": "norm", "map_normal": "norm"}
_NAMES_FOR_NONE = ("", "(null)", "none", "default")


@dataclass(frozen=True)
class _Map:
    """A texture statement: `map_Kd -s 2 2 -clamp on old planks.png`."""

    pixels: Bytes | None = None
    options: dict[str, str] = field(default_factory=dict)

    def numbers(self, option: str, *defaults: float) -> list[float]:
        given = _numbers(self.options.get(option, ""))
        return [*given, *defaults[len(given) :]][: len(defaults)]


@dataclass(frozen=True)
class _Definition:
    """One `newmtl`: each keyword's line number and text."""

    library: str
    assets: Assets
    statements: dict[str, tuple[int, str]] = field(default_factory=dict)

    def numbers(self, keyword: str) -> list[float]:
        line, value = self.statements.get(keyword, (0, ""))
        numbers = _numbers(value.partition("#")[0].replace("-halo", ""))
        if line and not numbers:
            self.assets.warn(
                f'{printable(self.library)}: line {line}: ignored the value "{printable(value)}"'
            )
        return numbers

    def number(self, keyword: str, default: float) -> float:
        return (self.numbers(keyword) or [default])[0]

    def color(self, keyword: str) -> tuple[float, ...] | None:
        """RGB from 0 to 255. One number is a grey."""
        numbers = self.numbers(keyword)
        if not numbers:
            return None
        rgb = np.array(numbers[:3] if len(numbers) >= 3 else numbers[:1] * 3)
        return tuple((rgb if rgb.max() > 20 else rgb * 255).clip(0, 255).round().tolist())

    def map(self, keyword: str) -> _Map:
        value = self.statements.get(keyword, (0, ""))[1]
        options = {(a or c).lower(): b or d for a, b, c, d in _OPTION.findall(value)}
        name = re.sub(r"(\.\w{3,4})\s+#.*", r"\1", _OPTION.sub("", value)).strip()
        if name in ("", "."):
            return _Map()
        return _Map(self.assets.image(name, posixpath.dirname(self.library)), options)


def finishes(libraries: list[str], names: list[str], assets: Assets) -> list[Finish]:
    """A finish for each material name that faces use; "" stands for faces with no `usemtl`."""
    definitions: dict[str, _Definition] = {}
    references = list(dict.fromkeys(name for line in libraries for name in _file_names(line)))
    found = [_add_library(each, definitions, assets) for each in references[:MAX_LIBRARIES]]
    named = [name for name in names if name.lower() not in _NAMES_FOR_NONE]
    namesake = posixpath.splitext(assets.name)[0] + ".mtl"  # files get renamed in pairs
    lost = (references or named) and not any(found)
    if lost and namesake not in references and assets.find(namesake):
        _add_library(namesake, definitions, assets)
        assets.warn(f"took the materials from {printable(namesake)}, which has the model's name")
    if names == [""] and len(definitions) == 1:  # scanners name one material and never use it
        names = list(definitions)

    any_case = {name.lower(): definition for name, definition in definitions.items()}
    chosen = [definitions.get(name) or any_case.get(name.lower()) for name in names]
    # A model in which nothing at all could be seen was written by a tool that inverts `d`.
    invisible = all(each is not None and each.number("d", 1) <= 0 for each in chosen)
    result = []
    for name, definition in zip(names, chosen):
        if definition is None and name in named and all(found):
            where = ", ".join(references) or f"{namesake} (no mtllib line names a file)"
            assets.warn(f'material "{printable(name)}" not found in {printable(where)}')
        result.append(_finish(name, definition, invisible) if definition else Finish(name))
    return result


def _file_names(line: str) -> list[str]:
    r"""`mtllib` may list several files, and each may have spaces in its name.

    >>> _file_names(r'garden shed.mtl "b.MTL" c\ d.mtl')
    ['garden shed.mtl', 'b.MTL', 'c d.mtl']
    """
    line = line.replace("\\ ", " ").replace('"', "")
    names = re.split(r"(?i)(?<=\.mtl)\s+", line)
    return [name for name in names if name and not (name[0] == "#" and name != names[0])]


def _add_library(reference: str, definitions: dict[str, _Definition], assets: Assets) -> bool:
    try:
        found = assets.find(reference)
        if found is None:
            raise RasterlabError("material file not found")
        path, data = found
        if description := impostor(data):
            raise RasterlabError(f"this is {description}")
        current = _Definition(path, assets)
        for block, first_line in text.blocks(data):
            for line, raw in enumerate(block.split(b"\n"), first_line):
                keyword, value = map(text.as_name, [*raw.split(None, 1), b"", b""][:2])
                keyword = keyword.lower()
                if keyword == "newmtl":
                    current = definitions[value] = _Definition(path, assets)
                else:
                    current.statements[_SYNONYMS.get(keyword, keyword)] = line, value
    except RasterlabError as error:
        assets.warn(f"{printable(reference)}: {error}; drawn without it")
        return False
    return True


def _numbers(value: str) -> list[float]:
    """All the numbers, or none if any word is something else."""
    words = [word.rstrip(",") for word in value.split()]
    if not all(re.fullmatch(_NUMBER, word) for word in words):
        return []
    numbers = [float(word.replace(",", ".")) for word in words]
    return numbers if all(map(math.isfinite, numbers)) else []


def _finish(name: str, source: _Definition, invisible: bool) -> Finish:
    assets = source.assets
    diffuse, mask, gloss = source.map("map_kd"), source.map("map_d"), source.map("map_ks")
    bump = source.map("norm" if "norm" in source.statements else "bump")

    color = source.color("kd")
    if "map_kd" in source.statements and not (color and any(color)):
        color = BARE_COLOR if diffuse.pixels is None else (255, 255, 255)  # Maya writes Kd 0 0 0
    pixels = diffuse.pixels
    if mask.pixels is not None:
        pixels = assets.once(maps.masked, pixels, mask.pixels)

    # Tr is 1 - d, but old MeshLab writes Tr 1 for opaque, and Blender d 0 beside a mask.
    transparency = source.number("tr", 0)
    opacity = source.number("d", 1 - transparency if transparency < 1 else 1)
    if opacity <= 0 and (invisible or "map_d" in source.statements):
        opacity = 1

    normals = bump.pixels
    strength = bump.numbers("bm", 1)[0]
    if normals is None or strength == 0:
        normals = None
    elif "norm" not in source.statements and not assets.once(maps.is_normal_map, normals):
        normals = assets.once(maps.normals_from_heights, normals, strength=np.clip(strength, -8, 8))

    # Many tools write Ks 1 with a tiny Ns, and such a broad highlight would bleach the model.
    shininess = min(max(source.number("ns", 32), 1), 1000)
    specular = None
    if source.number("illum", 2) < 2:
        specular = 0.0
    elif tint := source.color("ks"):
        specular = max(tint) / 255 / 2 * min(shininess / 32, 1)

    main = next((each for each in (diffuse, mask, bump, gloss) if each.pixels is not None), diffuse)
    wrap = "clamp" if main.options.get("clamp", "").lower() == "on" else "repeat"
    material = Material(
        color=color or BARE_COLOR,
        texture=assets.texture(pixels, wrap=wrap),
        opacity=min(max(opacity, 0), 1),
        specular=specular,
        shininess=shininess,
        emissive=("map_ke" not in source.statements and source.color("ke")) or "black",
        normal_map=assets.texture(normals, wrap=wrap),
        specular_map=assets.texture(gloss.pixels, wrap=wrap),
    )
    scale, offset = main.numbers("s", 1, 1), main.numbers("o", 0, 0)
    return Finish(name, material, np.column_stack([np.diag(scale), offset]))
