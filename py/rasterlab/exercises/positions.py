"""The `project` and `rotate` exercises."""

import random
from collections.abc import Sequence
from math import cos, degrees, radians, sin
from typing import Any

from rasterlab.classic import project, rotate
from rasterlab.exercises import village
from rasterlab.exercises.checking import Case, Trial
from rasterlab.exercises.diagnosis import Mistake
from rasterlab.exercises.formulas import Formula


class ProjectExercise(Formula):
    """`project(x, y, depth, focal, width, height)` gives the point's place on the canvas."""

    MISTAKES = (
        Mistake(
            "y flipped",
            "your picture is upside down. The world's y runs up and the canvas's runs down, "
            "so subtract it from the middle.",
            [{"up": -1}],
        ),
        Mistake(
            "x flipped",
            "your picture is a mirror image. x runs to the right both in the world and on the "
            "canvas, and depth is positive in front of the eye.",
            [{"right": -1}],
        ),
        Mistake(
            "multiplied by depth",
            "far things come out larger. Divide by the depth instead.",
            [{"power": 1, "lens": lens} for lens in (1, 0, -1)],
        ),
        Mistake(
            "no focal length",
            "x / depth is a slope, not yet a number of pixels. Multiply it by `focal`.",
            [{"lens": 0}],
        ),
        Mistake(
            "not centred",
            "a point straight ahead belongs in the middle of the canvas, (width / 2, height / 2).",
            [{"middle": (0, 0)}, {"middle": (1, 1)}, {"middle": (0, 1)}],
        ),
        Mistake(
            "truncation",
            "your answers are whole numbers. Keep the fractions, or the scene will wobble as its "
            "corners jump from pixel to pixel.",
            [{"whole": True}],
        ),
    )

    def __init__(self) -> None:
        def case(rng: random.Random) -> Case:
            x, y = (rng.choice((-1, 1)) * rng.randint(1, 9) for _ in range(2))
            lens = rng.choice(((100, 160, 120), (424, 320, 240), (250, 200, 300)))
            return x, y, rng.randint(2, 13), *lens

        super().__init__(project.perspective, case, draw=village.with_project)

    def known_mistakes(self, trials: Sequence[Trial]) -> Sequence[Mistake]:
        # Without the divide, a reader picks some fixed scale to make the picture fit. Find it.
        forms: list[dict[str, Any]] = [{"power": 0}, {"power": 0, "lens": 0}]
        (x, _, _, focal, width, _), answer, _ = trials[-1]
        if isinstance(answer, tuple) and answer and (scale := abs((answer[0] - width / 2) / x)):
            forms += [{"power": 0, "lens": n, "gain": scale / focal**n} for n in (0, 1)]
        advice = "far things come out as large as near ones. Divide x and y by the depth."
        return (*self.MISTAKES, Mistake("no perspective divide", advice, forms))

    def model(self, case: Case, **settings: Any) -> Any:
        x, y, depth, focal, width, height = case
        get = settings.get
        scale = get("gain", 1) * focal ** get("lens", 1) * depth ** get("power", -1)
        across, down = get("middle", (0.5, 0.5))
        return across * width + get("right", 1) * scale * x, down * height - get(
            "up", 1
        ) * scale * y


class RotateExercise(Formula):
    """`rotate(x, y, z, angle_x, angle_y)` turns a point about x, then about y."""

    MISTAKES = (
        Mistake(
            "degrees for radians",
            "the angles come in degrees, but sin and cos take radians. Use math.radians().",
            [{"units": units} for units in ((float, float), (radians, float), (float, radians))]
            + [{"units": (degrees, degrees)}],
        ),
        Mistake(
            "the wrong order",
            "you turn about y and then about x, and turns do not commute. Turn about x first. "
            "With matrices that is Ry @ Rx: the one next to the point acts first.",
            [{"order": (1, 0)}],
        ),
        Mistake(
            "x turns the wrong way",
            "a quarter turn about x should carry y to z. Exchange the signs of its two sines.",
            [{"sign 0": -1}],
        ),
        Mistake(
            "y turns the wrong way",
            "a quarter turn about y should carry z to x. Exchange the signs of its two sines.",
            [{"sign 1": -1}],
        ),
        Mistake(
            "a coordinate overwritten",
            "one line of a turn uses the value that the line before has just changed, which "
            "squashes the scene. Work both out from the old values: `a, b = ..., ...`.",
            [{"stale": (p, q)} for p in (None, 0, 1) for q in (None, 0, 1)][1:],
        ),
        Mistake(
            "turns not chained",
            "the turn about y starts from the original z. It needs the z that the first turn gave.",
            [{"unchained": True}],
        ),
        Mistake(
            "angles swapped",
            "you turn about x by `angle_y`, and about y by `angle_x`.",
            [{"swapped": True}],
        ),
        Mistake(
            "y flipped",
            "your y has the wrong sign. In the world y runs up; only projection turns it over.",
            [{"up": -1}],
        ),
    )

    def __init__(self) -> None:
        rng = random.Random(1)
        axes = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
        quarters = [(90, 0), (0, 90), (90, 90)]
        cases: list[Case] = [(*axis, *angles) for axis in axes for angles in quarters]
        for _ in range(100):
            point = [rng.randint(-9, 9) for _ in range(3)]
            cases.append((*point, rng.randint(-180, 180), rng.randint(-180, 180)))
        super().__init__(rotate.x_then_y, cases, draw=village.with_rotate)

    def size_of(self, case: Case) -> float:
        return float(sum(map(abs, case[:3])) + sum(map(abs, case[3:])) / 360)

    def model(self, case: Case, **settings: Any) -> Any:
        get = settings.get
        point = list(case[:3])
        angles = case[:2:-1] if get("swapped") else case[3:]
        for axis in get("order", (0, 1)):
            angle = get("units", (radians, radians))[axis](angles[axis]) * get(f"sign {axis}", 1)
            i, j = (axis + 1) % 3, (axis + 2) % 3
            a, b = (case[i], case[j]) if get("unchained") else (point[i], point[j])
            point[i], point[j] = a * cos(angle) - b * sin(angle), a * sin(angle) + b * cos(angle)
            first_written = get("stale", (None, None))[axis]
            if first_written == 0:
                point[j] = point[i] * sin(angle) + b * cos(angle)
            elif first_written == 1:
                point[i] = a * cos(angle) - point[j] * sin(angle)
        return point[0], point[1] * get("up", 1), point[2]
