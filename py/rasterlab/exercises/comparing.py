"""Expected, actual and difference, in pictures and in words."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from rasterlab.classic.edges import Point
from rasterlab.diagram import AMBER, BLUE, GREEN, MUTED, PAPER, RED, RGB, Diagram
from rasterlab.exercises.answers import Pixel, numbers

Pictures = dict[str, NDArray[np.uint8]]  # caption -> (H, W, 4)
Differences = tuple[frozenset[Pixel], frozenset[Pixel]]  # missing, extra

WIDEST = 200  # screen pixels that a grid aims for
TELLING_LEVELS = 1  # pictures that differ by no more than this are alike
SHAPE_COLORS = (GREEN, (60, 140, 104), (150, 214, 170), (44, 110, 84))


def shown(answer: object) -> str:
    texts = [f"{round(value, 4) + 0.0:g}" for value in numbers(answer)]
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def table(case: Sequence[object], expected: object, actual: object) -> dict[str, str]:
    rows = {"Arguments": ", ".join(map(repr, case)), "Expected": shown(expected)}
    if actual is not None:
        rows["Actual"] = shown(actual)
        if len(numbers(actual)) == len(numbers(expected)):
            rows["Difference"] = shown(np.subtract(numbers(actual), numbers(expected)))
    return rows


def listed(pixels: Collection[Pixel]) -> str:
    first = ", ".join(map(str, sorted(pixels)[:4]))
    return first if len(pixels) <= 4 else f"{first} and {len(pixels) - 4} more"


def in_words(missing: Collection[Pixel], extra: Collection[Pixel]) -> str:
    faults = [f"leaves out {listed(missing)}"] * bool(missing)
    faults += [f"should not draw {listed(extra)}"] * bool(extra)
    return ", and ".join(faults) or "is not accepted"


def drawn_twice(shapes: Sequence[Collection[Pixel]]) -> frozenset[Pixel]:
    counts = Counter(pixel for shape in shapes for pixel in shape)
    return frozenset(pixel for pixel, count in counts.items() if count > 1)


def scenes(expected: NDArray[np.uint8], actual: NDArray[np.uint8]) -> Pictures:
    """Two whole pictures, and where they differ: red, over a dim copy."""
    difference = expected.copy()
    difference[..., :3] = expected[..., :3].mean(axis=2, keepdims=True) / 4 + np.array(PAPER) / 2
    differs = np.abs(expected.astype(np.int16) - actual).max(axis=2) > TELLING_LEVELS
    difference[differs, :3] = RED
    return {"Expected": expected, "Actual": actual, "Difference": difference}


def grids(
    expected: Sequence[Collection[Pixel]],
    actual: Sequence[Collection[Pixel]],
    wrong: Differences,
    outlines: Sequence[Sequence[Point]],
) -> Pictures:
    """One case magnified: the pixels of each of its shapes, under their true outlines."""
    missing, extra = wrong
    doubled = drawn_twice(actual)
    points = [point for group in (*expected, *outlines) for point in group] or [(0, 0)]
    xs, ys = zip(*points)
    left, top = floor(min(xs)) - 1, floor(min(ys)) - 1
    side = min(max(ceil(max(xs)) - left, ceil(max(ys)) - top) + 2, WIDEST)

    def picture(*layers: tuple[Collection[Pixel], RGB]) -> NDArray[np.uint8]:
        diagram = Diagram(side, side, cell=max(WIDEST // (side + 1), 2))
        for pixels, color in layers:
            diagram.fill(((x - left, y - top) for x, y in pixels), color)
        if diagram.cell >= 10:
            diagram.mark_centres()
        for outline in outlines:
            diagram.outline([(x - left, y - top) for x, y in outline], width=1)
        return diagram.pixels

    faults = {"blue is missing": missing, "red is extra": extra, "amber is drawn twice": doubled}
    key = ", ".join(meaning for meaning, pixels in faults.items() if pixels) or "none"
    colors = SHAPE_COLORS * len(actual)
    return {
        "Expected": picture(*zip(expected, colors)),
        "Actual": picture(*zip(actual, colors), (doubled, AMBER)),
        f"Difference: {key}": picture(
            *((shape, MUTED) for shape in actual), (missing, BLUE), (extra, RED), (doubled, AMBER)
        ),
    }
