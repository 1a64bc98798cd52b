"""Controls as plain data. A sketch reads `.value`; a host sees `.data`, which is JSON."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, cast

from rasterlab.errors import RasterlabError
from rasterlab.sketch.protocol import ControlDescription

TRUTH = {"true": True, "on": True, "yes": True, "1": True}
TRUTH |= {"false": False, "off": False, "no": False, "0": False}


class Control(ABC):
    """Something that the reader can change."""

    kind: ClassVar[str]
    data: Any

    def __init__(self, label: str, key: str | None) -> None:
        for text in (label, label if key is None else key):
            if not isinstance(text, str) or not text.strip():
                raise RasterlabError(f"a {self.kind}'s label and key must be text, not {text!r}")
        self.label = label
        self.key = key or label

    @property
    def value(self) -> Any:
        return self.data

    @value.setter
    def value(self, value: Any) -> None:
        self.data = self.parse(value)

    @abstractmethod
    def parse(self, value: Any) -> Any:
        """Turn a value, or its text, into data; refuse one that does not fit."""

    def details(self) -> dict[str, Any]:
        """What a host needs to know to show this kind of control."""
        return {}

    def describe(self) -> ControlDescription:
        common = {"kind": self.kind, "key": self.key, "label": self.label, "value": self.data}
        return cast(ControlDescription, common | self.details())

    def refusal(self, wanted: str, value: Any) -> RasterlabError:
        return RasterlabError(f'{self.kind} "{self.label}" needs {wanted}, not {value!r:.80}')

    def number(self, value: Any, wanted: str = "a number") -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number):
            raise self.refusal(wanted, value)
        return number

    def positive(self, value: Any, name: str = "step") -> float:
        if self.number(value, f"a {name} above 0") <= 0:
            raise self.refusal(f"a {name} above 0", value)
        return float(value)

    def pair(self, value: Any) -> list[float]:
        items = value.strip("[]() ").split(",") if isinstance(value, str) else value
        if not isinstance(items, Iterable) or len(items := list(items)) != 2:
            raise self.refusal("two numbers", value)
        return [self.number(item) for item in items]

    def __bool__(self) -> bool:
        # Otherwise `if toggle:` would always be true, with no sign of why.
        raise RasterlabError(f'{self.kind} "{self.label}" is a control: read its .value')

    def __repr__(self) -> str:
        return f"<{self.kind} {self.label!r}: its .value is {self.data!r:.40}>"


def whole_if_possible(number: float, step: float) -> float:
    """Controls that move in whole steps give ints, so that they can count and index."""
    return int(number) if step % 1 == 0 and number % 1 == 0 else number


class Slider(Control):
    kind = "slider"

    def __init__(
        self,
        label: str,
        key: str | None,
        limits: tuple[float, float],
        value: float | None,
        step: float | None,
        unit: str,
        wrap: bool,
    ) -> None:
        super().__init__(label, key)
        self.min, self.max = self.pair(limits)
        if self.min >= self.max:
            raise self.refusal("a minimum below its maximum", limits)
        value = limits[0] if value is None else value
        if step is None:
            span = self.max - self.min
            counts = span > 2 and all(isinstance(number, int) for number in (*limits, value))
            step = 1 if counts else 10.0 ** math.floor(math.log10(span) - 2)
        self.step = self.positive(step)
        self.unit = str(unit)
        self.wrap = wrap
        self.data = self.parse(value)

    @property
    def value(self) -> Any:
        return self.data

    @value.setter
    def value(self, value: float) -> None:
        """Code may push a slider against its ends."""
        number = round(self.number(value), 10)  # so that ten steps of 1.4 make 14
        self.data = self.parse(number if self.wrap else min(max(number, self.min), self.max))

    def parse(self, value: Any) -> float:
        number = self.number(value)
        if not self.min <= number <= self.max:
            if not self.wrap:
                raise self.refusal(f"a number from {self.min:g} to {self.max:g}", value)
            number = self.min + (number - self.min) % (self.max - self.min)
        return whole_if_possible(number, self.step)

    def details(self) -> dict[str, Any]:
        return {"min": self.min, "max": self.max, "step": self.step, "unit": self.unit}


class Toggle(Control):
    kind = "toggle"

    def __init__(self, label: str, key: str | None, value: bool) -> None:
        super().__init__(label, key)
        self.value = value

    def parse(self, value: Any) -> bool:
        truth = TRUTH.get(str(value).strip().lower())
        if truth is None:
            raise self.refusal("true or false", value)
        return truth


class Choice(Control):
    """One of several options. Given a mapping, the reader sees its keys and the code its values."""

    kind = "choice"

    def __init__(self, label: str, key: str | None, options: Iterable[Any], value: Any) -> None:
        super().__init__(label, key)
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise self.refusal("a list of options", options)
        pairs = options.items() if isinstance(options, Mapping) else ((o, o) for o in options)
        self.options = {str(name): option for name, option in pairs}
        if not self.options:
            raise self.refusal("at least one option", options)
        self.data = self.parse(next(iter(self.options)) if value is None else value)

    @property
    def value(self) -> Any:
        return self.options[self.data]

    @value.setter
    def value(self, value: Any) -> None:
        self.data = self.parse(value)

    def parse(self, value: Any) -> str:
        if str(value) in self.options:
            return str(value)
        for name in self.options:
            if name.lower() == str(value).lower():
                return name
        raise self.refusal("one of " + ", ".join(map(repr, self.options)), value)

    def details(self) -> dict[str, Any]:
        return {"options": list(self.options)}


class Button(Control):
    """`.value` counts the presses, and `.pressed` is true in the frame that follows one."""

    kind = "button"

    def __init__(self, label: str, key: str | None, action: Callable[[], object] | None) -> None:
        super().__init__(label, key)
        self.data = 0
        self.pressed = False
        self.action: Callable[[], object] | None = None
        if action is not None:
            self(action)

    def __call__(self, action: Callable[[], object]) -> Callable[[], object]:
        """As a decorator: call this function at each press."""
        if not callable(action):
            raise self.refusal("a function to call", action)
        self.action = action
        return action

    def parse(self, value: Any) -> int:
        """True is one more press."""
        if (word := str(value).lower()) in ("true", "false"):
            return int(self.data) + TRUTH[word]
        count = self.number(value, "true, or a count of presses")
        if count < 0 or count % 1:
            raise self.refusal("true, or a count of presses", value)
        return int(count)


class Point(Control):
    """A handle to drag over the canvas. It sits at `origin + zoom * value`, in pixels."""

    kind = "point"

    def __init__(
        self,
        label: str,
        key: str | None,
        position: tuple[float, float],
        step: float,
        area: tuple[float, float, float, float] | None,
        origin: tuple[float, float],
        zoom: float,
        canvas_size: tuple[int, int],
    ) -> None:
        super().__init__(label, key)
        self.origin, self.zoom = self.pair(origin), self.positive(zoom, "zoom")
        if area is None:
            (x, y), (width, height) = self.origin, canvas_size
            area = 0, 0, (width - x) / self.zoom, (height - y) / self.zoom
        if not isinstance(area, tuple | list) or len(area) != 4:
            raise self.refusal("an area (left, top, right, bottom)", area)
        self.min, self.max = self.pair(area[:2]), self.pair(area[2:])
        self.step = self.positive(step)
        self.value = position

    @property
    def value(self) -> Any:
        return tuple(self.data)

    @value.setter
    def value(self, value: Any) -> None:
        self.data = self.parse(value)

    @property
    def x(self) -> Any:
        return self.data[0]

    @property
    def y(self) -> Any:
        return self.data[1]

    def parse(self, value: Any) -> list[float]:
        """Like a drag, a position outside the area stops at its border."""
        return [
            whole_if_possible(min(max(number, low), high), self.step)
            for number, low, high in zip(self.pair(value), self.min, self.max, strict=True)
        ]

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("min", "max", "step", "zoom", "origin")}


class Text(Control):
    kind = "text"

    def __init__(self, label: str, key: str | None, value: str) -> None:
        super().__init__(label, key)
        self.value = value

    def parse(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self.refusal("text", value)
        return value
