"""The `fill_triangle` exercise.

Any tie rule passes: a centre on an edge may go either way, so long as triangles that share the
edge draw it exactly once between them. A case is therefore one triangle or several, and its
answer is a set of pixels for each.
"""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import floor, inf
from typing import Any

from rasterlab.classic import edges, scanline
from rasterlab.exercises import answers, comparing, village
from rasterlab.exercises.answers import Function, Pixel
from rasterlab.exercises.checking import Case, Exercise, Trial
from rasterlab.exercises.diagnosis import Mistake
from rasterlab.exercises.lines import mirrors, y_flipped

Triangle = tuple[float, ...]  # x1, y1, x2, y2, x3, y3

ONE_WINDING = Mistake(
    "one winding only",
    "triangles whose corners go round the other way come out empty. Their edge values all have "
    "the opposite sign: swap two corners when the area is negative.",
    [{"winding": 1}, {"winding": -1}],
)
MISTAKES = (
    Mistake(
        "corners sampled, not centres",
        "you test each pixel on its border, which shifts the triangle by half a pixel. "
        "Pixel (x, y) has its centre at (x + 0.5, y + 0.5).",
        [{"row": 0}, {"span": (0, 0)}, {"span": (0, 0), "row": 0}, {"span": (1, 1), "row": 1}],
    ),
    Mistake(
        "truncation",
        "a fraction is cut off, by int(), // or round(), before it has done its work. Keep the "
        "corners and crossings as they are, and fill each pixel whose centre lies between them.",
        [
            {"snap": floor},
            {"snap": round},
            *({"short_box": axes} for axes in ("x", "y", "xy")),
            {"span": (1, 1)},
            {"span": (1, 0)},
        ],
    ),
    Mistake(
        "spans too long",
        "each row runs one pixel past the right edge, so neighbours overlap. "
        "Stop before the first centre that is outside.",
        [{"span": (0.5, -0.5)}],
    ),
    Mistake(
        "x and y swapped",
        "your pixels are right if read as (y, x). Give them as (x, y).",
        [{"swapped": True}],
    ),
    ONE_WINDING,
)
CRACKED = Mistake(
    "shared edges cracked",
    "a centre exactly on the edge between two triangles is drawn by neither, as with a strict "
    "`> 0`. Give it to one of them: the usual rule keeps top and left edges.",
)
DOUBLED = Mistake(
    "shared edges doubled",
    "a centre exactly on the edge between two triangles is drawn by both, as with `>= 0`. "
    "Give it to one of them: the usual rule keeps top and left edges.",
)


def corners(triangle: Triangle) -> list[edges.Point]:
    return list(zip(triangle[::2], triangle[1::2]))


def area(triangle: Triangle) -> float:
    """Positive when the corners run clockwise on the canvas."""
    return edges.edge(*corners(triangle)) / 2


@lru_cache(maxsize=4096)
def coverage(
    triangle: Triangle, at_left: float = 0.5, at_right: float = 0.5, at_row: float = 0.5
) -> tuple[set[Pixel], set[Pixel]]:
    """The pixels that must be drawn, and those that may be: these include the ties.

    A pixel is tested `at_row` down from its top, and so far across against either end of a span.
    """
    a, b, c = corners(triangle)
    top, bottom = min(triangle[1::2]), max(triangle[1::2])
    must, may = set(), set()
    for y in range(floor(top) - 1, floor(bottom) + 1):
        height = y + at_row
        crossings = [
            scanline.crossing(p, q, height)
            for p, q in ((a, b), (b, c), (c, a))
            if not scanline.is_level(p, q) and min(p[1], q[1]) <= height <= max(p[1], q[1])
        ]
        if not crossings:
            continue
        left, right = min(crossings), max(crossings)
        for x in range(floor(left) - 1, floor(right) + 2):
            if left <= x + at_left and x + at_right <= right:
                may.add((x, y))
            if left < x + at_left and x + at_right < right and top < height < bottom:
                must.add((x, y))
    return must, may


def inside_of(case: Case) -> set[Pixel]:
    """Centres inside a group of triangles, seams included: those that opposite tie rules fill."""
    top_left = {pixel for triangle in case for pixel in edges.fill(*triangle)}
    turned = (pixel for triangle in case for pixel in edges.fill(*(-v for v in triangle)))
    return top_left & {(-1 - x, -1 - y) for x, y in turned}


def make_cases(rng: random.Random) -> Iterator[Case]:
    """Coordinates are multiples of 1/16, so that a reader's arithmetic on them is exact."""
    for side in (2, 3, 4, 6, 9, 14):
        for grid in (1, 2, 4, 16):
            for _ in range(4):
                triangle = tuple(rng.randint(0, side * grid) / grid for _ in range(6))
                if abs(area(triangle)) >= 1:
                    yield (triangle,)
                    yield (triangle[2:4] + triangle[:2] + triangle[4:],)

    for speck in (0.25, 0.25, 1.0, 0.375, 0.375, 1.0), (0.25, 0.25, 0.375, 1.0, 1.0, 0.375):
        yield (speck,)  # smaller than a pixel, but over its centre

    # Shared edges that run through centres: diagonal, level, upright, and meeting on one.
    square = [(0.0, 0.0), (3.0, 0.0), (3.0, 3.0), (0.0, 3.0)]
    diamond = [(2.5, 0.5), (4.5, 2.5), (2.5, 4.5), (0.5, 2.5)]
    kite = [(0.5, 0.5), (8.0, 0.25), (8.5, 4.5), (1.0, 6.0)]
    for ring, hub in (square, (1.5, 1.5)), (diamond, (2.5, 2.5)), (kite, (4.5, 2.5)):
        for a, b, c, d in ring, ring[1:] + ring[:1], ring[::-1], ring[-2::-1] + ring[-1:]:
            yield (*a, *b, *c), (*a, *c, *d)
            yield (*a, *b, *c), (*a, *d, *c)  # neighbours of opposite winding
            yield (*hub, *a, *b), (*hub, *b, *c), (*hub, *c, *d), (*hub, *d, *a)


class FillExercise(Exercise):
    """`fill_triangle(x1, y1, x2, y2, x3, y3)` gives the pixels whose centres are inside."""

    def __init__(self) -> None:
        cases = list(make_cases(random.Random(1)))
        super().__init__(scanline.fill, cases, pixels=True, draw=village.with_fill)

    def size_of(self, case: Case) -> float:
        # Specks go after the small triangles: there is too little of them to see a mistake in.
        return sum(size if (size := abs(area(triangle))) >= 1 else 8 for triangle in case)

    def run(self, function: Function, case: Case) -> Any:
        return tuple(answers.pixels(function(*triangle)) for triangle in case)

    def accepts(self, case: Case, answer: Any) -> bool:
        missing, extra = self.wrong_pixels(Trial(case, answer), None)
        return not (missing or extra or comparing.drawn_twice(answer))

    def wrong_pixels(self, trial: Trial, expected: Any) -> comparing.Differences:
        shapes = shapes_of(trial)
        missing = inside_of(trial.case).difference(*shapes)
        extra: set[Pixel] = set()
        for triangle, pixels in zip(trial.case, shapes):
            must, may = coverage(triangle)
            missing |= must - pixels
            extra |= pixels - may
        return frozenset(missing), frozenset(extra)

    def known_mistakes(self, trials: Sequence[Trial]) -> Sequence[Mistake]:
        drawn = [trial for trial in trials if len(trial.case) == 1 and any(shapes_of(trial))]
        flips = mirrors(self.expected(drawn[-1].case)[0], drawn[-1].answer[0]) if drawn else []
        return (*MISTAKES, y_flipped(flips))

    def explains(self, trial: Trial, **settings: Any) -> bool:
        shapes = zip(trial.case, shapes_of(trial))
        return all(_drawn_as(*shape, bool(trial.problem), settings) for shape in shapes)

    def diagnose(self, trials: Sequence[Trial]) -> list[Mistake]:
        each_is_right = all(self.explains(trial) for trial in trials)
        named = [] if each_is_right else super().diagnose(trials)
        if each_is_right or named == [ONE_WINDING]:
            # Whatever was drawn is right but for its ties, so any fault left is in the seams.
            seams = [t for t in trials if len(t.case) > 1 and all(shapes_of(t))]
            named += [CRACKED] * any(inside_of(t.case).difference(*t.answer) for t in seams)
            named += [DOUBLED] * any(comparing.drawn_twice(t.answer) for t in seams)
        return named

    def failure(self, name: str, trial: Trial, expected: Any) -> str:
        calls = " with ".join(answers.written(name, triangle) for triangle in trial.case)
        if trial.problem:
            return answers.sentence(f"{calls} {trial.problem}")
        if any(wrong := self.wrong_pixels(trial, expected)):
            return f"{calls} {comparing.in_words(*wrong)}."
        return f"{calls} draws {comparing.listed(comparing.drawn_twice(trial.answer))} twice."

    def pictures(self, function: Function, trial: Trial, expected: Any) -> comparing.Pictures:
        outlines = [corners(triangle) for triangle in trial.case]
        wrong = self.wrong_pixels(trial, expected)
        return comparing.grids(expected, shapes_of(trial), wrong, outlines)


def shapes_of(trial: Trial) -> Sequence[frozenset[Pixel]]:
    return trial.answer or [frozenset()] * len(trial.case)


def _drawn_as(
    triangle: Triangle, pixels: frozenset[Pixel], failed: bool, settings: dict[str, Any]
) -> bool:
    """Would a fill with these settings, and some tie rule, give these pixels?"""
    if "snap" in settings:
        triangle = tuple(map(settings["snap"], triangle))
        if area(triangle) == 0:  # flattened: it may draw a line, or divide by zero
            return True
    if failed:
        return False
    if settings.get("winding", 0) * area(triangle) < 0:
        return not pixels
    if "mirror" in settings:
        pixels = frozenset((x, settings["mirror"] - y) for x, y in pixels)
    if "swapped" in settings:
        pixels = frozenset((y, x) for x, y in pixels)
    must, may = coverage(triangle, *settings.get("span", (0.5, 0.5)), settings.get("row", 0.5))
    if "short_box" in settings:  # range(int(low), int(high)) loses the last row and column
        right = floor(max(triangle[::2])) if "x" in settings["short_box"] else inf
        bottom = floor(max(triangle[1::2])) if "y" in settings["short_box"] else inf
        must, may = (
            {(x, y) for x, y in group if x < right and y < bottom} for group in (must, may)
        )
    return must <= pixels <= may
