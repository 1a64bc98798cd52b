"""Call a reader's function and read its answer, whatever it does."""

import math
import reprlib
import traceback
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

Function = Callable[..., Any]
Pixel = tuple[int, int]

MAX_VALUES = 100_000  # far more than any case needs, and soon reached by an endless generator
ENDLESS = f"gave more than {MAX_VALUES:,} values: does its loop ever end?"


class BadAnswer(Exception):
    """The function ran, but gave the wrong sort of thing. The message follows its call."""


def numbers(answer: object) -> tuple[float, ...]:
    """One number or several, as a flat tuple."""
    several = isinstance(answer, Iterable) and getattr(answer, "ndim", 1) > 0
    values: list[Any]
    values = _listed(answer, "a number") if several or answer is None else [answer]
    try:
        finite = all(math.isfinite(value) for value in values)
    except (TypeError, OverflowError):
        finite = False
    if not finite:
        raise BadAnswer(f"gave {reprlib.repr(answer)}, where finite numbers were expected")
    return tuple(float(value) for value in values)


def pixels(answer: object) -> frozenset[Pixel]:
    """Pixels that were yielded or returned, in any order. Giving one twice does no harm."""
    found = set()
    for item in _listed(answer, "(x, y) pixels"):
        try:
            x, y = item
            pixel = int(x), int(y)
        except (TypeError, ValueError, OverflowError):
            raise BadAnswer(f"gave {reprlib.repr(item)}, which is not an (x, y) pair") from None
        if pixel != (x, y):
            raise BadAnswer(f"gave {reprlib.repr(item)}, but pixels are whole numbers")
        found.add(pixel)
    return frozenset(found)


def _listed(answer: object, wanted: str) -> list[Any]:
    if answer is None:
        raise BadAnswer("gave None: is a `return` or a `yield` missing?")
    if not isinstance(answer, Iterable):
        raise BadAnswer(f"gave {reprlib.repr(answer)}, not {wanted}")
    values = list(islice(answer, MAX_VALUES + 1))
    if len(values) > MAX_VALUES:
        raise BadAnswer(ENDLESS)
    return values


def name_of(function: Function) -> str:
    name: str = getattr(function, "__name__", "")
    return name if name.isidentifier() else "f"


def written(name: str, arguments: Sequence[Any]) -> str:
    """A call as the reader could type it."""
    return f"{name}({', '.join(map(repr, arguments))})"


def what_happened(error: Exception, function: Function) -> str:
    """Words to follow a call, with the line in the function's own file if it was reached."""
    if isinstance(error, BadAnswer):
        return str(error)
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == file]
    where = f" at line {lines[-1]}" if lines else ""
    return f"raised {type(error).__name__}{where}: {error}"


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
