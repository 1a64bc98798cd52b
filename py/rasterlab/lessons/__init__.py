"""The course. Each lesson is a short sketch, which hosts read as text and run as a Figure."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rasterlab import files
from rasterlab.errors import RasterlabError
from rasterlab.texture import Texture

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from rasterlab.model import Model

NAMES = (
    "point", "line", "scanline", "edges", "spin", "projection", "cube", "order", "flat", "depth",
    "shading", "obj", "texture", "fade", "corridor", "shader", "shadows", "normals", "aliasing",
)  # fmt: skip
FOLDER = Path(__file__).parent
_STEPS_AND_EXERCISES = (
    f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("[a-z]*/[a-z]*.py")
)
ALL_NAMES = (*NAMES, "opening", *sorted(_STEPS_AND_EXERCISES))


def source(name: str) -> str:
    """The code of a lesson, of "opening", or of "steps/NAME" or "exercises/NAME".

    What a lesson imports from `classic` is written out in full, for the reader to change.
    """
    text = _text(name)
    if name in NAMES and "rasterlab.classic" in text:
        from rasterlab.lessons.inlining import inline_classics

        return inline_classics(text)
    return text


def title(name: str) -> str:
    """The first line of the lesson's docstring."""
    return _text(name).partition("\n")[0].strip('"').removesuffix(".")


@cache
def sample() -> Model:
    """The lighthouse that comes with Rasterlab, wherever the sketch itself lives."""
    from rasterlab.formats import load

    installed = FOLDER.parent / "static" / "models"
    checkout = FOLDER.parent.parent.parent / "static" / "models"
    with files.inside(files.DiskFolder(installed if installed.is_dir() else checkout)):
        model = load("lighthouse.obj")
    for part in model.parts:
        # What a file cannot say: no back face ever shows, and a texel is about a pixel.
        material = part.material
        material.cull = "back"
        for name in "texture", "normal_map":
            if texture := getattr(material, name):
                setattr(material, name, Texture(texture.texels, mipmaps=False))
    return model


def bricks() -> NDArray[np.uint8]:
    """A (64, 64, 3) image of brickwork, which tiles."""
    y, x = np.mgrid[:64, :64]
    course = y // 8
    x = (x + 8 * (course % 2)) % 64
    tint = 0.72 + 0.07 * ((course * course * 3 + x // 16 * (course + 2)) % 5) + 0.1 * (y % 8 == 1)
    image: NDArray[np.uint8] = (tint[..., None] * (222, 104, 68)).astype(np.uint8)
    image[(y % 8 == 0) | (x % 16 == 0)] = 92, 66, 58
    return image


def _text(name: str) -> str:
    if name not in ALL_NAMES:
        raise RasterlabError(f"there is no lesson {name!r}; choose from {', '.join(NAMES)}")
    return (FOLDER / f"{name}.py").read_text(encoding="utf-8")
