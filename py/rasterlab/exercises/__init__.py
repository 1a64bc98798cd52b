"""Exercises: the reader writes one stage as a plain function, sees it draw, and has it checked."""

from collections.abc import Callable

from rasterlab.errors import RasterlabError
from rasterlab.exercises import colors, lines, positions, triangles
from rasterlab.exercises.checking import Exercise, Report

__all__ = ["EXERCISES", "Exercise", "Report", "exercise"]

EXERCISES: dict[str, Callable[[], Exercise]] = {
    "line": lines.LineExercise,
    "fill_triangle": triangles.FillExercise,
    "project": positions.ProjectExercise,
    "rotate": positions.RotateExercise,
    "shade": colors.ShadeExercise,
    "fade": colors.FadeExercise,
}


def exercise(name: str) -> Exercise:
    """One of the built-in exercises. Hand your function to its `check` or its `sketch`."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise RasterlabError(f"there is no exercise {name!r}; choose from {', '.join(EXERCISES)}")
    return EXERCISES[name]()
