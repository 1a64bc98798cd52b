"""Right answers pass however they are written; wrong ones get their own mistake named, or none."""

import pytest

import rasterlab as rl
from rasterlab.exercises import EXERCISES
from tests.exercises.readers_answers import RIGHT, WRONG


@pytest.fixture(scope="module")
def exercises():
    built = {name: rl.exercise(name) for name in EXERCISES}
    for exercise in built.values():
        exercise.draw = None  # the scenes have their own tests
    return built


@pytest.mark.parametrize(("name", "function"), RIGHT)
def test_right_answers_pass(exercises, name, function):
    report = exercises[name].check(function)
    assert report
    assert report.mistakes == ()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # wrong answers divide by zero
@pytest.mark.parametrize(
    ("name", "mistakes", "function"), WRONG, ids=[f"{n}: {sorted(m)}" for n, m, _ in WRONG]
)
def test_wrong_answers_get_exactly_their_mistakes_named(exercises, name, mistakes, function):
    report = exercises[name].check(function)
    assert not report
    assert set(report.mistakes) == mistakes
    assert all(mistake.lower() in report.message.lower() for mistake in mistakes)
    assert "The smallest: " in report.message
