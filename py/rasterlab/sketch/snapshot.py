"""Remember the state that an update function can reach, so that time can go back to zero.

The state is put back into the very same lists, arrays and objects, so every other reference to
them (the draw function's, say) sees it too.
"""

from __future__ import annotations

import dis
import operator
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType, SimpleNamespace
from typing import Any

import numpy as np

from rasterlab.sketch.controls import Control

ATOMS = (int, float, complex, str, bytes, type(None), np.generic)


class Snapshot:
    """The present contents of all that `function` can reach, but for the objects in `skip`."""

    def __init__(self, function: Callable[..., object], skip: Iterable[object]) -> None:
        self._undo: list[Callable[[], object]] = []
        self._module = getattr(function, "__module__", None)
        seen = {id(item): item for item in skip}
        waiting: list[object] = [function]
        while waiting:
            item = waiting.pop()
            if id(item) not in seen and not isinstance(item, (*ATOMS, Control)):
                seen[id(item)] = item
                waiting.extend(self._remember(item))

    def restore(self) -> None:
        for undo in self._undo:
            undo()

    def _later(self, action: Callable[..., object], *arguments: object) -> None:
        self._undo.append(partial(action, *arguments))

    def _remember(self, item: Any) -> Iterator[object]:
        """Note how to restore one object, and yield the objects that it holds."""
        if isinstance(item, FunctionType):
            yield from self._variables(item)
        elif isinstance(item, MethodType):
            yield from (item.__self__, item.__func__)
        elif isinstance(item, partial):
            yield from (item.func, item.args, item.keywords)
        elif isinstance(item, CellType):
            with suppress(ValueError):  # not assigned yet
                self._later(setattr, item, "cell_contents", item.cell_contents)
                yield item.cell_contents
        elif isinstance(item, np.ndarray):
            if item.flags.writeable:
                self._later(np.copyto, item, item.copy())
        elif isinstance(item, dict | set):
            self._later(item.clear)
            self._later(item.update, item.copy())
            yield from item.values() if isinstance(item, dict) else item
        elif isinstance(item, list | deque | bytearray):
            self._later(item.clear)
            self._later(item.extend, list(item))
            yield from item
        elif isinstance(item, tuple):
            yield from item
        elif item is random or isinstance(item, random.Random):
            self._later(item.setstate, item.getstate())
        elif hasattr(type(item), "bit_generator"):  # NumPy's, without importing numpy.random
            self._later(setattr, item.bit_generator, "state", item.bit_generator.state)
        elif item is np and "numpy.random" in sys.modules:
            self._later(np.random.set_state, np.random.get_state())  # noqa: NPY002
        elif isinstance(item, type):
            if item.__module__ == self._module:
                yield from (*vars(item).values(), *item.__bases__)
        elif not _is_machinery(item):
            yield from self._attributes(item)

    def _variables(self, function: FunctionType) -> Iterator[object]:
        if function.__module__ != self._module:  # a library's globals are not the sketch's state
            return
        yield from (function.__closure__, function.__defaults__, vars(function))
        variables = function.__globals__
        for operation, name in _uses_of_globals(function.__code__):
            if name in variables:
                if operation == "STORE_GLOBAL":  # one that is only read is the author's to change
                    self._later(operator.setitem, variables, name, variables[name])
                yield variables[name]

    def _attributes(self, item: object) -> Iterator[object]:
        yield from (type(item), getattr(item, "__dict__", None))
        for name in getattr(item, "__slots__", ()):
            if not name.startswith("__") and hasattr(item, name):
                self._later(object.__setattr__, item, name, getattr(item, name))
                yield getattr(item, name)


def _is_machinery(item: object) -> bool:
    """Modules, loggers, threads and files belong to the whole program, not to one sketch."""
    package = type(item).__module__.partition(".")[0]
    return package in sys.stdlib_module_names and not isinstance(item, SimpleNamespace)


def _uses_of_globals(code: CodeType) -> Iterator[tuple[str, str]]:
    """Each load or store of a global, with its name, inner functions included."""
    for instruction in dis.get_instructions(code):
        if instruction.opname.endswith("_GLOBAL"):
            yield instruction.opname, instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _uses_of_globals(constant)
