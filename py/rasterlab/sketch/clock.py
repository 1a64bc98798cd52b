"""The fixed-step clock: sixty updates a second, however often frames are drawn."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from rasterlab.errors import RasterlabError
from rasterlab.sketch.snapshot import Snapshot

RATE = 60
LONGEST_RUN = 24 * 3600  # seconds of updates that one frame may ask for


def seconds(time: Any) -> float:
    try:
        if math.isfinite(time):
            return float(time)
    except TypeError:
        pass
    raise RasterlabError(f"time must be a number of seconds, not {time!r}")


def steps_by(time: float) -> int:
    """How many updates have run by this time.

    >>> steps_by(1), steps_by(0.016), steps_by(123 / 60)
    (60, 0, 123)
    """
    return max(0, math.floor(time * RATE + 1e-6))  # 123 / 60 * 60 is a hair under 123


class Clock:
    """Counts the calls of an update function, and can undo them all."""

    def __init__(self, update: Callable[[float], object], owner: object) -> None:
        self.steps = 0
        self._update = update
        self._start = Snapshot(update, skip=[owner])

    def rewind(self) -> None:
        self._start.restore()
        self.steps = 0

    def run_to(self, steps: int, after_each: Callable[[], None]) -> None:
        if steps - self.steps > LONGEST_RUN * RATE:
            raise RasterlabError(f"a sketch with an update can jump {LONGEST_RUN} s ahead at most")
        while self.steps < steps:
            self.steps += 1
            self._update(1 / RATE)
            after_each()
