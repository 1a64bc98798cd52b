"""An exercise is a right answer, some cases and some known mistakes. Checking gives a report."""

import contextlib
import copy
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rasterlab import arguments
from rasterlab.canvas import Canvas
from rasterlab.errors import RasterlabError
from rasterlab.exercises import answers, comparing, figure
from rasterlab.exercises.answers import Function
from rasterlab.exercises.diagnosis import Mistake, diagnose
from rasterlab.sketch import Sketch

Case = tuple[Any, ...]

RANDOM_CASES = 200


class Trial(NamedTuple):
    """One case, and what the function made of it: an answer, or else a problem."""

    case: Case
    answer: Any
    problem: str = ""


@dataclass(frozen=True, repr=False)
class Report:
    """True if the function passed. In pytest, `assert report` shows the message if not."""

    ok: bool
    message: str
    mistakes: tuple[str, ...]  # by name; empty unless they account for every case
    case: Case  # the smallest that fails; after a pass, one example
    expected: Any
    actual: Any  # None if the function raised or gave the wrong sort of thing
    pictures: comparing.Pictures = field(compare=False)  # expected, actual and difference
    numbers: dict[str, str]  # the same three as text, where the answer is numbers

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


class Exercise:
    """Something for a reader to write as one function.

    solution: a right answer. It gives a number or several; with `pixels`, (x, y) pairs.
    cases: tuples of arguments, or a function that makes one from a `random.Random`.
    mistakes: what to tell the reader -> a function that makes that mistake.
    accept: `accept(arguments, answer)`, where several answers are right.
    draw: `draw(canvas, function)` shows the function at work, on a canvas of `size`.
        If it also has a parameter `turn`, the reader gets a slider for that angle.
    """

    def __init__(
        self,
        solution: Function,
        cases: Iterable[Case] | Callable[[random.Random], Case],
        mistakes: Mapping[str, Function] | None = None,
        *,
        pixels: bool = False,
        tolerance: float = 1e-3,
        accept: Callable[[Case, Any], bool] | None = None,
        draw: Function | None = None,
        size: tuple[int, int] = (160, 120),
        seed: int = 0,
    ) -> None:
        self.solution = _function(solution, "the solution")
        if not isinstance(mistakes or {}, Mapping):
            raise RasterlabError("mistakes must be a dict from each message to a wrong function")
        self.mistakes = [
            Mistake(str(text), "", [{"wrong": _function(wrong, f"the mistake {text!r}")}])
            for text, wrong in (mistakes or {}).items()
        ]
        self.accept = accept and _function(accept, "accept")
        self.draw = draw and _function(draw, "draw")
        self.pixels = arguments.flag("pixels", pixels)
        self.tolerance = arguments.number("tolerance", tolerance, low=0)
        self.size = size
        if callable(cases):
            rng = random.Random(seed)
            cases = [cases(rng) for _ in range(RANDOM_CASES)]
        if not isinstance(cases, Iterable) or not (cases := list(cases)):
            raise RasterlabError("cases must hold at least one tuple of arguments, or make them")
        as_tuples = (case if isinstance(case, tuple) else (case,) for case in cases)
        self.cases = sorted(as_tuples, key=self.size_of)

    def check(self, function: Function) -> Report:
        """Try a function on every case, and say what is wrong with it, if anything."""
        _function(function, "the answer to check")
        trials = []
        for case in self.cases:
            trials.append(self.attempt(function, case))
            if trials[-1].problem == answers.ENDLESS:  # each such case takes long to give up on
                break
        failed = [t for t in trials if t.problem or not self.accepts(t.case, t.answer)]
        mistakes = self.diagnose(trials) if failed and len(trials) == len(self.cases) else []
        if mistakes:  # an answer shows a mistake better than a crash does
            failed.sort(key=lambda trial: bool(trial.problem))
        shown = failed[0] if failed else trials[len(trials) * 3 // 4]
        expected = self.expected(shown.case)
        if failed:
            lines = [*map(str, mistakes)]
            lines.append(
                f"{len(failed)} of {len(trials)} cases fail. The smallest: "
                + self.failure(answers.name_of(function), shown, expected)
            )
        else:
            lines = [f"Correct on all {len(trials)} cases."]
        return Report(
            ok=not failed,
            message="\n".join(lines),
            mistakes=tuple(mistake.name for mistake in mistakes),
            case=shown.case,
            expected=expected,
            actual=shown.answer,
            pictures=self.pictures(function, shown, expected),
            numbers={} if self.pixels else comparing.table(shown.case, expected, shown.answer),
        )

    def sketch(self, function: Function) -> Sketch:
        """A figure that draws with the function, and has a button to check it."""
        return figure.build(self, _function(function, "the answer to draw with"))

    # The steps of a check. The built-in exercises replace some of them.

    def size_of(self, case: Case) -> float:
        """Smaller cases are easier to follow by hand, and are reported first."""
        return _magnitude(case)

    def read(self, answer: object) -> Any:
        """A function's result in one form: a set of pixels, a number or a tuple of numbers."""
        if self.pixels:
            return answers.pixels(answer)
        values = answers.numbers(answer)
        return values[0] if len(values) == 1 else values

    def run(self, function: Function, case: Case) -> Any:
        # Copies, so that a function which changes its arguments cannot spoil the cases.
        return self.read(function(*copy.deepcopy(case)))

    def attempt(self, function: Function, case: Case) -> Trial:
        try:
            return Trial(case, self.run(function, case))
        except Exception as error:
            return Trial(case, None, answers.what_happened(error, function))

    def expected(self, case: Case) -> Any:
        trial = self.attempt(self.solution, case)
        if trial.problem:
            call = answers.written(answers.name_of(self.solution), case)
            raise RasterlabError(f"the exercise's own solution fails: {call} {trial.problem}")
        return trial.answer

    def same(self, one: Any, other: Any) -> bool:
        if self.pixels:
            return bool(one == other)
        one, other = answers.numbers(one), answers.numbers(other)
        close = (math.isclose(a, b, abs_tol=self.tolerance) for a, b in zip(one, other))
        return len(one) == len(other) and all(close)

    def accepts(self, case: Case, answer: Any) -> bool:
        return self.accept(case, answer) if self.accept else self.same(answer, self.expected(case))

    def known_mistakes(self, trials: Sequence[Trial]) -> Sequence[Mistake]:
        return self.mistakes

    def explains(self, trial: Trial, **settings: Any) -> bool:
        """Would a function that makes these mistakes have done just this?"""
        wrong = self.attempt(settings["wrong"], trial.case)
        if wrong.problem or trial.problem:
            return bool(wrong.problem and trial.problem)
        return self.same(wrong.answer, trial.answer)

    def diagnose(self, trials: Sequence[Trial]) -> list[Mistake]:
        def explains_all(**settings: Any) -> bool:
            return all(self.explains(trial, **settings) for trial in trials)

        return diagnose(self.known_mistakes(trials), explains_all)

    def failure(self, name: str, trial: Trial, expected: Any) -> str:
        """One sentence on a case that failed."""
        if trial.problem:
            outcome = trial.problem
        elif self.pixels:
            outcome = comparing.in_words(*self.wrong_pixels(trial, expected))
        else:
            outcome = (
                f"should give {comparing.shown(expected)}, not {comparing.shown(trial.answer)}"
            )
        return answers.sentence(f"{answers.written(name, trial.case)} {outcome}")

    def wrong_pixels(self, trial: Trial, expected: Any) -> comparing.Differences:
        """The pixels that are missing, and those that should not be there."""
        if not trial.problem and self.accepts(trial.case, trial.answer):
            return frozenset(), frozenset()
        actual = trial.answer or frozenset()
        return expected - actual, actual - expected

    def pictures(self, function: Function, trial: Trial, expected: Any) -> comparing.Pictures:
        if self.pixels:
            wrong = self.wrong_pixels(trial, expected)
            return comparing.grids([expected], [trial.answer or frozenset()], wrong, outlines=[])
        if not self.draw:
            return {}
        wanted, drawn = Canvas(*self.size), Canvas(*self.size)
        self.draw(wanted, self.solution)
        with contextlib.suppress(Exception):  # the message already says what went wrong
            self.draw(drawn, figure.Stage(self, function))
        return comparing.scenes(wanted.pixels, drawn.pixels)


def _function(value: Function, what: str) -> Function:
    if not callable(value):
        arguments.refuse(what, "a function", value)
    return value


def _magnitude(value: object) -> float:
    if isinstance(value, tuple | list):
        return sum(map(_magnitude, value))
    return abs(value) if isinstance(value, int | float) else 0
