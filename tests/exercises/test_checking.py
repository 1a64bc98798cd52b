"""Reports, authors' own exercises, and functions that misbehave."""

import itertools
import random

import numpy as np
import pytest

import rasterlab as rl
from rasterlab.classic import edges, line, project
from rasterlab.diagram import AMBER, BLUE, RED
from rasterlab.exercises import EXERCISES
from tests.exercises import readers_answers as answers


def shows(picture, color):
    return bool((picture[..., :3] == color).all(axis=2).any())


def test_an_unknown_mistake_gets_the_smallest_failing_case():
    def almost(x1, y1, x2, y2):
        pixels = list(line.bresenham(x1, y1, x2, y2))
        return pixels[:2] + pixels[3:] if x2 - x1 == y2 - y1 else pixels

    report = rl.exercise("line").check(almost)
    assert report.mistakes == ()
    assert report.case == (4, 4, 6, 6)
    assert report.expected - report.actual == {(6, 6)}
    assert report.message.endswith("The smallest: almost(4, 4, 6, 6) leaves out (6, 6).")
    expected, actual, difference = report.pictures.values()
    assert expected.shape == actual.shape == difference.shape
    assert shows(difference, BLUE) and not shows(difference, RED)


def test_another_tie_rule_is_not_shown_as_a_difference():
    report = rl.exercise("line").check(lambda x1, y1, x2, y2: line.bresenham(x2, y2, x1, y1))
    assert list(report.pictures) == ["Expected", "Actual", "Difference: none"]


def test_a_doubled_edge_is_shown_on_the_triangles_that_share_it():
    report = rl.exercise("fill_triangle").check(answers.boxed(answers.closed))
    first, second = report.actual
    assert first & second
    assert shows(report.pictures["Difference: amber is drawn twice"], AMBER)


def test_a_formula_is_compared_in_numbers_and_in_scenes():
    report = rl.exercise("project").check(lambda x, y, *rest: project.perspective(x, -y, *rest))
    _, y, depth, focal, _, _ = report.case
    assert report.actual[1] - report.expected[1] == pytest.approx(2 * focal * y / depth)
    assert report.numbers["Difference"] == f"(0, {2 * focal * y / depth:g})"
    expected, actual, difference = report.pictures.values()
    assert (actual[::-1] == expected).all(axis=2).mean() > 0.99
    assert shows(difference, RED)


@pytest.mark.parametrize("name", EXERCISES)
def test_one_wrong_answer_among_right_ones_fails_and_is_not_given_a_name(name):
    exercise = rl.exercise(name)
    exercise.draw = None
    for case in random.Random(0).sample(exercise.cases, 5):
        target = case[0] if name == "fill_triangle" else case

        def spoiled(*arguments, target=target):
            answer = exercise.solution(*arguments)
            if arguments != target:
                return answer
            return [*answer, (90, 1)] if exercise.pixels else np.add(answer, 0.01)

        report = exercise.check(spoiled)
        assert not report
        assert report.mistakes == ()
        assert exercise.size_of(report.case) <= exercise.size_of(case)


def test_checks_are_repeatable():
    first, second = (rl.exercise("fill_triangle").check(answers.weights) for _ in range(2))
    assert first == second


def divides_by_zero(x1, y1, x2, y2):
    yield x1, y1 // (x2 - x1)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("line", divides_by_zero, f"Error at line {divides_by_zero.__code__.co_firstlineno + 1}"),
        ("line", lambda *_: None, "is a `return` or a `yield` missing?"),
        ("line", lambda *_: 5, "gave 5, not (x, y) pixels"),
        ("line", lambda x1, y1, x2, y2: (x1, y1), "gave 4, which is not an (x, y) pair"),
        ("line", lambda *_: [(0.5, 1)], "pixels are whole numbers"),
        ("line", lambda *_: [(np.nan, 1)], "not an (x, y) pair"),
        ("line", lambda *_: zip(itertools.count(), itertools.count()), "does its loop ever end?"),
        ("line", lambda x: [], "raised TypeError"),
        ("fill_triangle", lambda *_: None, "gave None"),
        ("fill_triangle", lambda *v: [*edges.fill(*v), (10**12, 0)], "should not draw"),
        ("project", lambda *_: (np.inf, 0), "finite numbers"),
        ("project", lambda *_: "left", "finite numbers"),
        ("project", lambda *_: (), "not ()"),
        ("rotate", lambda *_: (1, 2), "not (1, 2)"),
        ("shade", lambda *_: None, "gave None"),
        ("fade", lambda *_: (1, 1), "not (1, 1)"),
    ],
)
def test_the_wrong_sort_of_answer_is_explained(name, function, words):
    report = rl.exercise(name).check(function)
    assert not report
    assert report.mistakes == ()
    assert words in report.message


def lerp(a, b, t):
    return a + (b - a) * t


def lerp_exercise(**mistakes):
    return rl.Exercise(
        lerp, lambda rng: (rng.randint(0, 9), rng.randint(0, 9), rng.random()), mistakes
    )


def test_an_authors_exercise_passes_names_and_declines_to_guess():
    exercise = lerp_exercise(
        swapped=lambda a, b, t: lerp(b, a, t), offset=lambda a, b, t: a + b * t
    )
    assert exercise.check(lambda a, b, t: a * (1 - t) + b * t)
    assert exercise.check(lambda a, b, t: a * t + b * (1 - t)).mistakes == ("swapped",)
    assert exercise.check(lambda a, b, t: t * b + a).mistakes == ("offset",)
    assert exercise.check(lambda a, b, t: a).mistakes == ()


def test_mistakes_that_the_cases_cannot_tell_apart_are_not_named():
    exercise = lerp_exercise(one=lambda a, b, t: a, other=lambda a, b, t: a + 0 * t)
    assert exercise.check(lambda a, b, t: a).mistakes == ()


def test_a_failed_assert_shows_the_feedback():
    with pytest.raises(AssertionError, match="Y flipped"):
        assert rl.exercise("project").check(lambda *v: answers.homogeneous(*v, up=1))


def test_an_author_can_accept_any_answer_with_a_property():
    root = rl.Exercise(np.sqrt, [4, 9, 2], accept=lambda case, r: abs(r * r - case[0]) < 1e-9)
    assert root.check(lambda x: -(x**0.5))
    assert root.check(lambda x: x / 2).case == (2,)


def test_a_function_that_changes_its_arguments_does_not_spoil_the_cases():
    exercise = rl.Exercise(max, [([3, 9, 1],)])
    assert not exercise.check(lambda values: values.pop())
    assert exercise.cases == [([3, 9, 1],)]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rl.exercise("circle"), "choose from line, fill_triangle"),
        (lambda: rl.exercise("line").check("line"), "must be a function"),
        (lambda: rl.exercise("line").sketch(None), "must be a function"),
        (lambda: rl.Exercise(3, [1]), "the solution must be a function"),
        (lambda: rl.Exercise(abs, []), "at least one"),
        (lambda: rl.Exercise(abs, [1], ["oops"]), "must be a dict"),
        (lambda: rl.Exercise(abs, [1], {"oops": 1}), "'oops' must be a function"),
        (lambda: rl.Exercise(abs, [1], tolerance=-1), "tolerance"),
        (lambda: rl.Exercise(lambda x: 1 / x, [0]).check(abs), "own solution fails"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(rl.RasterlabError, match=words):
        call()
