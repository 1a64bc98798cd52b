"""What the author of a figure writes: a size, some controls and a draw function."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar

from rasterlab.canvas import Canvas
from rasterlab.errors import RasterlabError
from rasterlab.sketch.clock import seconds
from rasterlab.sketch.controls import Button, Choice, Control, Point, Slider, Text, Toggle
from rasterlab.sketch.picker import ModelPicker
from rasterlab.sketch.player import Player
from rasterlab.sketch.protocol import Description, Readout
from rasterlab.sketch.readouts import as_readout
from rasterlab.sketch.steering import Keys, Orbit, Steering

AnyControl = TypeVar("AnyControl", bound=Control)
Function = TypeVar("Function", bound=Callable[..., object])


class Sketch:
    """A picture with controls.

    `scale` magnifies it on the page and `grid` outlines its pixels there. `antialias="still"`
    smooths edges except while the picture moves. A sketch is `animated` if it has an update
    function or its draw function uses `time`, unless told otherwise; `paused` starts it stopped.
    """

    def __init__(
        self,
        width: int = 320,
        height: int = 240,
        background: Any = "black",
        *,
        scale: float = 1,
        grid: bool = False,
        antialias: bool | Literal["still"] = False,
        animated: bool | None = None,
        paused: bool = False,
    ) -> None:
        if not isinstance(scale, int | float) or not 0 < scale <= 1000:
            raise RasterlabError(f"scale must be a number above 0 and up to 1000, not {scale!r}")
        if antialias not in (True, False, "still"):
            raise RasterlabError(f'antialias must be True, False or "still", not {antialias!r}')
        self.canvas = Canvas(width, height, background, antialias=bool(antialias))
        self.width, self.height = self.canvas.width, self.canvas.height
        self.background = background
        self.scale = scale
        self.grid = grid
        self.antialias = antialias
        self.animated = animated
        self.paused = paused
        self.fps = 0.0  # frames drawn a second, while it plays in a page
        self.controls: dict[str, Control] = {}
        self.readouts: dict[str, Readout] = {}
        self.update_function: Callable[[float], object] | None = None
        self.player = Player(self)
        self._draw_function: Callable[[Canvas, float], object] | None = None
        self._uses_time = False
        self._lasting_readouts: dict[str, Readout] = {}
        self._drawing = False

    def slider(
        self,
        label: str,
        min: float,
        max: float,
        value: float | None = None,
        step: float | None = None,
        *,
        unit: str = "",
        wrap: bool = False,
        key: str | None = None,
    ) -> Slider:
        """A number. With `wrap` it goes round, like an angle, where it would stop at an end."""
        return self._add(Slider(label, key, (min, max), value, step, unit, wrap))

    def angle(self, label: str, value: float = 0, *, key: str | None = None) -> Slider:
        """A slider that goes round, from -180 to 180 degrees."""
        return self.slider(label, -180, 180, value, 0.5, unit="°", wrap=True, key=key)

    def toggle(self, label: str, value: bool = False, *, key: str | None = None) -> Toggle:
        return self._add(Toggle(label, key, value))

    def choice(
        self, label: str, options: Iterable[Any], value: Any = None, *, key: str | None = None
    ) -> Choice:
        return self._add(Choice(label, key, options, value))

    def button(
        self, label: str, action: Callable[[], object] | None = None, *, key: str | None = None
    ) -> Button:
        return self._add(Button(label, key, action))

    def point(
        self,
        label: str,
        x: float,
        y: float,
        step: float = 1,
        *,
        area: tuple[float, float, float, float] | None = None,
        zoom: float = 1,
        origin: tuple[float, float] = (0, 0),
        key: str | None = None,
    ) -> Point:
        """A handle to drag, within the canvas or an `area` (left, top, right, bottom).

        Over a magnified grid, give its `zoom` and `origin`: the numbers are then in its cells.
        """
        size = self.width, self.height
        return self._add(Point(label, key, (x, y), step, area, origin, zoom, size))

    def text(self, label: str, value: str = "", *, key: str | None = None) -> Text:
        return self._add(Text(label, key, value))

    def model(
        self, label: str, options: Any, value: str | None = None, *, key: str | None = None
    ) -> ModelPicker:
        """A path, mesh, model or function that makes one; or a list or mapping of them."""
        return self._add(ModelPicker(label, key, options, value))

    def keys(self, label: str, *keys: str, key: str | None = None) -> Keys:
        """Keys to hold while the figure has focus. The label tells the reader about them."""
        return self._add(Keys(label, key, keys))

    def orbit(
        self,
        label: str = "Orbit",
        yaw: float | Slider = 0,
        pitch: float | Slider = 0,
        *,
        key: str | None = None,
    ) -> Orbit:
        """Turn by dragging or with the arrow keys. Give it sliders, and it moves them."""
        return self._add(Orbit(label, key, yaw, pitch, self.width))

    def readout(self, label: str, value: Any, unit: str = "", *, digits: int = 2) -> None:
        """Show a value beside the picture: for this frame when called by draw, else for good."""
        if not isinstance(digits, int) or not 0 <= digits <= 17:
            raise RasterlabError(f"digits must be a whole number from 0 to 17, not {digits!r}")
        readouts = self.readouts if self._drawing else self._lasting_readouts
        readouts[str(label)] = as_readout(str(label), value, unit, digits)

    def draw(self, function: Function) -> Function:
        """Decorate `draw(canvas, time)`. The canvas arrives cleared; time is in seconds."""
        _check_parameters(function, "draw", "canvas", "time")
        self._draw_function = function
        self._uses_time = _reads_second_parameter(function)
        return function

    def update(self, function: Function) -> Function:
        """Decorate `update(dt)`, which runs sixty times a second at any frame rate."""
        _check_parameters(function, "update", "dt")
        self.update_function = function
        self.player.clock = None
        return function

    def frame(self, time: float = 0, values: Mapping[str, Any] | None = None) -> Canvas:
        """The picture at `time`, on a canvas of its own. Earlier calls make no difference."""
        time = seconds(time)
        self.player.seek(time, {} if values is None else values, (), keep=False)
        canvas = Canvas(self.width, self.height, self.background, antialias=bool(self.antialias))
        self.paint(canvas, time)
        return canvas

    def paint(self, canvas: Canvas, time: float) -> None:
        """Run the draw function with the controls as they stand."""
        if self._draw_function is None:
            raise RasterlabError("the sketch draws nothing: put @sketch.draw above a function")
        self.readouts = self._lasting_readouts.copy()
        self._drawing = True
        try:
            self._draw_function(canvas, time)
        finally:
            self._drawing = False
            self.player.end_frame()

    @property
    def moves(self) -> bool:
        """Whether the picture needs a running clock."""
        if self.animated is None:
            return self._uses_time or self.update_function is not None
        return bool(self.animated)

    def describe(self) -> Description:
        return {
            "width": self.width,
            "height": self.height,
            "scale": self.scale,
            "grid": bool(self.grid),
            "animated": self.moves,
            "paused": bool(self.paused),
            "controls": [control.describe() for control in self.controls.values()],
        }

    def _repr_png_(self) -> bytes:
        return self.frame()._repr_png_()

    def _add(self, control: AnyControl) -> AnyControl:
        if self._drawing:
            raise RasterlabError(f'declare "{control.label}" once, outside the draw function')
        if control.key in self.controls:
            raise RasterlabError(f'two controls are named "{control.key}": give one a key=')
        self.controls[control.key] = control
        if isinstance(control, Steering):
            self.player.steering.append(control)
        return control


def _check_parameters(function: Callable[..., object], role: str, *names: str) -> None:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        wanted = f"def {role}({', '.join(names)}):"
        raise RasterlabError(f"@sketch.{role} goes above a function like `{wanted}`") from None


def _reads_second_parameter(function: Callable[..., object]) -> bool:
    """Look for `time` in the compiled code, so that a still picture never asks for frames."""
    if not inspect.isfunction(function) or function.__code__.co_argcount < 2:
        return True
    time = function.__code__.co_varnames[1]
    for instruction in dis.get_instructions(function):
        if instruction.opcode in dis.haslocal or instruction.opcode in dis.hasfree:
            names = instruction.argval  # one instruction may load two variables
            if time in (names if isinstance(names, tuple) else [names]):
                return True
    return False
