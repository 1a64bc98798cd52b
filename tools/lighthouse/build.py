"""The geometry, one function a feature."""

import numpy as np

from tools.lighthouse import plan
from tools.lighthouse.plan import GRASS_LEVEL, TOWER, Array
from tools.lighthouse.surfaces import Obj, lathe, turn

DECK = 1.03  # the height of the gallery


def build() -> Obj:
    obj, random = Obj(), np.random.default_rng(4)
    sea(obj)
    island(obj, random)
    keel(obj, random)
    tower(obj)
    cottage(obj)
    jetty(obj)
    boat(obj)
    for x, z, height in (0.06, -0.47, 0.36), (-0.1, -0.5, 0.27), (-0.53, 0, 0.22):
        pine(obj, (x, z), height)
    obj.sheet(lathe(TOWER, [(0.07, DECK + 0.05), (0.07, DECK + 0.17)], 8), "lamp", smooth=False)
    return obj


def rough(random: np.random.Generator, sides: int, amount: float) -> Array:
    """A random offset for each corner of a ring."""
    offsets = random.uniform(-amount, amount, sides)
    return np.append(offsets, offsets[0])


def sea(obj: Obj) -> None:
    under_the_shore = lathe(plan.ISLAND, [(plan.shore(turn(48)) - 0.06, 0)], 48)
    surface = np.concatenate([lathe((0, 0), [(1, 0)], 48), under_the_shore])
    obj.sheet(surface, plan.SEA, smooth=True, plan=True)
    obj.sheet(lathe((0, 0), [(1, -0.2), (1, 0)], 48), plan.DEPTHS, smooth=True)


def keel(obj: Obj, random: np.random.Generator) -> None:
    """The rock that hangs under the sea."""
    ledges = [
        (radius + rough(random, 16, 0.09), y + rough(random, 16, 0.05))
        for radius, y in ((0.3, -0.68), (0.58, -0.52), (0.8, -0.36))
    ]
    obj.sheet(lathe((0, 0), [(0, -0.86), *ledges, (0.96, -0.2)], 16), "bedrock", smooth=False)
    obj.sheet(lathe((0, 0), [(0.93, -0.2), (1, -0.2)], 48), "bedrock", smooth=False)


def island(obj: Obj, random: np.random.Generator) -> None:
    sides = 26
    shore = plan.shore(turn(sides))
    rim = shore * 0.86 + rough(random, sides, 0.015), 0.165 + rough(random, sides, 0.012)
    ledges = [
        (shore * share + rough(random, sides, 0.03), y + rough(random, sides, 0.018))
        for share, y in ((0.97, 0.05), (0.89, 0.1))
    ]
    obj.sheet(lathe(plan.ISLAND, [(shore, -0.01), *ledges, rim], sides), plan.CLIFF, smooth=False)
    turf = lathe(plan.ISLAND, [rim, (shore * 0.76, GRASS_LEVEL), (0, GRASS_LEVEL)], sides)
    obj.sheet(turf, plan.GRASS, smooth=True, plan=True)
    for place, size in plan.ROCKS.items():
        waist = size * (0.75 + rough(random, 6, 0.2)), size * (0.8 + rough(random, 6, 0.25))
        obj.sheet(lathe(place, [(size * 1.1, -0.01), waist, (0, size * 1.4)], 6), "stone", False)


def tower(obj: Obj) -> None:
    def turned(paint: str, sides: int, *profile: tuple[float, float]) -> None:
        obj.sheet(lathe(TOWER, [(r, DECK + y) for r, y in profile], sides), paint, smooth=False)

    taper = np.linspace(0, 1, 5)
    wall = [(0.105 + 0.07 * (1 - t) ** 1.4, 0.19 + (DECK - 0.25) * t) for t in taper]
    obj.sheet(lathe(TOWER, wall, 20), plan.MASONRY, smooth=True)
    turned("iron", 20, (0.105, -0.06), (0.165, -0.018), (0.165, 0), (0, 0))
    turned("iron", 20, (0.16, 0.066), (0.16, 0.076), (0.15, 0.076), (0.15, 0.066), (0.16, 0.066))
    turned("red", 8, (0.08, 0), (0.08, 0.05), (0, 0.05))
    turned("red", 16, (0, 0.17), (0.112, 0.17), (0.07, 0.225), (0.012, 0.27), (0, 0.34))
    for radius, count, top in (0.155, 10, 0.07), (0.072, 8, 0.17):
        for x, _, z in lathe(TOWER, [(radius, 0)], count)[0, 1:]:
            obj.sheet(lathe((x, z), [(0.006, DECK), (0.006, DECK + top)], 3), "iron", smooth=True)


def cottage(obj: Obj) -> None:
    middle = np.array([plan.COTTAGE[0], GRASS_LEVEL, plan.COTTAGE[1]])
    for side in 1, -1:  # the back half is the front half, turned round
        front = [(-0.16, -0.03, 0.11), (0.16, -0.03, 0.11), (0.16, 0.16, 0.11), (-0.16, 0.16, 0.11)]
        end = [(0.16, -0.03, 0.11), (0.16, -0.03, -0.11), (0.16, 0.16, -0.11), (0.16, 0.16, 0.11)]
        gable = [(0.16, 0.16, 0.11), (0.16, 0.16, -0.11), (0.16, 0.27, 0)]
        roof = [(-0.185, 0.14, 0.135), (0.185, 0.14, 0.135), (0.185, 0.275, 0), (-0.185, 0.275, 0)]
        eaves = np.subtract(roof, (0, 0.004, 0))[::-1]
        flip = (side, 1, side)
        obj.polygon(middle + np.multiply(front, flip), plan.FRONT)
        obj.polygon(middle + np.multiply(end, flip), "white")
        obj.polygon(middle + np.multiply(gable, flip), "white")
        obj.polygon(middle + np.multiply(roof, flip), plan.ROOF)
        obj.polygon(middle + np.multiply(eaves, flip), "wood")
    x, y, z = middle
    obj.box((x + 0.07, y + 0.2, z - 0.05), (x + 0.12, y + 0.33, z), "red")


def jetty(obj: Obj) -> None:
    x = plan.COTTAGE[0]
    for plank in range(9):
        y, z = max(0.06, 0.18 - 0.03 * plank), 0.26 + 0.05 * plank
        obj.box((x - 0.055, y - 0.016, z), (x + 0.055, y, z + 0.043), "wood")
    for dx in -0.06, 0.06:
        for z in 0.5, 0.68:
            post = [(0.012, -0.01), (0.012, 0.1), (0, 0.1)]
            obj.sheet(lathe((x + dx, z), post, 5), "bedrock", smooth=False)


def boat(obj: Obj) -> None:
    cos, sin = np.cos(0.1), np.sin(0.1)

    def afloat(points: Array) -> Array:
        heading = np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
        return np.asarray(points @ heading + (plan.BOAT[0], 0, plan.BOAT[1]))

    slim = (1, 1, 0.4)
    obj.sheet(afloat(lathe((0, 0), [(0.11, -0.01), (0.16, 0.05)], 8) * slim), "red", smooth=False)
    obj.sheet(afloat(lathe((0, 0), [(0.16, 0.05), (0, 0.04)], 8) * slim), "wood", smooth=False)
    obj.sheet(afloat(lathe((0.02, 0), [(0.006, 0.04), (0.004, 0.38)], 4)), "wood", smooth=True)
    main = [(-0.14, 0.085, -0.02), (0.012, 0.075, 0), (0.014, 0.37, 0)]
    jib = [(0.032, 0.075, -0.01), (0.155, 0.06, 0), (0.026, 0.32, 0)]
    for sail in afloat(np.array([main, jib])):
        obj.polygon(sail, "white")
        obj.polygon(sail[::-1] - (0, 0, 0.002), "white")


def pine(obj: Obj, place: tuple[float, float], height: float) -> None:
    tiers = [(0.05, -0.1), (0.05, 0.15), (0.3, 0.15), (0.12, 0.45), (0.23, 0.43), (0.07, 0.7)]
    profile = [(r * height, GRASS_LEVEL + y * height) for r, y in (*tiers, (0.15, 0.68), (0, 1))]
    obj.sheet(lathe(place, profile[:2], 7), "bedrock", smooth=False)
    obj.sheet(lathe(place, profile[1:], 7), "pine", smooth=False)
