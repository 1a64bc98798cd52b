"""Run a generator of pixels as a debugger would, and note every line that it runs."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from textwrap import dedent
from types import CodeType, FrameType, FunctionType
from typing import Any

from rasterlab.errors import RasterlabError

MOST_STEPS = 50_000


@dataclass
class Step:
    """The moment when a line is about to run."""

    code: CodeType
    line: int
    variables: dict[str, Any]  # of this function, over those of the functions that called it
    drawn: int  # pixels so far, counting the one that this line yields


def trace(
    function: Callable[..., Iterable[tuple[int, int]]],
    arguments: Sequence[float],
    into: Sequence[FunctionType] = (),
) -> tuple[list[Step], list[tuple[int, int]]]:
    """Every step of a call, following it `into` these helpers, and the pixels that it yields."""
    codes = {function.__code__, *(helper.__code__ for helper in into)}
    steps: list[Step] = []
    pixels: list[tuple[int, int]] = []

    def watch(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code not in codes:
            return None
        if event == "line":
            _check_length(steps)
            steps.append(Step(frame.f_code, frame.f_lineno, _variables(frame, codes), len(pixels)))
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        for x, y in function(*arguments):
            _check_length(pixels)
            pixels.append((x, y))
            steps[-1].drawn = len(pixels)
    finally:
        sys.settrace(previous)
    return steps, pixels


def _check_length(so_far: Sequence[object]) -> None:
    if len(so_far) >= MOST_STEPS:
        raise RasterlabError(f"a stepper follows at most {MOST_STEPS:,} steps: does the loop end?")


def _variables(frame: FrameType | None, codes: set[CodeType]) -> dict[str, Any]:
    if frame is None or frame.f_code not in codes:
        return {}
    # Lists and dicts are copied, or every step would show them as they ended up.
    own = {
        name: value.copy() if isinstance(value, list | dict | set) else value
        for name, value in frame.f_locals.items()
    }
    return _variables(frame.f_back, codes) | own


class Listing:
    """The text of some functions, one after another, without their docstrings and types."""

    def __init__(self, functions: Sequence[FunctionType]) -> None:
        lines: list[str] = []
        self._places: dict[tuple[CodeType, int], int] = {}
        for function in functions:
            try:
                source, first = inspect.getsourcelines(function)
            except OSError:
                raise RasterlabError(
                    f"the text of {function.__name__} is not in any file"
                ) from None
            text = dedent("".join(source))
            definition = ast.parse(text).body[0]
            if not isinstance(definition, ast.FunctionDef):
                raise RasterlabError("a stepper follows functions that are written with `def`")
            lines += [""] * bool(lines) + [_heading(definition)]
            skipped = definition.body[0].lineno - 1
            if ast.get_docstring(definition) is not None:
                skipped = definition.body[0].end_lineno or skipped
            for number, line in enumerate(text.splitlines()[skipped:], first + skipped):
                lines.append(line)
                self._places[function.__code__, number] = len(lines)
        self.text = "\n".join(lines)

    def line_of(self, step: Step) -> int | None:
        return self._places.get((step.code, step.line))


def _heading(definition: ast.FunctionDef) -> str:
    for parameter in definition.args.args:
        parameter.annotation = None
    return f"def {definition.name}({ast.unparse(definition.args)}):"
