"""Step through an algorithm on a magnified grid, a line of its code at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from string import ascii_uppercase
from types import FunctionType
from typing import Any

from rasterlab.canvas import Canvas
from rasterlab.diagram import AMBER, RED, Diagram
from rasterlab.errors import RasterlabError
from rasterlab.sketch import Code, Sketch
from rasterlab.stepping.tracing import Listing, Step, trace

__all__ = ["stepper"]

WIDTH = 600  # screen pixels that the grid aims for
MOST_SQUARES = 100
UPDATES_A_STEP = 10  # six steps a second, when playing
LOOKED_AT = (62, 57, 51)  # the row or pixel that the algorithm has reached


def stepper(
    function: Callable[..., Iterable[tuple[int, int]]],
    points: Sequence[tuple[float, float]],
    *,
    size: tuple[int, int] = (19, 13),
    into: Sequence[Callable[..., Any]] = (),
    watch: Sequence[str] | None = None,
    annotate: Callable[[Diagram, dict[str, Any]], object] | None = None,
) -> Sketch:
    """A sketch that steps through `function(x1, y1, x2, y2, ...)`, which yields pixels.

    points: its arguments, which the reader can drag. Whole numbers stand for pixels and stay
        whole; if any has a fraction, they are positions and move in halves.
    size: the columns and rows of the grid.
    into: helpers to follow it into.
    watch: the variables to show; by default, all but its arguments.
    annotate: `annotate(diagram, variables)` draws more over the grid.
    """
    functions = _plain_functions([function, *into])
    _check_grid(points, size)
    listing = Listing(functions)
    names = _local_names(functions) if watch is None else watch
    whole = all(isinstance(value, int) for point in points for value in point)
    centre = 0.5 if whole else 0.0  # a pixel is shown by its centre
    columns, rows = size
    cell = WIDTH // (max(size) + 1) // 2 * 2

    sketch = Sketch((columns + 1) * cell, (rows + 1) * cell, paused=True)
    scrubber = sketch.slider("Step", 1, 2, step=1)
    back, forward, onward = map(sketch.button, ("Back", "Forward", "Next pixel"))
    area, origin = (0, 0, columns - whole, rows - whole), ((centre + 0.5) * cell,) * 2
    handles = [
        sketch.point(name, x, y, 1 if whole else 0.5, area=area, zoom=cell, origin=origin)
        for name, (x, y) in zip(ascii_uppercase, points)
    ]
    traced = lru_cache(maxsize=1)(lambda arguments: trace(function, arguments, functions[1:]))

    def arguments() -> tuple[float, ...]:
        return tuple(round(value) if whole else value for each in handles for value in each.value)

    def run() -> tuple[list[Step], list[tuple[int, int]]]:
        """The trace for the points as they stand, with the scrubber fitted to it."""
        steps, pixels = traced(arguments())
        scrubber.max = max(len(steps), 2)
        scrubber.value = min(int(scrubber.value), len(steps))
        return steps, pixels

    def move(by: int) -> None:
        run()
        scrubber.value += by

    def to_next_pixel() -> None:
        steps, _ = run()
        now = scrubber.value
        later = (i for i, step in enumerate(steps, 1) if step.drawn > steps[now - 1].drawn)
        scrubber.value = next(later, len(steps))

    back(lambda: move(-1))
    forward(lambda: move(1))
    onward(to_next_pixel)
    scrubber.value = len(run()[0]) // 2  # start far enough in to show what it does
    to_next_pixel()
    updates = 0

    @sketch.update
    def update(dt: float) -> None:
        nonlocal updates
        updates += 1
        if updates % UPDATES_A_STEP == 0:
            scrubber.value = scrubber.value % len(run()[0]) + 1

    @sketch.draw
    def draw(canvas: Canvas, time: float) -> None:
        steps, pixels = run()
        step = steps[min(scrubber.value, len(steps)) - 1]
        values = arguments()
        corners = [(x + centre, y + centre) for x, y in zip(values[::2], values[1::2])]
        diagram = Diagram(columns, rows, cell)
        _draw_step(diagram, step, pixels, corners)
        if annotate:
            annotate(diagram, step.variables)
        canvas.pixels[:] = diagram.pixels

        call = f"{function.__name__}({', '.join(f'{value:g}' for value in values)})"
        sketch.readout("Call", f"{call}: {step.drawn} of {len(pixels)} pixels")
        sketch.readout("Variables", {name: _shown(step.variables.get(name, ...)) for name in names})
        sketch.readout("About to run", Code(listing.text, listing.line_of(step)))

    return sketch


def _draw_step(
    diagram: Diagram, step: Step, pixels: list[tuple[int, int]], corners: list[tuple[float, float]]
) -> None:
    """What is drawn so far, the true shape, and the place that the variables x and y name."""
    x, y = step.variables.get("x"), step.variables.get("y")
    if isinstance(y, int):
        diagram.fill(((column, y) for column in range(diagram.columns)), LOOKED_AT)
    diagram.fill(pixels[: step.drawn], RED)
    diagram.mark_centres()
    diagram.outline(corners)
    if isinstance(x, int) and isinstance(y, int):
        diagram.outline([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], AMBER, width=3)


def _shown(value: object) -> str:
    if value is ...:
        return "not set"
    if isinstance(value, tuple | list):
        items = ", ".join(map(_shown, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return f"{value + 0.0:.5g}" if isinstance(value, float) else repr(value)


def _local_names(functions: Sequence[FunctionType]) -> list[str]:
    codes = [function.__code__ for function in functions]
    names = (name for code in codes for name in code.co_varnames[code.co_argcount :])
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _plain_functions(functions: Sequence[object]) -> list[FunctionType]:
    plain = [function for function in functions if isinstance(function, FunctionType)]
    if len(plain) < len(functions):
        raise RasterlabError(f"a stepper follows Python functions, not {functions!r:.80}")
    return plain


def _check_grid(points: Sequence[tuple[float, float]], size: tuple[int, int]) -> None:
    try:
        columns, rows = size
        fits = all(isinstance(side, int) and 1 <= side <= MOST_SQUARES for side in size)
        fits &= 1 <= len(points) <= len(ascii_uppercase)
        fits &= all(0 <= x <= columns and 0 <= y <= rows for x, y in points)
    except (TypeError, ValueError):
        fits = False
    if not fits:
        raise RasterlabError(
            f"a stepper needs (x, y) points on a grid of up to {MOST_SQUARES} squares a side, "
            f"not {points!r:.80} on {size!r:.40}"
        )
