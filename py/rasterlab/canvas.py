"""A grid of pixels, and the ways to draw on it."""

import os
from math import ceil, floor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import arguments, images, packed, paint
from .arrays import Bytes, Floats, Packed
from .camera import Camera
from .color import Color, Rgba, image_bytes, parse_color
from .errors import RasterlabError
from .history import MOST_PASTES, Drawn, Pasted, passed_on
from .lights import Light
from .paint import SCALARS, Shapes, known_colors, one_color
from .pipeline import flat, single
from .pipeline.antialias import magnified
from .pipeline.blend import over
from .pipeline.clip import GUARD_BAND
from .pipeline.framebuffer import Framebuffer
from .pipeline.regions import Tile
from .pipeline.render import render
from .scene import Scene

if TYPE_CHECKING:
    from .inspection import Explanation, Stage

MAX_SIDE = 8192
MAX_SAMPLES = 8192 * 8192
_SHORT_LINE = 10_000


class Canvas:
    """Pixel (0, 0) is at the top left. Drawing is immediate, and what is off the canvas is ignored.

    With `antialias`, `render` takes 2 x 2 samples for each pixel; `antialias=4` takes 4 x 4.
    """

    def __init__(
        self, width: int, height: int, background: Color = "black", antialias: bool | int = False
    ) -> None:
        self._width = arguments.whole("width", width, 1, MAX_SIDE)
        self._height = arguments.whole("height", height, 1, MAX_SIDE)
        self.background, self.antialias = background, antialias
        self.keep_shapes = False
        """Whether to remember 2D triangles, for `explain`."""
        self._target = Framebuffer(self._width, self._height, one_color(background))
        self._history: list[Drawn] = []
        self._pixels: Bytes | None = None

    def __repr__(self) -> str:
        return f"<Canvas of {self.width} x {self.height} pixels>"

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    @property
    def background(self) -> Rgba:
        return self._background

    @background.setter
    def background(self, color: Color) -> None:
        self._background = parse_color(color)

    @property
    def antialias(self) -> bool | int:
        return self._antialias

    @antialias.setter
    def antialias(self, value: bool | int) -> None:
        if not isinstance(value, int) or value not in (False, True, 2, 4):
            arguments.refuse("antialias", "False, True, 2 or 4", value)
        samples = 2 if value is True else value or 1
        if self._width * self._height * samples**2 > MAX_SAMPLES:
            raise RasterlabError(
                f"a canvas may have {MAX_SAMPLES:,} samples: use less anti-aliasing"
            )
        self._antialias, self._samples = value, samples

    @property
    def pixels(self) -> Bytes:
        """(H, W, 4) uint8 RGBA, to read or write."""
        if self._pixels is None:
            self._pixels = self._target.colors[:, :, None].view(np.uint8)
            self._target.painted = self._target.area
        return self._pixels

    @pixels.setter
    def pixels(self, values: Any) -> None:
        if (image := image_bytes("pixels", values)).shape != self.pixels.shape:
            arguments.refuse("pixels", f"of shape {self.pixels.shape}", image)
        self.pixels[:] = image

    @property
    def packed(self) -> Packed:
        """(H, W) uint32 view of the pixels, for reading only."""
        return self._target.colors

    @property
    def painted(self) -> Tile | None:
        """(left, top, right, bottom) around all that was drawn since `clear`, or None."""
        cleared_to_background = self._target.background == packed.pack_one(self._background)
        return self._target.painted if cleared_to_background else self._target.area

    @property
    def depth(self) -> Floats:
        """(H, W) distance along the view axis, inf where nothing opaque was drawn."""
        self._target.depths.shared = True
        return self._target.depths.array

    def clear(self, color: Color | None = None) -> None:
        """Fill with the background, or with `color`, and forget all depths."""
        self._target.clear(one_color(self._background if color is None else color))
        self._history.clear()
        if self._pixels is not None:  # Whoever holds the array may write anywhere.
            self._target.painted = self._target.area

    # 2D. Each takes numbers, or (N,) arrays with one colour or (N, 3 or 4). Later ones are on top.

    def pset(self, x: Any, y: Any, color: Any) -> None:
        """Set the pixel that contains (x, y)."""
        if type(x) is not int or type(y) is not int:
            if type(x) not in SCALARS or type(y) not in SCALARS:
                flat.draw(self._target, *paint.shapes(color, x=x, y=y))
                return
            try:
                x, y = floor(x), floor(y)
            except (ValueError, OverflowError):
                arguments.number("x", x)
                arguments.number("y", y)
        try:
            value = known_colors.get(color) or one_color(color)
        except TypeError:  # A list or an array cannot be looked up.
            value = one_color(color)
        if x >= 0 and y >= 0 and x < self._width and y < self._height:
            target, index = self._target, y * self._width + x
            target.painted = target.area
            if value < 0xFF00_0000:
                value = single.blended(value, target.cells[index])
            target.cells[index] = value

    def line(self, x1: Any, y1: Any, x2: Any, y2: Any, color: Any) -> None:
        """Bresenham's line between the pixels that contain the two points, with both included."""
        ends = x1, y1, x2, y2
        short = _small_numbers(ends) and abs(x2 - x1) + abs(y2 - y1) < _SHORT_LINE
        if short and (value := one_color(color)) >= packed.OPAQUE:
            single.line(self._target, ends, value)
        else:
            flat.draw(self._target, *paint.shapes(color, x1=x1, y1=y1, x2=x2, y2=y2))

    def fill_triangle(
        self, x1: Any, y1: Any, x2: Any, y2: Any, x3: Any, y3: Any, color: Any
    ) -> None:
        """Fill the pixels whose centres are inside, by the top-left rule, for either winding."""
        corners = x1, y1, x2, y2, x3, y3
        if _small_numbers(corners) and not self.keep_shapes:
            single.triangle(self._target, corners, one_color(color))
            return
        shapes = paint.shapes(color, x1=x1, y1=y1, x2=x2, y2=y2, x3=x3, y3=y3)
        flat.draw(self._target, *shapes)
        if self.keep_shapes:
            self._history.append(shapes)

    def fill_rect(self, x: float, y: float, width: float, height: float, color: Color) -> None:
        """Fill the pixels whose centres are in the rectangle with top left corner (x, y)."""
        x, y = arguments.number("x", x), arguments.number("y", y)
        across = sorted((x, x + arguments.number("width", width)))
        down = sorted((y, y + arguments.number("height", height)))
        (left, right), (top, bottom) = ([ceil(t - 0.5) for t in ts] for ts in (across, down))
        value = one_color(color)
        if box := Tile(left, top, right, bottom).within(self._target.area):
            self._cover(
                box, np.full((box.bottom - box.top, box.right - box.left), value, np.uint32)
            )

    def paste(self, picture: Any, x: int = 0, y: int = 0, scale: int = 1) -> None:
        """Lay a canvas or an image array on top, from (x, y), `scale` times as large."""
        x, y = arguments.whole("x", x), arguments.whole("y", y)
        scale = arguments.whole("scale", scale, 1, MAX_SIDE)
        if isinstance(picture, Canvas):
            colors, history = picture.packed, passed_on(picture._history)
        else:
            colors, history = image_bytes("the picture", picture).view(np.uint32)[:, :, 0], ()
        if box := Tile(x, y, x + colors.shape[1] * scale, y + len(colors) * scale).within(
            self._target.area
        ):
            (top, skip_y), (left, skip_x) = divmod(box.top - y, scale), divmod(box.left - x, scale)
            bottom, right = -((y - box.bottom) // scale), -((x - box.right) // scale)
            shown = magnified(colors[top:bottom, left:right], scale)[skip_y:, skip_x:]
            self._cover(box, shown[: box.bottom - box.top, : box.right - box.left])
            if history and picture is not self:
                self._history.append(Pasted(history, x, y, scale, picture.width, picture.height))
                del self._history[:-MOST_PASTES]

    def _cover(self, box: Tile, colors: Packed) -> None:
        self._target.touch(box)
        area = self._target.colors[box.top : box.bottom, box.left : box.right]
        area[:] = over(colors.ravel(), area.ravel()).reshape(area.shape)

    # 3D

    def render(self, scene: Scene, camera: Camera | None = None) -> None:
        """Draw a scene. Without a camera, one is placed to see all of it."""
        arguments.instance("scene", scene, Scene)
        if camera is None:
            camera = Camera.framing(scene.bounds, self._width / self._height)
        arguments.instance("camera", camera, Camera)
        self._history = [each for each in self._history if isinstance(each, Shapes)]
        self._history.append(render(scene, camera, self._target, self._samples))

    def explain(self, x: float, y: float) -> "Explanation":
        """Why this pixel has its colour: everything that covered it in the last render."""
        from .inspection import explain

        return explain(self._history, self._target.colors, x, y)

    def view(self, name: str) -> "View":
        """The last render's "depth", "normals", "uv", "triangle" numbers or "overdraw"."""
        from .inspection import view

        return View(*view(self._history, self._width, self._height, name))

    def stats(self) -> "list[Stage]":
        """Run the last render again, and give each stage's count and time."""
        from .inspection import stats

        return stats(self._history)

    # Out

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a PNG file."""
        if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != ".png":
            arguments.refuse("the path", 'a file name that ends in ".png"', path)
        data = self._repr_png_()
        try:
            Path(path).write_bytes(data)
        except (OSError, ValueError) as error:
            raise RasterlabError(
                f"cannot write {path}: {getattr(error, 'strerror', error)}"
            ) from None

    def _repr_png_(self) -> bytes:
        return images.encode_png(self._target.colors[:, :, None].view(np.uint8))


class View(Canvas):
    """A picture of something other than colour. `range` has the ends of its scale, if any."""

    def __init__(self, colors: Packed, ends: tuple[float, float] | None) -> None:
        super().__init__(colors.shape[1], len(colors))
        self.pixels, self.range = colors[:, :, None].view(np.uint8), ends


def shadow_map(scene: Scene, light: Light, size: int = 256) -> View:
    """The depths that a light sees, as a square picture in which nearer is brighter."""
    from .inspection import light_view

    return View(*light_view(scene, light, size))


def _small_numbers(values: tuple[Any, ...]) -> bool:
    return all(type(value) in SCALARS and -GUARD_BAND <= value <= GUARD_BAND for value in values)
