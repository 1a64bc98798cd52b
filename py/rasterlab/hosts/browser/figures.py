"""The figures of one page, and the answers to its requests. See static/element/protocol.js."""

from __future__ import annotations

import gc
import json
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from rasterlab import lessons
from rasterlab.errors import RasterlabError
from rasterlab.files import UrlFolder
from rasterlab.sketch import Figure, SketchError, model_source
from rasterlab.sketch.picker import ModelPicker

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from rasterlab.canvas import Canvas

    Box = NDArray[np.uint32]

Json = dict[str, Any]
Drop = dict[str, bytes]


class Figures:
    def __init__(self, fetch: Callable[[str], bytes | None]) -> None:
        self.fetch = fetch
        self.shown: dict[int, Shown] = {}

    def answer(self, request: Json, drops: list[Drop]) -> tuple[str, Box | None]:
        """The reply as JSON, and the box of pixels that goes with it. This never raises."""
        try:
            reply, box = self._carry_out(request, drops)
            return json.dumps({"reply": reply}, allow_nan=False), box
        except BaseException as error:  # a reader's code may raise anything, KeyboardInterrupt too
            return json.dumps({"error": _failure(error, request)}), None

    def _carry_out(self, request: Json, drops: list[Drop]) -> tuple[Any, Box | None]:
        if request["type"] == "frame":
            shown = self._open(request) if "open" in request else self.shown[request["id"]]
            result = shown.frame(request, drops)
            self.shown[request["id"]] = shown
            return result
        if request["type"] == "source":
            return source_of(request), None
        if request["type"] == "inspect":
            from rasterlab.sketch.inspector import answer

            return answer(self.shown[request["id"]].figure, request["request"]), None
        self._close(request["id"])
        return None, None

    def _open(self, request: Json) -> Shown:
        self._close(request["id"])
        code = request["open"]
        folder = UrlFolder(code["base"], self.fetch)
        return Shown(Figure(code["source"], code["filename"], folder), code["values"])

    def _close(self, figure_id: int) -> None:
        self.shown.pop(figure_id, None)
        gc.collect()  # a sketch and its namespace refer to each other, and hold large arrays


class Shown:
    """A figure, and what the page knows of it: a reply holds only what has changed."""

    def __init__(self, figure: Figure, values: Json) -> None:
        self.figure = figure
        self.defaults: Json | None = figure.sketch.player.values()
        self.known_values: Json = {}
        self.known: Json = {}
        figure.restore(values)

    def frame(self, request: Json, drops: list[Drop]) -> tuple[Json, Box]:
        values, events, live = request["values"], request["events"], request["live"]
        dropped = [event for event in events if event["type"] == "files"]
        for event, drop in zip(dropped, drops):
            event["files"] = drop
        if live and self.defaults is None:
            self.known_values |= values  # the reader set them, so the controls show them already
        else:
            self.known_values |= dict.fromkeys(values)

        frame = self.figure.frame(request["time"], values, events, live=live)

        reply, box = painted_part(frame.canvas)
        reply |= {"ms": frame.ms, "busy": frame.busy, "draft": frame.draft, "output": frame.output}
        reply["values"] = self._new_values([event["key"] for event in dropped])
        for name, value in (("readouts", frame.readouts), ("warnings", frame.warnings)):
            if value != self.known.get(name):
                reply[name] = self.known[name] = value
        if self.defaults is not None:
            reply |= {"defaults": self.defaults, "description": self.figure.describe()}
            self.defaults = None
        elif frame.description:
            reply["description"] = frame.description
        return reply, box

    def _new_values(self, dropped_on: list[str]) -> Json:
        sketch = self.figure.sketch
        known, self.known_values = self.known_values, sketch.player.values()
        for key in dropped_on:
            # The page keeps the files behind a value, and a second drop has the first one's name.
            picker = sketch.controls.get(key)
            if isinstance(picker, ModelPicker) and not picker.problem:
                known.pop(key, None)
        return {key: value for key, value in self.known_values.items() if value != known.get(key)}


def painted_part(canvas: Canvas) -> tuple[Json, Box]:
    """The box that was drawn on; the page fills the rest with the background by itself."""
    packed, width, height = canvas.packed, canvas.width, canvas.height
    left, top, right, bottom = map(int, canvas.painted or (0, 0, 0, 0))
    corner = packed.item(0 if left or top or not right else -1)  # outside, if any pixel is
    background = corner.to_bytes(4, "little")
    if background[3] != 255:  # a 2D canvas would blend it, not store it
        left, top, right, bottom = 0, 0, width, height
    painted = [left, top, right - left, bottom - top]
    box = packed[top:bottom, left:right]
    return {"painted": painted, "background": f"#{background.hex()}"}, box


def source_of(request: Json) -> str:
    if "lesson" in request:
        return lessons.source(request["lesson"])
    if "model" in request:
        url = urlsplit(request["model"])
        name = url.path.rpartition("/")[2]
        if not {"%", "?"} & set(unquote(name)):
            name = unquote(name)  # it is shown as the model's name
        return model_source(f"{name}?{url.query}" if url.query else name)
    first, _, rest = request["inline"].partition("\n")  # the first shares a line with <script>
    return f"{first.strip()}\n{textwrap.dedent(rest)}".strip("\n") + "\n"


def _failure(error: BaseException, request: Json) -> Json:
    if isinstance(error, SketchError):
        # With no line of the reader's to blame, it was the values or the time that did not fit.
        unfit = error.line is None and isinstance(error.__cause__, RasterlabError)
        asked = request.get("live") is False and "open" not in request
        details = {"line": error.line, "trace": error.trace, "output": error.output}
        kind = "request" if unfit and asked else "python"
        return {"type": kind, "message": error.message, **details}
    if isinstance(error, RasterlabError):
        return {"type": "load" if request["type"] == "source" else "python", "message": str(error)}
    return {"type": "python", "message": f"{type(error).__name__}: {error}"}
