"""The `line` exercise. Where the true line passes midway between two pixels, either will do."""

import random
from collections.abc import Sequence
from math import ceil, floor
from typing import Any

from rasterlab.classic.line import bresenham
from rasterlab.exercises import comparing, village
from rasterlab.exercises.answers import Function, Pixel
from rasterlab.exercises.checking import Case, Exercise, Trial
from rasterlab.exercises.diagnosis import Mistake

Slot = set[Pixel]  # the pixels of which one step may draw any one

HAIR = 1e-7  # rounding in the reader's floats may put a value on either side of a boundary

TRUNCATION = Mistake(
    "truncation",
    "your pixels lie to one side of the true line, because fractions are cut off. "
    "int() and // drop the fraction; take the nearest pixel, floor(v + 0.5).",
    [{"rounding": way} for way in ("down", "to the start", "to the first")],
)
TOO_MANY_STEPS = Mistake(
    "too many steps",
    "your line is thick at its corners. Draw one pixel for each step along the longer side.",
)
MISTAKES = (
    TRUNCATION,
    Mistake(
        "steep lines with gaps",
        "you draw one pixel in each column, and a steep line needs one in each row. "
        "Step along the longer side.",
        [{"axis": 0}],
    ),
    Mistake(
        "shallow lines with gaps",
        "you draw one pixel in each row, and a shallow line needs one in each column. "
        "Step along the longer side.",
        [{"axis": 1}],
    ),
    Mistake(
        "steep lines stop short",
        "they come out at 45 degrees, because y moves at most once for each step in x. "
        "When the line is taller than it is wide, step in y instead.",
        [{"axis": 0, "at_most_diagonal": True}],
    ),
    Mistake(
        "one direction only",
        "lines that run backwards come out empty, as range(5, 2) does. "
        "Swap the ends, or step by -1.",
        [{"forwards": way} for way in ("in x", "along its axis")],
    ),
    Mistake(
        "an end is missing",
        "a line includes both of its ends, but range(n) stops at n - 1.",
        [{"drop": end} for end in ("end", "start", "last")],
    ),
    Mistake(
        "x and y swapped",
        "your pixels are right if read as (y, x). Give them as (x, y).",
        [{"swapped": (0, 1)}],
    ),
    Mistake(
        "steep lines not swapped back",
        "you exchange x and y to draw a steep line, but do not exchange them again in its pixels.",
        [{"swapped": (1,)}],
    ),
)


def slots(case: Case, axis: int, rounding: str = "nearest", diagonal: bool = False) -> list[Slot]:
    """What each step of a line may draw, going from its start along x (axis 0) or y (axis 1)."""
    start, end = case[:2], case[2:]
    run, rise = end[axis] - start[axis], end[1 - axis] - start[1 - axis]
    if diagonal:
        rise = max(-abs(run), min(rise, abs(run)))
    # Cutting off a fraction rounds down; cutting it off an offset rounds towards that end.
    upwards = {"to the start": rise < 0, "to the first": rise * run < 0}.get(rounding, False)
    nudge = 0.5 if rounding == "nearest" else 0.0
    whole = ceil if upwards else floor
    steps = []
    for i in range(abs(run) + 1):
        along = start[axis] + (i if run > 0 else -i)
        across = start[1 - axis] + rise * i / (abs(run) or 1)
        acrosses = {whole(across + nudge - HAIR), whole(across + nudge + HAIR)}
        steps.append({(along, b) if axis == 0 else (b, along) for b in acrosses})
    return steps


def longer_axis(case: Case) -> int:
    x1, y1, x2, y2 = case
    return int(abs(y2 - y1) > abs(x2 - x1))


def fills(steps: Sequence[Slot], pixels: frozenset[Pixel]) -> bool:
    """Is there a pixel for every step, and none besides?"""
    return (
        len(pixels) <= len(steps)
        and all(slot & pixels for slot in steps)
        and pixels <= set().union(*steps)
    )


def follows(trial: Trial, shift: float) -> bool:
    """Could the answer be points all along the true line, each put in pixel floor(v + shift)?"""
    x1, y1, x2, y2 = trial.case
    dx, dy = x2 - x1, y2 - y1
    if trial.problem:
        return not (dx or dy)
    squares = [(x + 0.5 - shift, y + 0.5 - shift) for x, y in trial.answer]  # their middles
    return 2 * len(squares) > max(abs(dx), abs(dy)) and all(
        min(x1, x2) - 0.5 <= x <= max(x1, x2) + 0.5
        and min(y1, y2) - 0.5 <= y <= max(y1, y2) + 0.5
        and 2 * abs(dx * (y - y1) - dy * (x - x1)) <= abs(dx) + abs(dy)
        for x, y in squares
    )


def mirrors(expected: frozenset[Pixel], actual: frozenset[Pixel] | None) -> list[dict[str, int]]:
    """Values of k for which y -> k - y might turn one set of pixels into the other."""
    if not expected or not actual:
        return []
    k = min(y for _, y in actual) + max(y for _, y in expected)
    return [{"mirror": k + slack} for slack in (0, -1, 1)]


def y_flipped(forms: Sequence[dict[str, Any]]) -> Mistake:
    advice = "your picture is upside down. On the canvas y already runs down: use it as it comes."
    return Mistake("y flipped", advice, forms)


class LineExercise(Exercise):
    """`line(x1, y1, x2, y2)` gives the pixels from one pixel to another."""

    def __init__(self) -> None:
        rng = random.Random(1)
        every_direction = [(4, 4, x, y) for x in range(9) for y in range(9)]
        longer = [tuple(rng.randrange(24) for _ in range(4)) for _ in range(100)]
        longest = [(159, 3, 0, 100), (70, 119, 81, 0), (0, 30, 300, 150)]
        cases = every_direction + longer + longest
        super().__init__(bresenham, cases, pixels=True, draw=village.with_line)

    def size_of(self, case: Case) -> float:
        x1, y1, x2, y2 = case
        return float(abs(x2 - x1) + abs(y2 - y1) + 0.1 * (x2 < x1) + 0.1 * (y2 < y1))

    def accepts(self, case: Case, answer: Any) -> bool:
        return fills(slots(case, longer_axis(case)), answer)

    def known_mistakes(self, trials: Sequence[Trial]) -> Sequence[Mistake]:
        longest = trials[-1]
        flips = mirrors(self.expected(longest.case), longest.answer)
        return (*MISTAKES, y_flipped([*flips, {"mirror": "about the start"}]))

    def diagnose(self, trials: Sequence[Trial]) -> list[Mistake]:
        if named := super().diagnose(trials):
            return named
        # A fixed or fractional step has no one pixel for each column, but still follows the line.
        answered = [trial for trial in trials if not trial.problem]
        thick = any(len(trial.answer) > len(self.expected(trial.case)) for trial in answered)
        if all(follows(trial, 0.5) for trial in trials):
            return [TOO_MANY_STEPS] * thick
        if all(follows(trial, 0) for trial in trials):
            return [TRUNCATION] + [TOO_MANY_STEPS] * thick
        return []

    def explains(self, trial: Trial, **settings: Any) -> bool:
        x1, y1, x2, y2 = case = trial.case
        axis = settings.get("axis", longer_axis(case))
        run = (x2 - x1, y2 - y1)[axis]
        if run == 0:  # dividing by it, or working round that, is a matter apart
            return True
        if trial.problem:
            return False

        pixels = trial.answer
        if (mirror := settings.get("mirror")) is not None:
            k = 2 * y1 if mirror == "about the start" else mirror
            pixels = frozenset((x, k - y) for x, y in pixels)
        if longer_axis(case) in settings.get("swapped", ()):
            pixels = frozenset((y, x) for x, y in pixels)
        if {"in x": x2 < x1, "along its axis": run < 0}.get(settings.get("forwards", "")):
            return not pixels

        rounding = settings.get("rounding", "nearest")
        steps = slots(case, axis, rounding, "at_most_diagonal" in settings)
        if drop := settings.get("drop"):
            del steps[0 if drop == "start" or (drop == "last" and run < 0) else -1]
        return fills(steps, pixels)

    def wrong_pixels(self, trial: Trial, expected: Any) -> comparing.Differences:
        actual = trial.answer or frozenset()
        right = set()
        for slot in slots(trial.case, longer_axis(trial.case)):
            right.add(min(slot & actual or slot & expected))  # on a tie, the reader's choice
        return frozenset(right - actual), actual - right

    def pictures(self, function: Function, trial: Trial, expected: Any) -> comparing.Pictures:
        x1, y1, x2, y2 = trial.case
        true_line = [(x1 + 0.5, y1 + 0.5), (x2 + 0.5, y2 + 0.5)]
        wrong = self.wrong_pixels(trial, expected)
        return comparing.grids([expected], [trial.answer or frozenset()], wrong, [true_line])
