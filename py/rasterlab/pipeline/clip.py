"""Cut away what is nearer than near, farther than far, or a long way off the canvas.

Points here are (x w, y w, depth), before the divide by w, so that every boundary is a plane.
A triangle that merely hangs over the canvas's edge is left whole, since `spans` skips what is
outside. Only beyond the *guard band* would its arithmetic stop being exact.
"""

from typing import NamedTuple

import numpy as np

from rasterlab import transforms
from rasterlab.arrays import Array, Floats, Ints

from .indexing import rows

GUARD_BAND = 2**15
_POINTS_AT_A_TIME = 1 << 13


class Volume(NamedTuple):
    """What can be seen. Each row (a, b, c, d) keeps the points where ax + by + cz + d >= 0."""

    cutting: Array
    """(6, 4): near, far and the guard band."""
    sides: Array
    """(4, 4): the canvas's edges."""

    @classmethod
    def of(
        cls,
        size: tuple[int, int],
        near: float = 0,
        far: float = 2,
        perspective: bool = False,
        guard: float = GUARD_BAND,
    ) -> "Volume":
        z, one = (1, 0) if perspective else (0, 1)  # w is the depth, or 1.

        def box(low: float, right: float, bottom: float) -> list[tuple[float, ...]]:
            return [
                (1, 0, -low * z, -low * one),
                (0, 1, -low * z, -low * one),
                (-1, 0, right * z, right * one),
                (0, -1, bottom * z, bottom * one),
            ]

        cutting = [(0, 0, 1, -near), (0, 0, -1, far), *box(-guard, guard, guard)]
        return cls(np.array(cutting, float), np.array(box(-1, size[0] + 1, size[1] + 1), float))


class Clipped(NamedTuple):
    """Triangles or line segments, with C = 3 or 2 corners each, all within the guard band."""

    points: Floats
    """(3, V) the points given, then the new ones."""
    corners: Ints
    """(T, C) indices into `points`."""
    source: Ints | None = None
    """(T,) which of the shapes given each is, or is a piece of. None if they are all as given."""
    weights: Floats | None = None
    """(N, C) for each new point, how much of each corner of its source is in it."""


def clip(points: Floats, corners: Ints, volume: Volume) -> Clipped:
    codes = _outcodes(points, np.concatenate(volume))[corners.T]
    may_show = np.bitwise_and.reduce(codes) == 0
    crossed = np.bitwise_or.reduce(codes) & (1 << len(volume.cutting)) - 1
    whole = (may_show & (crossed == 0)).nonzero()[0]
    source = (may_show & (crossed != 0)).nonzero()[0]
    if not len(source):
        return Clipped(points, rows(corners, whole), whole)

    # Each corner carries its weights along, so that cutting interpolates them too.
    count = corners.shape[1]
    pieces = np.empty((len(source), count, 3 + count))
    pieces[:, :, :3], pieces[:, :, 3:] = points.T[corners[source]], np.eye(count)
    in_the_way = int(np.bitwise_or.reduce(crossed[source]))
    for plane in (each for k, each in enumerate(volume.cutting) if in_the_way >> k & 1):
        distance = (pieces[:, :, :3] * plane[:3]).sum(axis=2) + plane[3]
        if np.count_nonzero(distance < 0):
            pieces, origin = (_cut_triangles if count == 3 else _cut_segments)(pieces, distance)
            source = source[origin]

    new = pieces.reshape(-1, 3 + count)
    new_corners = points.shape[1] + np.arange(len(new)).reshape(-1, count)
    corners, source = np.concatenate([rows(corners, whole), new_corners]), np.append(whole, source)
    order = source.argsort(kind="stable")  # Back in the order given, which decides ties.
    return Clipped(np.hstack([points, new.T[:3]]), rows(corners, order), source[order], new[:, 3:])


def misses(box: Floats, canvas_from_world: Floats, volume: Volume) -> bool:
    """Whether (3, N) world points all lie outside one plane, and so does all between them."""
    codes = _outcodes(transforms.apply(canvas_from_world, box), np.concatenate(volume))
    return bool(np.bitwise_and.reduce(codes))


def _outcodes(points: Floats, planes: Floats) -> Ints:
    """(V,) integers with a bit set for each plane that a point is outside of."""
    codes, bits = np.empty(points.shape[1], np.int32), 1 << np.arange(len(planes), dtype=np.int32)
    for start in range(0, len(codes), _POINTS_AT_A_TIME):
        some = slice(start, start + _POINTS_AT_A_TIME)
        outside = np.einsum("pj,jn->pn", planes[:, :3], points[:, some]) < -planes[:, 3:]
        codes[some] = np.einsum("p,pn->n", bits, outside.astype(np.int32))
    return codes


def _crossing(a: Floats, b: Floats, a_distance: Floats, b_distance: Floats) -> Floats:
    """Where (N, K) a to b meets the plane. From b to a is the same to the bit: no cracks."""
    return (a * b_distance[:, None] - b * a_distance[:, None]) / (b_distance - a_distance)[:, None]


def _cut_triangles(triangles: Floats, distance: Floats) -> tuple[Floats, Ints]:
    """What is left of (N, 3, K) triangles with (N, 3) distances, and which each piece is from."""
    inside = distance >= 0
    count = inside.sum(axis=1)
    whole, cut = (count == 3).nonzero()[0], (count % 3 != 0).nonzero()[0]
    # Turn each triangle so that corner a is the one that is alone on its side of the plane.
    tip = count[cut] == 1
    turned = ((inside[cut] == tip[:, None]).argmax(axis=1) + np.arange(3)[:, None]) % 3
    (a, b, c), (da, db, dc) = triangles[cut, turned], distance[cut, turned]
    ab, ac = _crossing(a, b, da, db), _crossing(a, c, da, dc)
    # If a is inside, the tip is left. If not, a quadrilateral is, which makes two triangles.
    tips, firsts, seconds = np.array([(a, ab, ac), (ab, b, c), (ab, c, ac)]).swapaxes(1, 2)
    pieces = np.concatenate([triangles[whole], tips[tip], firsts[~tip], seconds[~tip]])
    return pieces, np.concatenate([whole, cut[tip], cut[~tip], cut[~tip]])


def _cut_segments(segments: Floats, distance: Floats) -> tuple[Floats, Ints]:
    """What is left of (N, 2, K) line segments, and which of them each is."""
    kept = np.flatnonzero((distance >= 0).any(axis=1))
    segments, distance = segments[kept], distance[kept]
    cut, end = (distance < 0).nonzero()
    segments[cut, end] = _crossing(segments[cut, 0], segments[cut, 1], *distance[cut].T)
    return segments, kept
