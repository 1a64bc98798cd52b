"""What the exercises whose answer is numbers have in common."""

from collections.abc import Sequence
from typing import Any

from rasterlab.exercises import answers
from rasterlab.exercises.checking import Case, Exercise, Trial
from rasterlab.exercises.diagnosis import Mistake


class Formula(Exercise):
    """It has a model: the formula, with a setting for every known way to get it wrong."""

    MISTAKES: Sequence[Mistake]

    def known_mistakes(self, trials: Sequence[Trial]) -> Sequence[Mistake]:
        return self.MISTAKES

    def model(self, case: Case, **settings: Any) -> Any:
        """What the formula gives when it makes these mistakes."""
        raise NotImplementedError

    def explains(self, trial: Trial, *, whole: bool = False, **settings: Any) -> bool:
        if trial.problem:
            return False
        wrong = self.model(trial.case, **settings)
        if not whole:
            return self.same(trial.answer, wrong)
        actual, wrong = answers.numbers(trial.answer), answers.numbers(wrong)
        near = (a.is_integer() and abs(a - b) < 1 + self.tolerance for a, b in zip(actual, wrong))
        return len(actual) == len(wrong) and all(near)
