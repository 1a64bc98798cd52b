"""Bring a sketch to a moment: set its controls, pass on events and run its updates."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from time import perf_counter
from typing import TYPE_CHECKING, Any

from rasterlab.errors import RasterlabError
from rasterlab.sketch.clock import RATE, Clock, steps_by
from rasterlab.sketch.controls import Button, Control
from rasterlab.sketch.picker import ModelPicker
from rasterlab.sketch.protocol import Event
from rasterlab.sketch.steering import Orbit, Steering, key_name

if TYPE_CHECKING:
    from rasterlab.sketch.sketch import Sketch

HOLD_DELAY = 0.2  # seconds before a key counts as held, so that a tap is exactly one step
LONGEST_CATCH_UP = 2 * RATE  # steps; a live figure that falls further behind skips the rest


class Player:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.clock: Clock | None = None
        self.steering: list[Steering] = []
        self._presses: list[Button] = []
        self._pressed: list[Button] = []
        self._held_since = 0.0
        # The values around the last exact frame: to go back to, to start from, and as it ended.
        self._lasting: dict[str, Any] = {}
        self._inputs: dict[str, Any] | None = None
        self._outputs: dict[str, Any] = {}

    def values(self) -> dict[str, Any]:
        return {key: control.data for key, control in self.sketch.controls.items()}

    @property
    def busy(self) -> bool:
        return any(name in control.pushes for control in self.steering for name in control.held)

    def play(self, time: float, values: Mapping[str, Any], events: Iterable[Event]) -> None:
        """Carry on from the last frame, as a reader sees it."""
        self._inputs, self._outputs = None, {}
        self._take(self._parse(values), events)
        self._run_actions()
        if self.busy:
            steps = steps_by(perf_counter() - self._held_since)
            self._held_since += steps / RATE
            self._push(min(steps, LONGEST_CATCH_UP))
        if self.sketch.update_function:
            clock, steps = self._clock(), steps_by(time)
            if steps < clock.steps:
                clock.rewind()
            clock.steps = max(clock.steps, steps - LONGEST_CATCH_UP)
            clock.run_to(steps, self._forget_taps)

    def seek(
        self, time: float, values: Mapping[str, Any], events: Iterable[Event], *, keep: bool
    ) -> None:
        """Go to `time` as if these values had held from the start; `keep` them afterwards."""
        parsed = self._parse(values)
        controls = self.sketch.controls
        untouched = [key for key, data in self._outputs.items() if controls[key].data == data]
        for key in untouched:
            controls[key].data = self._lasting[key]
        before = self.values()
        self._take(parsed, events)

        steps = steps_by(time)
        clock = self._clock() if self.sketch.update_function else None
        inputs, self._inputs = self._inputs, None  # a failed update leaves nothing to resume
        resume = clock and clock.steps < steps and self.values() == inputs and not self._presses
        if clock and not resume:
            clock.rewind()
        self._run_actions()
        inputs = self.values()
        self._lasting = inputs if keep else before
        if resume:
            for key, data in self._outputs.items():
                controls[key].data = data
        try:
            if clock:
                clock.run_to(steps, self._step_keys)
            else:
                self._push(steps)
        finally:
            self._outputs = self.values()
        self._inputs = inputs

    def end_frame(self) -> None:
        while self._pressed:
            self._pressed.pop().pressed = False
        if not self.sketch.update_function:
            self._forget_taps()

    def _clock(self) -> Clock:
        # Made at the first frame, when the sketch has finished setting up its state.
        if self.clock is None:
            assert self.sketch.update_function
            self.clock = Clock(self.sketch.update_function, self.sketch)
        return self.clock

    def _control(self, key: str) -> Control:
        controls = self.sketch.controls
        if key not in controls:
            known = ", ".join(f'"{name}"' for name in controls) or "none"
            raise RasterlabError(f'the sketch has no control "{key}"; it has {known}')
        return controls[key]

    def _parse(self, values: Mapping[str, Any]) -> list[tuple[Control, Any]]:
        """Check every value before any is set."""
        if not isinstance(values, Mapping):
            raise RasterlabError(f"values must map control keys to values, not {values!r:.80}")
        controls = map(self._control, values)
        parsed = [(control, control.parse(values[control.key])) for control in controls]
        # An orbit may drive sliders: it goes first, so that a slider named with it wins.
        return sorted(parsed, key=lambda pair: not isinstance(pair[0], Orbit))

    def _take(self, parsed: list[tuple[Control, Any]], events: Iterable[Event]) -> None:
        for control, data in parsed:
            if isinstance(control, Button) and data > control.data:
                self._presses.append(control)
            control.data = data
        for event in events:
            self._handle(event)

    def _handle(self, event: Event) -> None:
        if event["type"] == "drag":
            for control in self.steering:
                if isinstance(control, Orbit):
                    control.drag(event["dx"], event["dy"])
        elif event["type"] == "keydown":
            if not self.busy:
                self._held_since = perf_counter() + HOLD_DELAY
            for control in self.steering:
                control.key_down(key_name(event["key"]))
        elif event["type"] == "keyup":
            for control in self.steering:
                control.key_up(key_name(event["key"]))
        else:
            # An event can outlive its control, when the code is edited; then it is dropped.
            target = self.sketch.controls.get(event["key"])
            if event["type"] == "files" and isinstance(target, ModelPicker):
                target.open(event["files"])
            elif event["type"] == "press" and isinstance(target, Button):
                target.data += 1
                self._presses.append(target)

    def _run_actions(self) -> None:
        presses, self._presses = self._presses, []
        for button in presses:
            button.pressed = True
            self._pressed.append(button)
            if button.action:
                button.action()

    def _push(self, steps: int) -> None:
        for control in self.steering:
            control.push(control.held, steps)

    def _forget_taps(self) -> None:
        for control in self.steering:
            control.tapped.clear()

    def _step_keys(self) -> None:
        self._push(1)
        self._forget_taps()
