"""Run the source text of a sketch. Every host draws through this class; see protocol.py."""

from __future__ import annotations

import linecache
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter
from types import ModuleType
from typing import Any

from rasterlab import files
from rasterlab.canvas import Canvas
from rasterlab.errors import RasterlabError
from rasterlab.sketch.clock import seconds
from rasterlab.sketch.failure import SketchError
from rasterlab.sketch.output import Output
from rasterlab.sketch.picker import ModelPicker
from rasterlab.sketch.protocol import Description, Event, Frame
from rasterlab.sketch.sketch import Sketch
from rasterlab.sketch.steering import Keys

MODULE_NAME = "__sketch__"
sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)  # dataclasses look their module up by name


class Figure:
    """A sketch in a namespace of its own. Its relative paths resolve against `folder`."""

    def __init__(
        self, source: str, filename: str = "figure.py", folder: files.Folder | None = None
    ) -> None:
        self.source = source
        self.filename = filename
        self.folder = folder
        self.namespace: dict[str, Any] = {"__name__": MODULE_NAME, "__file__": filename}
        self._output = Output()
        self._warnings: list[str] = []
        self._lines = len(source), None, source.splitlines(keepends=True), filename
        with self.running():
            exec(compile(source, filename, "exec", dont_inherit=True), self.namespace)
            self.sketch = _find_sketch(self.namespace)
        self.canvas = self.sketch.canvas
        self.time = 0.0
        self._frame_started = 0.0
        self._described = self._shape()
        self._known = self.sketch.player.values()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Around any call into the reader's code: its folder, its output and its errors."""
        # Lets `inspect` find the text; set each time, as figures may share a file name.
        linecache.cache[self.filename] = self._lines
        try:
            with self._output, files.inside(self.folder), files.collecting_warnings(self._warnings):
                yield
        except (Exception, SystemExit) as error:
            raise SketchError(error, self.filename, self.source, self._output.take()) from error

    def describe(self) -> Description:
        self._described = self._shape()
        self._known = self.sketch.player.values()
        return self.sketch.describe()

    def restore(self, values: Mapping[str, Any]) -> None:
        """Take values saved earlier, perhaps from other code: skip any that do not fit."""
        with self.running():
            # In reverse, so that sliders win over an orbit that was declared to drive them.
            for key, control in reversed(self.sketch.controls.items()):
                if key in values and not isinstance(control, Keys):
                    with suppress(RasterlabError):
                        control.data = control.parse(values[key])

    def frame(
        self,
        time: float = 0,
        values: Mapping[str, Any] | None = None,
        events: Sequence[Event] = (),
        *,
        live: bool = False,
    ) -> Frame:
        started = perf_counter()
        sketch, player, canvas = self.sketch, self.sketch.player, self.canvas
        values = {} if values is None else values
        with self.running():
            time = seconds(time)
            if live:
                player.play(time, values, events)
                self._measure_rate(time, started)
            else:
                player.seek(time, values, events, keep=True)
                sketch.fps = 0.0
            busy = live and player.busy
            moving = live and bool(values or events or busy or time != self.time)
            draft = moving and sketch.antialias == "still" and self._frame_started > 0
            self.time, self._frame_started = time, started
            canvas.antialias = bool(sketch.antialias) and not draft
            canvas.clear()
            sketch.paint(canvas, time)

        known, self._known = self._known | dict(values), player.values()
        return Frame(
            canvas=canvas,
            values={key: data for key, data in self._known.items() if data != known.get(key)},
            readouts=list(sketch.readouts.values()),
            output=self._output.take(),
            warnings=self._standing_warnings(),
            ms=(perf_counter() - started) * 1000,
            busy=busy,
            draft=draft,
            description=self.describe() if self._shape() != self._described else None,
        )

    def _measure_rate(self, time: float, now: float) -> None:
        gap = now - self._frame_started
        if time > self.time and 0 < gap < 1:
            # Average the gaps, not their inverses, which two frames close together would inflate.
            fps = self.sketch.fps
            self.sketch.fps = 1 / (0.9 / fps + 0.1 * gap if fps else gap)

    def _shape(self) -> list[object]:
        """The parts of the description that can change while the sketch runs, values aside."""
        return [self.sketch.moves, *[each.details() for each in self.sketch.controls.values()]]

    def _standing_warnings(self) -> list[str]:
        warnings = self._warnings.copy()
        for control in self.sketch.controls.values():
            if isinstance(control, ModelPicker):
                warnings += control.warnings
        return list(dict.fromkeys(warnings))


def _find_sketch(namespace: dict[str, Any]) -> Sketch:
    """The source's sketch. A script that just draws on a canvas counts as a still one."""
    candidates = [namespace.get("sketch"), namespace.get("canvas"), *reversed(namespace.values())]
    for item in candidates:
        if isinstance(item, Sketch):
            return item
    picture = next((item for item in candidates if isinstance(item, Canvas)), None)
    if picture is None:
        raise RasterlabError("there is no sketch here: start with `sketch = rl.Sketch(320, 240)`")
    sketch = Sketch(picture.width, picture.height, (0, 0, 0, 0))
    sketch.draw(lambda canvas, time: canvas.paste(picture))
    return sketch
