"""The `shade` and `fade` exercises."""

import random
from typing import Any

from rasterlab.classic import blend, shade
from rasterlab.classic.vectors import Vector, cross, dot, normalize, subtract
from rasterlab.exercises import village
from rasterlab.exercises.checking import Case, Trial
from rasterlab.exercises.diagnosis import Mistake
from rasterlab.exercises.formulas import Formula


def levels(what: str) -> Mistake:
    return Mistake("0 to 255", f"{what} runs from 0 to 1 here, not to 255.", [{"full": 255}])


class ShadeExercise(Formula):
    """`shade(a, b, c, light)` gives the brightness of the face with those corners."""

    MISTAKES = (
        Mistake(
            "the wrong order",
            "the faces that should be dark are lit. Either the cross product is backwards, or "
            "the light is: use (b - a) x (c - a), and `light` already points towards the light.",
            [{"sign": -1}],
        ),
        Mistake(
            "normal not normalized",
            "large faces come out brighter. A cross product grows with the area: "
            "divide it by its length.",
            [{"normal": tuple}, {"normal": tuple, "most": 1}],
        ),
        Mistake(
            "light not normalized",
            "the brightness grows with the length of `light`. Divide that by its length too.",
            [{"light": tuple}, {"light": tuple, "limit": 1}],
        ),
        Mistake(
            "negative light",
            "a face turned away from the light gets less than none. Use max(0, ...).",
            [{"behind": 1}],
        ),
        Mistake(
            "lit from behind",
            "a face turned away from the light is lit as if it faced it. Use max(0, ...), not abs.",
            [{"behind": -1}],
        ),
        levels("brightness"),
    )

    def __init__(self) -> None:
        def case(rng: random.Random) -> Case:
            reach = rng.choice((1, 1, 2, 5))
            while True:
                a, b, c, light = (_vector(rng, reach) for _ in range(4))
                if any(light) and any(cross(subtract(b, a), subtract(c, a))):
                    return a, b, c, light

        super().__init__(shade.lambert, case, draw=village.with_shade)

    def model(self, case: Case, **settings: Any) -> Any:
        a, b, c, light = case
        get = settings.get
        normal = get("normal", normalize)(cross(subtract(b, a), subtract(c, a)))
        facing = get("sign", 1) * dot(normal, get("light", normalize)(light))
        brightness = facing if facing > 0 else facing * get("behind", 0)
        return min(brightness, get("most", get("limit", brightness))) * get("full", 1)


class FadeExercise(Formula):
    """`fade(depth, near_clear, near_solid, far_solid, far_clear)` gives the alpha at a depth."""

    MISTAKES = (
        Mistake(
            "alpha inverted",
            "you give how transparent the fragment is. Alpha is how solid it is: 1 in the middle.",
            [{"inverted": True}],
        ),
        Mistake(
            "a ramp runs backwards",
            "alpha should rise from `near_clear` to `near_solid`, and fall from `far_solid` to "
            "`far_clear`. Measure each ramp from its clear end.",
            [{"backwards": sides} for sides in (("near",), ("far",), ("near", "far"))],
        ),
        Mistake(
            "a ramp is missing",
            "there are two: things fade in as they leave the eye, and out again in the distance.",
            [{"missing": "near"}, {"missing": "far"}],
        ),
        Mistake(
            "not clamped",
            "a ramp carries on past its end. Keep alpha from 0 to 1.",
            [{"least": -1e9}, {"most": 1e9}, {"least": -1e9, "most": 1e9}],
        ),
        Mistake(
            "ramp not scaled",
            "you use the distance into a ramp as it is. Divide it by the ramp's length.",
            [{"unscaled": True}],
        ),
        Mistake(
            "truncation",
            "alpha is 0 all along both ramps, as int() or // would make it. Keep the fraction.",
            [{"truncated": True}],
        ),
        levels("alpha"),
    )

    def __init__(self) -> None:
        rng = random.Random(1)
        cases: list[Case] = [(depth, 1, 5, 7, 11) for depth in range(13)]
        for _ in range(100):
            cases.append((rng.randint(0, 160) / 4, *sorted(rng.sample(range(2, 38), 4))))
        super().__init__(blend.fade, cases, draw=village.with_fade)

    def explains(self, trial: Trial, **settings: Any) -> bool:
        depth, *distances = trial.case
        # Where a wrong ramp jumps, `<` and `<=` give different values for the same mistake.
        at_a_jump = depth in distances and not trial.problem
        beside = [(depth + hair, *distances) for hair in ((0, -1e-9, 1e-9) if at_a_jump else (0,))]
        explains = super().explains
        return any(explains(trial._replace(case=case), **settings) for case in beside)

    def model(self, case: Case, **settings: Any) -> Any:
        depth, near_clear, near_solid, far_solid, far_clear = case
        get = settings.get
        ramps = {
            "near": (depth - near_clear, near_solid - near_clear),
            "far": (far_clear - depth, far_clear - far_solid),
        }
        alphas = []
        for side, (into, length) in ramps.items():
            alpha = into / length
            if 0 < alpha < 1:
                alpha = 1 - alpha if side in get("backwards", ()) else alpha
                alpha = alpha * length if get("unscaled") else alpha
                alpha = 0 if get("truncated") else alpha
            else:
                alpha = max(get("least", 0), min(alpha, get("most", 1)))
            if side != get("missing"):
                alphas.append((into / length, alpha))
        _, alpha = min(alphas)  # the ramp that this depth is least far along
        return (1 - alpha if get("inverted") else alpha) * get("full", 1)


def _vector(rng: random.Random, reach: int) -> Vector:
    return rng.randint(-reach, reach), rng.randint(-reach, reach), rng.randint(-reach, reach)
