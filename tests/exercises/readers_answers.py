"""Answers as different readers write them: right ones, and wrong ones by the mistake they make."""

import math
from fractions import Fraction
from functools import partial
from math import ceil, cos, floor, radians, sin

import numpy as np

from rasterlab.classic import blend, edges, line, project, rotate, scanline, shade

RIGHT = []  # (exercise, function)
WRONG = []  # (exercise, the names of its mistakes, function)


def right(exercise, *functions):
    RIGHT.extend((exercise, function) for function in functions)


def wrong(exercise, mistakes, *functions):
    names = {name for name in mistakes.split(" + ") if name}
    WRONG.extend((exercise, names, function) for function in functions)


# line


def dda(x1, y1, x2, y2, to_pixel=round, extra=1):
    n = max(abs(x2 - x1), abs(y2 - y1))
    x, y, pixels = x1, y1, []
    for _ in range(n + extra):
        pixels.append((to_pixel(x), to_pixel(y)))
        x, y = x + (x2 - x1) / (n or 1), y + (y2 - y1) / (n or 1)
    return pixels


def zingl(x1, y1, x2, y2):
    dx, dy = abs(x2 - x1), -abs(y2 - y1)
    error = dx + dy
    while True:
        yield x1, y1
        if (x1, y1) == (x2, y2):
            return
        doubled = 2 * error
        if doubled >= dy:
            error, x1 = error + dy, x1 + (1 if x1 < x2 else -1)
        if doubled <= dx:
            error, y1 = error + dx, y1 + (1 if y1 < y2 else -1)


def swapping(x1, y1, x2, y2, swap_back=True, sort=True, extra=1, offset=round):
    if steep := abs(y2 - y1) > abs(x2 - x1):
        x1, y1, x2, y2 = y1, x1, y2, x2
    if sort and x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    for x in range(x1, x2 + extra):
        y = y1 + offset((x - x1) * (y2 - y1) / (x2 - x1 or 1))
        yield (y, x) if steep and swap_back else (x, y)


def linspace(x1, y1, x2, y2, to_pixel=np.rint):
    return to_pixel(np.linspace((x1, y1), (x2, y2), max(abs(x2 - x1), abs(y2 - y1)) + 1))


def slope(x1, y1, x2, y2, to_pixel=round):
    m = (y2 - y1) / (x2 - x1)
    return [(x, to_pixel(y1 + m * (x - x1))) for x in range(x1, x2 + 1)]


def by_columns(x1, y1, x2, y2):
    if x1 == x2:
        return {(x1, y) for y in range(min(y1, y2), max(y1, y2) + 1)}
    return slope(x1, y1, x2, y2) if x1 < x2 else slope(x2, y2, x1, y1)


def shallow_bresenham(x1, y1, x2, y2):
    error, y = 0, y1
    for x in range(x1, x2 + 1) if x1 <= x2 else range(x1, x2 - 1, -1):
        yield x, y
        error += abs(y2 - y1)
        if 2 * error >= abs(x2 - x1):
            y, error = y + (1 if y2 > y1 else -1), error - abs(x2 - x1)


def blended(x1, y1, x2, y2, steps=None):
    n = steps or max(abs(x2 - x1), abs(y2 - y1), 1)
    ts = [i / n for i in range(n + 1)]
    return [(int(x1 * (1 - t) + x2 * t), int(y1 * (1 - t) + y2 * t)) for t in ts]


right("line", line.bresenham, line.blend_ends, dda, zingl, swapping, linspace)
right("line", lambda x1, y1, x2, y2: zingl(x2, y2, x1, y1))
wrong("line", "truncation", partial(dda, to_pixel=int), partial(swapping, offset=int), blended)
wrong("line", "truncation", partial(swapping, offset=floor), partial(linspace, to_pixel=np.floor))
wrong("line", "truncation + too many steps", partial(blended, steps=256))
wrong("line", "too many steps", partial(line.blend_ends, steps=256))
wrong("line", "steep lines with gaps", by_columns, lambda *v: slope(*min(v, v[2:] + v[:2])))
wrong("line", "steep lines with gaps + one direction only", slope)
wrong(
    "line", "steep lines with gaps + one direction only + truncation", partial(slope, to_pixel=int)
)
wrong(
    "line", "shallow lines with gaps", lambda a, b, c, d: [p[::-1] for p in by_columns(b, a, d, c)]
)
wrong("line", "steep lines stop short", shallow_bresenham)
wrong("line", "steep lines not swapped back", partial(swapping, swap_back=False))
wrong("line", "one direction only", partial(swapping, sort=False))
wrong("line", "an end is missing", partial(dda, extra=0), partial(swapping, extra=0))
wrong("line", "x and y swapped", lambda x1, y1, x2, y2: dda(y1, x1, y2, x2))
wrong("line", "y flipped", lambda *v: [(x, 119 - y) for x, y in zingl(*v)])
wrong("line", "y flipped", lambda x1, y1, x2, y2: dda(x1, -y1, x2, -y2))
wrong("line", "y flipped", lambda x1, y1, x2, y2: dda(x1, y1, x2, 2 * y1 - y2))
wrong("line", "", lambda x1, y1, x2, y2: [(x1, y1), (x2, y2)], lambda *v: [])
wrong("line", "", lambda *v: [(x + 1, y) for x, y in dda(*v)], partial(dda, to_pixel=ceil))
wrong("line", "", lambda *v: [pixel for pixel in dda(*v) if pixel != (6, 5)])
wrong("line", "", lambda *v: dda(*v) if v[:2] != v[2:] else 1 / 0)


# fill_triangle


def boxed(inside, at=0.5, corner=float, extra=1):
    """A bounding-box fill; `inside` gets the three edge values and the three edges' directions."""

    def fill_triangle(*values):
        xs, ys = [corner(v) for v in values[::2]], [corner(v) for v in values[1::2]]
        sides = [(xs[i] - xs[i - 1], ys[i] - ys[i - 1]) for i in range(3)]
        for y in range(int(min(ys)), int(max(ys)) + extra):
            for x in range(int(min(xs)), int(max(xs)) + extra):
                e = [
                    dx * (y + at - ys[i]) - dy * (x + at - xs[i])
                    for i, (dx, dy) in enumerate(sides)
                ]
                if inside(e, sides):
                    yield x, y

    return fill_triangle


def owning(owns):
    def inside(values, sides):
        sign = 1 if sum(values) > 0 else -1
        return all(
            sign * e > 0 or (e == 0 and owns(sign * dx, sign * dy))
            for e, (dx, dy) in zip(values, sides)
        )

    return inside


def closed(values, sides):
    return min(values) >= 0 or max(values) <= 0


def strict(values, sides):
    return min(values) > 0 or max(values) < 0


def rows(span, at=0.5):
    """A scanline fill in exact fractions; `span` turns two crossings into columns."""

    def fill_triangle(*values):
        points = [(Fraction(values[i]), Fraction(values[i + 1])) for i in (0, 2, 4)]
        pixels = []
        for y in range(-1, 20):
            height = y + Fraction(at)
            xs = [
                xa + (xb - xa) * (height - ya) / (yb - ya)
                for (xa, ya), (xb, yb) in zip(points, points[1:] + points[:1])
                if (ya <= height) != (yb <= height)
            ]
            pixels += [(x, y) for x in (span(min(xs), max(xs)) if xs else ())]
        return pixels

    return fill_triangle


def weights(x1, y1, x2, y2, x3, y3, at=0.5, keep=np.greater_equal):
    y, x = np.mgrid[:20, :20] + at
    whole = (y2 - y3) * (x1 - x3) + (x3 - x2) * (y1 - y3)
    u = ((y2 - y3) * (x - x3) + (x3 - x2) * (y - y3)) / whole
    v = ((y3 - y1) * (x - x3) + (x1 - x3) * (y - y3)) / whole
    w = ((y1 - y2) * (x - x1) + (x2 - x1) * (y - y1)) / whole
    return np.argwhere((keep(u, 0) & keep(v, 0) & keep(w, 0)).T)


top_left = owning(lambda dx, dy: (dy, -dx) < (0, 0))
centres = rows(lambda left, right: range(ceil(left - 0.5), ceil(right - 0.5)))
FILL = "fill_triangle"
right(FILL, edges.fill, scanline.fill, scanline.fill_with_tables, boxed(top_left), centres)
right(FILL, boxed(owning(lambda dx, dy: (dy, -dx) > (0, 0))))  # bottom-right
right(FILL, boxed(owning(lambda dx, dy: (dx, dy) > (0, 0))))
right(FILL, rows(lambda left, right: range(floor(left + 0.5), floor(right + 0.5))))
wrong(FILL, "shared edges doubled", boxed(closed), weights)
wrong(FILL, "shared edges doubled", rows(lambda a, b: range(ceil(a - 0.5), floor(b - 0.5) + 1)))
wrong(FILL, "shared edges cracked", boxed(strict), partial(weights, keep=np.greater))
wrong(FILL, "one winding only", boxed(lambda e, s: sum(e) > 0 and top_left(e, s)))
wrong(
    FILL, "one winding only", lambda *v: centres(*v) if edges.edge(v[:2], v[2:4], v[4:]) < 0 else []
)
wrong(FILL, "one winding only + shared edges cracked", boxed(lambda e, s: min(e) > 0))
wrong(FILL, "one winding only + shared edges doubled", boxed(lambda e, s: max(e) <= 0))
CORNERS = "corners sampled, not centres"
wrong(FILL, CORNERS, boxed(top_left, at=0), boxed(closed, at=0), partial(weights, at=0))
wrong(FILL, CORNERS, rows(lambda a, b: range(ceil(a), ceil(b)), at=0), rows(scanline.centres, at=0))
wrong(FILL, f"{CORNERS} + one winding only", boxed(lambda e, s: min(e) >= 0, at=0))
wrong(FILL, f"{CORNERS} + truncation", rows(lambda a, b: range(int(a), int(b) + 1), at=0))
wrong(FILL, "truncation", boxed(top_left, corner=int), boxed(top_left, extra=0))
wrong(FILL, "truncation", rows(lambda a, b: range(int(a), int(b))))
wrong(FILL, "truncation", rows(lambda a, b: range(int(a), int(b) + 1)))
wrong(FILL, "truncation", lambda *v: weights(*(value // 1 for value in v)))
wrong(FILL, "spans too long", rows(lambda a, b: range(round(a), round(b) + 1)))
wrong(FILL, "y flipped", lambda *v: [(x, 119 - y) for x, y in centres(*v)])
wrong(FILL, "y flipped", lambda a, b, c, d, e, f: edges.fill(a, -b, c, -d, e, -f))
wrong(FILL, "x and y swapped", lambda *v: weights(*v)[:, ::-1])
wrong(FILL, "", boxed(lambda e, s: True), lambda *v: [], lambda *v: centres(*v)[1:])
wrong(FILL, "", lambda *v: [(x + 2, y) for x, y in centres(*v)])


# project


def homogeneous(x, y, depth, focal, width, height, up=-1, divide=True):
    lens = np.array([[focal, 0, 0], [0, up * focal, 0], [0, 0, 1]]) @ (x, y, depth)
    return lens[:2] / (lens[2] if divide else 1) + (width // 2, height // 2)


def through_ndc(x, y, depth, focal, width, height):
    u, v = x / depth * focal / (width / 2), y / depth * focal / (height / 2)
    return [(u + 1) * width / 2, (1 - v) * height / 2]


right("project", project.perspective, homogeneous, through_ndc)
wrong("project", "y flipped", partial(homogeneous, up=1))
wrong("project", "y flipped", lambda x, y, d, f, w, h: (w / 2 + f * x / d, h / 2 + f * y / d))
wrong("project", "x flipped + y flipped", lambda x, y, d, *lens: through_ndc(x, y, -d, *lens))
wrong("project", "no perspective divide", partial(homogeneous, divide=False))
wrong("project", "no perspective divide", lambda x, y, d, f, w, h: (w / 2 + x, h / 2 - y))
wrong("project", "no perspective divide", lambda x, y, d, *lens: through_ndc(x, y, 800, *lens))
wrong("project", "no perspective divide + y flipped", partial(homogeneous, up=1, divide=False))
wrong("project", "multiplied by depth", lambda x, y, d, *lens: through_ndc(x, y, 1 / d, *lens))
wrong("project", "no focal length", lambda x, y, d, f, w, h: (w / 2 + x / d, h / 2 - y / d))
wrong("project", "not centred", lambda x, y, d, f, w, h: (f * x / d, -f * y / d))
wrong("project", "truncation", lambda *v: homogeneous(*v).astype(int))
wrong("project", "truncation", lambda x, y, d, f, w, h: (w // 2 + f * x // d, h // 2 - f * y // d))
wrong("project", "", lambda x, y, d, f, w, h: (w / 2, h / 2), lambda x, y, *rest: x)
wrong("project", "", lambda x, y, d, *lens: through_ndc(x, y, d + 1, *lens))


# rotate


def matrices(x, y, z, angle_x, angle_y, unit=np.radians, apply=lambda rx, ry, p: ry @ rx @ p):
    a, b = unit(angle_x), unit(angle_y)
    rx = np.array([[1, 0, 0], [0, cos(a), -sin(a)], [0, sin(a), cos(a)]])
    ry = np.array([[cos(b), 0, sin(b)], [0, 1, 0], [-sin(b), 0, cos(b)]])
    return apply(rx, ry, np.array([x, y, z]))


def complex_turns(x, y, z, angle_x, angle_y, unit=lambda angle: angle * 3.14159 / 180):
    yz = complex(y, z) * math.e ** (1j * unit(angle_x))
    zx = complex(yz.imag, x) * math.e ** (1j * unit(angle_y))
    return zx.imag, yz.real, zx.real


def in_place(x, y, z, angle_x, angle_y):
    a, b = radians(angle_x), radians(angle_y)
    y = y * cos(a) - z * sin(a)
    z = y * sin(a) + z * cos(a)
    x = x * cos(b) + z * sin(b)
    z = -x * sin(b) + z * cos(b)
    return x, y, z


def from_the_original(x, y, z, angle_x, angle_y):
    return (
        x * cos(radians(angle_y)) + z * sin(radians(angle_y)),
        y * cos(radians(angle_x)) - z * sin(radians(angle_x)),
        z * cos(radians(angle_y)) - x * sin(radians(angle_y)),
    )


BACKWARDS = "x turns the wrong way + y turns the wrong way"
right("rotate", rotate.x_then_y, matrices, complex_turns)
wrong("rotate", "degrees for radians", partial(matrices, unit=float))
wrong("rotate", "degrees for radians", partial(complex_turns, unit=lambda a: a * 180 / math.pi))
wrong("rotate", "the wrong order", partial(matrices, apply=lambda rx, ry, p: rx @ ry @ p))
wrong("rotate", "the wrong order", lambda *v: complex_turns(*matrices(*v[:3], 0, v[4]), v[3], 0))
wrong("rotate", BACKWARDS, partial(matrices, apply=lambda rx, ry, p: p @ rx @ ry))
wrong("rotate", "y turns the wrong way", partial(matrices, apply=lambda rx, ry, p: ry.T @ rx @ p))
wrong("rotate", "x turns the wrong way", lambda x, y, z, a, b: complex_turns(x, y, z, -a, b))
wrong(
    "rotate",
    "degrees for radians + the wrong order",
    partial(matrices, unit=float, apply=lambda rx, ry, p: rx @ ry @ p),
)
wrong("rotate", "a coordinate overwritten", in_place)
wrong("rotate", "turns not chained", from_the_original)
wrong("rotate", "angles swapped", lambda x, y, z, a, b: matrices(x, y, z, b, a))
wrong("rotate", "y flipped", lambda *v: matrices(*v) * (1, -1, 1))
wrong("rotate", "", lambda x, y, z, a, b: (x, y, z), partial(matrices, unit=lambda a: a / 60))


# shade


def unit(vector):
    return np.divide(vector, np.linalg.norm(vector))


def arrays(a, b, c, light, normal=unit, towards=unit, limit=lambda cosine: np.clip(cosine, 0, 1)):
    return limit(normal(np.cross(np.subtract(b, a), np.subtract(c, b))) @ towards(light))


def newell(a, b, c, light):
    n = [
        sum((p[i - 2] - q[i - 2]) * (p[i - 1] + q[i - 1]) for p, q in ((a, b), (b, c), (c, a)))
        for i in range(3)
    ]
    return max(sum(p * q for p, q in zip(n, light)), 0) / math.hypot(*n) / math.hypot(*light)


right("shade", shade.lambert, arrays, newell)
wrong("shade", "the wrong order", lambda a, b, c, light: newell(a, c, b, light))
wrong("shade", "the wrong order", partial(arrays, towards=lambda light: -unit(light)))
wrong("shade", "normal not normalized", partial(arrays, normal=np.array))
wrong("shade", "light not normalized", partial(arrays, towards=np.array))
wrong("shade", "light not normalized", lambda *v: newell(*v) * math.hypot(*v[3]))
wrong(
    "shade",
    "normal not normalized + light not normalized + negative light",
    partial(arrays, normal=np.array, towards=np.array, limit=float),
)
wrong("shade", "negative light", partial(arrays, limit=float))
wrong("shade", "lit from behind", partial(arrays, limit=abs))
wrong("shade", "0 to 255", lambda *v: 255 * newell(*v))
wrong("shade", "", lambda *v: 1, lambda *v: 0, lambda *v: newell(*v) ** 2)


# fade


def interp(depth, *distances, alphas=(0, 1, 1, 0)):
    return np.interp(depth, distances, alphas)


def two_ramps(depth, a, b, c, d):
    return min((depth - a) / (b - a), (d - depth) / (d - c))


def branches(depth, a, b, c, d, far=lambda t: 1 - t, divide=lambda p, q: p / q):
    if depth <= a or depth >= d:
        return 0
    if depth < b:
        return divide(depth - a, b - a)
    return far(divide(depth - c, d - c)) if depth > c else 1


right("fade", blend.fade, interp, branches, lambda *v: sorted((0, two_ramps(*v), 1))[1])
wrong("fade", "alpha inverted", partial(interp, alphas=(1, 0, 0, 1)), lambda *v: 1 - branches(*v))
wrong("fade", "a ramp runs backwards", partial(branches, far=lambda t: t))
wrong("fade", "a ramp is missing", partial(interp, alphas=(1, 1, 1, 0)))
wrong("fade", "a ramp is missing", lambda depth, a, b, c, d: min(max((depth - a) / (b - a), 0), 1))
wrong("fade", "not clamped", two_ramps, lambda *v: min(two_ramps(*v), 1))
wrong(
    "fade",
    "ramp not scaled",
    lambda z, a, b, c, d: 1 if b <= z <= c else max(0, z - a if z < b else d - z),
)
wrong("fade", "truncation", lambda *v: int(interp(*v)))
wrong("fade", "0 to 255", partial(interp, alphas=(0, 255, 255, 0)))
wrong("fade", "", lambda *v: 1, lambda *v: 0, lambda *v: interp(*v) ** 2)
