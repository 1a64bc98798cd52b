"""An exercise as a sketch: a scene drawn with the reader's function, and a button to check it."""

from __future__ import annotations

import copy
import inspect
from functools import cache
from typing import TYPE_CHECKING, Any

from rasterlab.canvas import Canvas
from rasterlab.diagram import INK, PAPER
from rasterlab.exercises import answers, comparing, village
from rasterlab.exercises.answers import BadAnswer, Function
from rasterlab.sketch import Pictures, Sketch, Verdict

if TYPE_CHECKING:
    from rasterlab.exercises.checking import Exercise, Report

SHOWN_WIDTH = 640


class Stage:
    """The reader's function as a scene calls it, with its answers checked and put in one form.

    A call for pixels that goes wrong draws nothing, so that the rest of the scene still shows.
    """

    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.problem = ""  # with the first call that went wrong
        self.error: Exception | None = None
        self.has_worked = False

    def __call__(self, *arguments: Any) -> Any:
        if self.problem.endswith(answers.ENDLESS) and self.exercise.pixels:
            return frozenset()  # one endless loop is enough to wait for
        try:
            answer = self.exercise.read(self.function(*arguments))
        except Exception as error:
            if not self.error:
                call = answers.written(answers.name_of(self.function), arguments)
                self.problem = f"{call} {answers.what_happened(error, self.function)}"
                self.error = error
            if self.exercise.pixels:
                return frozenset()
            raise
        self.has_worked = True
        return answer


def build(exercise: Exercise, function: Function) -> Sketch:
    width, height = exercise.size
    sketch = Sketch(width, height, PAPER, scale=max(SHOWN_WIDTH // max(width, 1), 1))
    check = sketch.button("Check")
    shown = sketch.choice("Show", {"Your function": function, "The goal": exercise.solution})
    turn = None
    if exercise.draw and "turn" in inspect.signature(exercise.draw).parameters:
        turn = sketch.angle("Turn", village.TURN)
        sketch.orbit(yaw=turn)

    report = cache(lambda: exercise.check(function))

    @sketch.draw
    def draw(canvas: Canvas, time: float) -> None:
        if check.value:
            show_report(sketch, report())
        stage = Stage(exercise, shown.value)
        try:
            if exercise.draw is None:
                show_example(sketch, canvas, exercise, stage)
            else:
                exercise.draw(canvas, stage, **{} if turn is None else {"turn": turn.value})
        except Exception as error:
            if not stage.error and shown.value is exercise.solution:
                raise
            stage.problem = stage.problem or f"the scene cannot use its answers: {error}"
        if stage.error and not stage.has_worked and not isinstance(stage.error, BadAnswer):
            raise stage.error  # not one call worked, as after a typing slip: the editor marks it
        if stage.problem:
            sketch.readout("While drawing", Verdict(False, answers.sentence(stage.problem)))

    return sketch


def show_report(sketch: Sketch, report: Report) -> None:
    sketch.readout("Result", Verdict(report.ok, report.message.replace("\n", "\n\n")))
    if report.pictures:
        sketch.readout("Compared", Pictures(report.pictures))
    if report.numbers:
        sketch.readout("One case" if report.ok else "The smallest failing case", report.numbers)


def show_example(sketch: Sketch, canvas: Canvas, exercise: Exercise, stage: Stage) -> None:
    """With no scene to draw, show the function's answer to the largest case."""
    case = exercise.cases[-1]
    call = answers.written(answers.name_of(stage.function), case)
    answer = stage(*copy.deepcopy(case))
    if exercise.pixels:
        sketch.readout("Drawn", call)
        for x, y in answer:
            canvas.pset(x, y, INK)
    else:
        sketch.readout(call, comparing.shown(answer))
