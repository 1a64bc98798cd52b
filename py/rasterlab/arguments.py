"""Checks on what users pass in. Each returns the clean value or says what is wrong with it."""

import math
import reprlib
from collections.abc import Sequence
from numbers import Real
from typing import Any, NoReturn, TypeVar

import numpy as np

from .arrays import Array
from .errors import RasterlabError

T = TypeVar("T")
Vector = tuple[float, float, float]

LARGEST = 1e30
"""No number may be larger, so that products of several never overflow."""


def refuse(name: str, wanted: str, value: object) -> NoReturn:
    raise refusal(name, wanted, value) from None


def refusal(name: str, wanted: str, value: object) -> RasterlabError:
    got = (
        f"an array of shape {value.shape}" if isinstance(value, np.ndarray) else reprlib.repr(value)
    )
    return RasterlabError(f"{name} must be {wanted}, not {got}")


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    if type(value) is float and low <= value <= high:
        return value
    if type(value) is int and low <= value <= high:
        return float(value)
    if isinstance(value, np.ndarray) and value.shape == ():
        value = value.item()
    if not _is_number(value):
        refuse(name, "a number", value)
    if not low <= value <= high:
        if not abs(value) <= LARGEST:
            refuse(name, f"a finite number, at most {LARGEST:g} in size", value)
        refuse(name, f"at least {low:g}" if high == LARGEST else f"from {low:g} to {high:g}", value)
    return float(value)


def _is_number(value: object) -> bool:
    return isinstance(value, Real | np.bool_)


def positive(name: str, value: Any) -> float:
    if (checked := number(name, value)) <= 0:
        refuse(name, "greater than 0", value)
    return checked


def whole(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> int:
    if not (checked := number(name, value, low, high)).is_integer():
        refuse(name, "a whole number", value)
    return int(checked)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.bool_) or value not in (0, 1):
        refuse(name, "True or False", value)
    return bool(value)


def one_of(name: str, value: Any, options: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in options:
        refuse(name, "one of " + ", ".join(f'"{option}"' for option in options), value)
    return value


def instance(name: str, value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        refuse(name, f"an rl.{kind.__name__}", value)
    return value


def numbers(name: str, value: Any) -> Array:
    """An array of finite numbers, of any shape. It may share memory with `value`."""
    try:
        array = np.asarray(value)
    except ValueError:
        refuse(name, "numbers in rows of equal length", value)
    if array.dtype.kind not in "biuf":
        refuse(name, "numbers", array.tolist())
    may_be_wild = array.dtype.kind == "f" and array.size
    if may_be_wild and not max(-float(array.min()), float(array.max())) <= LARGEST:
        where = tuple(np.argwhere(~(np.abs(array, dtype=float) <= LARGEST))[0].tolist())
        number(f"{name}{list(where) or ''}", float(array[where]))
    return array


def rows(name: str, value: Any, widths: Sequence[int], count: int | None = None) -> Array:
    """A table of finite numbers with one of the given widths and, if given, `count` rows."""
    array = numbers(name, value)
    if array.shape == (0,):
        array = array.reshape(0, widths[0])
    if array.ndim != 2 or array.shape[1] not in widths or count not in (None, len(array)):
        height = "N" if count is None else count
        refuse(name, "of shape " + " or ".join(f"({height}, {w})" for w in widths), array)
    return array


def vector(name: str, value: Any) -> Vector:
    try:
        x, y, z = value
    except (TypeError, ValueError):
        refuse(name, "three numbers (x, y, z)", value)
    return number(name, x), number(name, y), number(name, z)


def direction(name: str, value: Any) -> Vector:
    """A vector scaled to length 1."""
    x, y, z = vector(name, value)
    if (length := math.hypot(x, y, z)) == 0:
        refuse(name, "a direction with some length", value)
    return x / length, y / length, z / length
