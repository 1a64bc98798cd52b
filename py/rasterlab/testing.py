"""Test live figures with Playwright: wait for one, work its controls and check its pixels.

figure = Figure(page, "#cube")
assert_same_picture(figure.render(values={"Rotate Y": 90}), "cube.png", diff="cube-diff.png")
"""

from __future__ import annotations

import base64
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rasterlab import images
from rasterlab.canvas import Canvas

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page

Pixels = NDArray[np.uint8]
Picture = Pixels | Canvas | str | os.PathLike[str]

# Runs `action` on the element, and gives back the message if that fails or takes too long.
_ATTEMPT = """async (element, [argument, seconds]) => {{
    let timer;
    const late = new Promise((_, reject) => {{
        timer = setTimeout(() => reject(new Error(`no answer in ${{seconds}} s`)), seconds * 1000);
    }});
    const action = customElements.whenDefined("raster-lab").then(() => {action});
    try {{
        await Promise.race([action, late]);
    }} catch (error) {{
        return error.line ? `line ${{error.line}}: ${{error.message}}` : error.message;
    }} finally {{
        clearTimeout(timer);
    }}
}}"""

_READ_PIXELS = """async ({canvas}) => {
    const {width, height, data} = canvas.getContext("2d")
        .getImageData(0, 0, canvas.width, canvas.height);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([data]));
    await new Promise((resolve) => reader.onload = resolve);
    return [width, height, reader.result.split(",")[1]];
}"""


class FigureFailed(AssertionError):
    """The figure reported an error, or did not answer in time."""


class Figure:
    """A `<raster-lab>` in a Playwright page: the first that `selector` matches.

    It is scrolled into view and waited for, unless `wait` is false. `timeout` is in seconds.
    """

    def __init__(
        self,
        page: Page,
        selector: str | Locator = "raster-lab",
        *,
        wait: bool = True,
        timeout: float = 90,
    ) -> None:
        self.element = (page.locator(selector) if isinstance(selector, str) else selector).first
        self.timeout = timeout
        if wait:
            self.wait()

    def wait(self) -> None:
        """Until Python's first frame is drawn."""
        self._attempt("(element.scrollIntoView({block: 'nearest'}), element.ready)")

    @property
    def state(self) -> str | None:
        """One of idle, loading, ready and error."""
        return self.element.get_attribute("data-state")

    def values(self) -> dict[str, Any]:
        return dict(self.element.evaluate("element => element.values"))

    def pixels(self) -> Pixels:
        """What the canvas holds now, as (H, W, 4) uint8."""
        width, height, text = self.element.evaluate(_READ_PIXELS)
        return np.frombuffer(base64.b64decode(text), np.uint8).reshape(height, width, 4).copy()

    def render(self, time: float = 0, values: Mapping[str, Any] | None = None) -> Pixels:
        """Stop the clock, draw exactly this frame and return its pixels."""
        self._attempt("element.render(argument)", {"time": time, "values": dict(values or {})})
        return self.pixels()

    def control(self, label: str) -> Locator:
        """The input, or the button, with this label."""
        button = self.element.get_by_role("button", name=label, exact=True)
        return self.element.get_by_label(label, exact=True).or_(button).first

    def set(self, label: str, value: Any) -> None:
        """Work a control as a reader would, and wait for the frame. A point takes (x, y)."""
        if isinstance(value, tuple | list):
            for axis, number in zip("xy", value, strict=True):
                self.control(f"{label} {axis}").fill(f"{number:g}")
        elif isinstance(value, bool):
            self.control(label).set_checked(value)
        elif self.control(label).evaluate("input => input.localName == 'select'"):
            self.control(label).select_option(str(value))
        else:
            self.control(label).fill(value if isinstance(value, str) else f"{value:.12g}")
        self.settle()

    def press(self, label: str) -> None:
        """Click a button, and wait for the frame."""
        self.control(label).click()
        self.settle()

    def settle(self) -> None:
        """Wait until the canvas shows all the input so far: clicks, drags, keys and files."""
        self._attempt("element.updateComplete")

    def _attempt(self, action: str, argument: object = None) -> None:
        problem = self.element.evaluate(_ATTEMPT.format(action=action), [argument, self.timeout])
        if problem is not None:
            raise FigureFailed(problem)


def assert_same_picture(
    actual: Picture,
    expected: Picture,
    *,
    tolerance: int = 0,
    max_pixels: int = 0,
    diff: str | os.PathLike[str] | None = None,
) -> None:
    """Fail if more than `max_pixels` pixels are off by more than `tolerance` in any channel.

    Pixels are counted, never averaged, so that a one-pixel crack shows. On failure `diff` gets
    a PNG of three panels: expected, actual, and the wrong pixels in red.
    """
    got, wanted = _pixels_of(actual), _pixels_of(expected)
    if got.shape != wanted.shape:
        raise AssertionError(f"the picture is {_size(got)}, not {_size(wanted)}")
    error = np.abs(got.astype(np.int16) - wanted).max(axis=2)
    wrong = error > tolerance
    if wrong.sum() <= max_pixels:
        return
    y, x = np.argwhere(wrong)[0]
    message = (
        f"{wrong.sum()} of {wrong.size} pixels differ, by up to {error.max()} levels; "
        f"the first, ({x}, {y}), is {got[y, x].tolist()} and not {wanted[y, x].tolist()}"
    )
    if diff is not None:
        marked = wanted // 4
        marked[..., 3] = 255
        marked[wrong] = (255, 0, 0, 255)
        Path(diff).parent.mkdir(parents=True, exist_ok=True)
        Path(diff).write_bytes(images.encode_png(np.hstack([wanted, got, marked])))
        message += f"; see {os.fspath(diff)}"
    raise AssertionError(message)


def _pixels_of(picture: Picture) -> Pixels:
    if isinstance(picture, Canvas):
        return picture.pixels
    if isinstance(picture, str | os.PathLike):
        return images.decode(Path(picture).read_bytes(), os.fspath(picture))
    pixels = np.asarray(picture)
    if pixels.ndim != 3 or pixels.shape[2] != 4 or pixels.dtype != np.uint8:
        raise TypeError(f"a picture is (H, W, 4) uint8, not {pixels.shape} {pixels.dtype}")
    return pixels


def _size(pixels: Pixels) -> str:
    return f"{pixels.shape[1]}x{pixels.shape[0]}"
