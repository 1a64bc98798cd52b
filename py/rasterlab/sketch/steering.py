"""Controls with no widget of their own: held keys, and turning a scene by dragging it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rasterlab.errors import RasterlabError
from rasterlab.sketch.controls import Control, Slider
from rasterlab.transforms import rotate_x, rotate_y

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ARROW_STEP = 2.5  # degrees


def key_name(key: Any) -> str:
    """Keys go by the browser's names ("ArrowLeft", " "); letters ignore Shift and Caps Lock."""
    if not isinstance(key, str) or not key:
        raise RasterlabError(f'a key is named like "z" or "ArrowLeft", not {key!r}')
    return key.lower() if len(key) == 1 else key


class Steering(Control):
    """A control that listens to keys, some of which push sliders."""

    def __init__(self, label: str, key: str | None, keys: Iterable[str]) -> None:
        super().__init__(label, key)
        self.keys = [key_name(name) for name in keys]
        self.held: list[str] = []
        self.tapped: set[str] = set()  # so that a tap between two updates is not missed
        self.pushes: dict[str, tuple[Slider, float]] = {}

    def moves(self, slider: Slider, less: str, more: str, step: float | None = None) -> None:
        """Let two keys move a slider: one step a tap, and sixty a second while held."""
        if not isinstance(slider, Slider):
            raise self.refusal("a slider to move", slider)
        step = slider.step if step is None else self.positive(step)
        for name, amount in ((key_name(less), -step), (key_name(more), step)):
            self.pushes[name] = slider, amount
            if name not in self.keys:
                self.keys = [*self.keys, name]

    def push(self, keys: Iterable[str], steps: int) -> None:
        for name in keys:
            if name in self.pushes:
                slider, amount = self.pushes[name]
                slider.value += amount * steps

    def key_down(self, name: str) -> None:
        if name in self.keys and name not in self.held:
            self.held = [*self.held, name]
            self.tapped.add(name)
            self.push([name], 1)

    def key_up(self, name: str) -> None:
        self.held = [other for other in self.held if other != name]

    def details(self) -> dict[str, Any]:
        return {"keys": self.keys}


class Keys(Steering):
    """`keys["z"]` is true while Z is held, and `.value` lists the held keys."""

    kind = "keys"

    @property
    def data(self) -> list[str]:
        return self.held

    @data.setter
    def data(self, held: list[str]) -> None:
        self.held = held

    def parse(self, value: Any) -> list[str]:
        names = filter(None, value.split(",")) if isinstance(value, str) else value
        if isinstance(names, Iterable):
            held = list(dict.fromkeys(map(key_name, names)))
            if set(held) <= set(self.keys):
                return held
        raise self.refusal(f"some of the keys {self.keys}", value)

    def __getitem__(self, key: str) -> bool:
        name = key_name(key)
        if name not in self.keys:
            raise self.refusal(f"one of the keys {self.keys}", key)
        return name in self.held or name in self.tapped

    __contains__ = __getitem__


class Orbit(Steering):
    """Two angles in degrees: `.yaw` about the vertical, then `.pitch` towards the eye."""

    kind = "orbit"

    def __init__(
        self, label: str, key: str | None, yaw: float | Slider, pitch: float | Slider, width: int
    ) -> None:
        super().__init__(label, key, [])
        self._yaw, self._pitch = self._angle(yaw), self._angle(pitch)
        self._degrees_a_pixel = 270 / width
        self.moves(self._yaw, "ArrowLeft", "ArrowRight", ARROW_STEP)
        self.moves(self._pitch, "ArrowUp", "ArrowDown", ARROW_STEP)

    def _angle(self, angle: float | Slider) -> Slider:
        if isinstance(angle, Slider):
            return angle
        return Slider(self.label, None, (-180, 180), self.number(angle), 1, "°", wrap=True)

    @property
    def yaw(self) -> float:
        return float(self._yaw.data)

    @property
    def pitch(self) -> float:
        return float(self._pitch.data)

    @property
    def matrix(self) -> NDArray[np.float64]:
        """The turn, to use as an object's transform."""
        return rotate_x(self.pitch) @ rotate_y(self.yaw)

    @property
    def data(self) -> list[float]:
        return [self._yaw.data, self._pitch.data]

    @data.setter
    def data(self, angles: list[float]) -> None:
        self._yaw.data, self._pitch.data = angles

    def parse(self, value: Any) -> list[float]:
        yaw, pitch = self.pair(value)
        return [self._yaw.parse(yaw), self._pitch.parse(pitch)]

    def drag(self, dx: float, dy: float) -> None:
        self._yaw.value += dx * self._degrees_a_pixel
        self._pitch.value += dy * self._degrees_a_pixel
