"""The plain data that passes between a figure and its host. All of it is JSON, but the canvas.

A host runs a source text and then asks for frames::

    figure = Figure(source, filename, folder)       # may raise SketchError
    figure.restore(saved_values)                    # optional; skips what no longer fits
    figure.describe()                               # -> Description
    figure.frame(time, values, events, live=True)   # -> Frame; may raise SketchError

`values` maps the keys of some controls to new values; the others keep theirs. An unknown key or
an unfit value is an error, and then nothing changes. Text works for every kind ("90", "true",
"10,20"), so attributes and command lines can be passed on as they are.

A `live` frame carries on from the one before, as a reader sees it. Any other frame is exact: it
is what a fresh figure with the same values shows at that time.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

if TYPE_CHECKING:
    from rasterlab.canvas import Canvas

Value = bool | float | str | list[float] | list[str]


class ControlBase(TypedDict):
    key: str
    label: str


class SliderControl(ControlBase):
    kind: Literal["slider"]
    value: float  # need not be a multiple of step
    min: float
    max: float
    step: float
    unit: str


class ToggleControl(ControlBase):
    kind: Literal["toggle"]
    value: bool


class ChoiceControl(ControlBase):
    kind: Literal["choice"]
    value: str
    options: list[str]


class ButtonControl(ControlBase):
    """Send a PressEvent for a click."""

    kind: Literal["button"]
    value: int  # presses so far


class PointControl(ControlBase):
    """The host draws a handle over the canvas, and sends its position as the value."""

    kind: Literal["point"]
    value: list[float]  # x, y in the point's own units, as are min, max and step
    min: list[float]
    max: list[float]
    step: float  # the host snaps a drag to this, and an arrow key moves this far
    zoom: float  # the handle is at origin + zoom * value, in canvas pixels
    origin: list[float]


class TextControl(ControlBase):
    kind: Literal["text"]
    value: str  # several lines


class ModelControl(ControlBase):
    """A choice of models, and a place to open or drop files: send a FilesEvent."""

    kind: Literal["model"]
    value: str
    options: list[str]  # an opened model joins them


class KeysControl(ControlBase):
    """Send KeyEvents for `keys` while the figure has focus. The label is a hint to show."""

    kind: Literal["keys"]
    value: list[str]  # held now
    keys: list[str]  # as KeyboardEvent.key, single letters in lower case


class OrbitControl(ControlBase):
    """Send DragEvents for the canvas, and KeyEvents for `keys` while the figure has focus."""

    kind: Literal["orbit"]
    value: list[float]  # yaw, pitch in degrees
    keys: list[str]


ControlDescription = (
    SliderControl
    | ToggleControl
    | ChoiceControl
    | ButtonControl
    | PointControl
    | TextControl
    | ModelControl
    | KeysControl
    | OrbitControl
)


class Description(TypedDict):
    width: int
    height: int
    scale: float  # CSS pixels to a canvas pixel, where there is room
    grid: bool  # draw the borders of the pixels
    animated: bool  # run a clock, and offer play and pause
    paused: bool  # start with the clock stopped
    controls: list[ControlDescription]


class PressEvent(TypedDict):
    type: Literal["press"]
    key: str  # the button's


class KeyEvent(TypedDict):
    """Leave out auto-repeats, and send "keyup" for every held key when focus is lost."""

    type: Literal["keydown", "keyup"]
    key: str  # as KeyboardEvent.key


class DragEvent(TypedDict):
    type: Literal["drag"]
    dx: float  # canvas pixels since the last one
    dy: float


class FilesEvent(TypedDict):
    """Files that cannot be opened leave the model as it was, and the cause in Frame.warnings."""

    type: Literal["files"]
    key: str  # the model control's
    files: dict[str, bytes]  # by relative name


Event = PressEvent | KeyEvent | DragEvent | FilesEvent


class TextReadout(TypedDict):
    kind: Literal["text", "number"]
    label: str
    text: str  # a number comes formatted, with its unit


class MatrixReadout(TypedDict):
    kind: Literal["matrix"]
    label: str
    rows: list[list[str]]


class TableReadout(TypedDict):
    kind: Literal["table"]
    label: str
    rows: list[list[str]]  # name, value


class CodeReadout(TypedDict):
    kind: Literal["code"]
    label: str
    source: str
    line: int | None  # the current one, from 1


class Picture(TypedDict):
    caption: str
    width: int
    height: int
    rgba: str  # base64 of width x height x 4 bytes


class PicturesReadout(TypedDict):
    kind: Literal["pictures"]
    label: str
    pictures: list[Picture]


class VerdictReadout(TypedDict):
    kind: Literal["verdict"]
    label: str
    ok: bool
    text: str


Readout = (
    TextReadout | MatrixReadout | TableReadout | CodeReadout | PicturesReadout | VerdictReadout
)


class Frame(NamedTuple):
    canvas: Canvas  # the next frame draws over it
    values: dict[str, Value]  # only those that Python changed: by a drag, a key, a button, code
    readouts: list[Readout]  # all of them, in order; labels are unique
    output: str  # printed since the last frame, capped
    warnings: list[str]  # all that stand now
    ms: float  # time taken in Python: the host's frame-time read-out
    busy: bool  # a held key is moving something: ask for another frame, even when still or paused
    draft: bool  # drawn in a hurry, with hard edges: after 200 ms with no input, ask for another
    description: Description | None  # when it has changed: a new model, `animated` switched
