"""How triangles join up, and what follows from it: smooth normals, and whether culling is safe.

Corner 3t + k is corner k of triangle t, and also names the edge from there to the next corner.
"""

from __future__ import annotations

import math

import numpy as np

from ..alike import first_equal, scramble
from ..arrays import Bools, Floats, Ints
from ..vectors import cross, dot, length, normalize
from .indexing import connected, pick, starts_of, sum_by

CREASE_DEGREES = 40  # sharper than this is an edge: a 45-degree chamfer stays crisp

# Smoothing groups are positive numbers, or one of these.
BY_ANGLE, FLAT = -1, 0


class Topology:
    """The triangles `faces` (T, 3) over `points` (3, V), where equal points share one index."""

    def __init__(self, points: Floats, faces: Ints, polygon: Ints) -> None:
        self.point_count, self.faces, self.polygon = points.shape[1], faces, polygon
        a, b, c = faces.T
        self.collapsed = (a == b) | (b == c) | (c == a)
        self.edge, self.twin = self._shared_edges()
        self.left, self.right = self.edge // 3, self.twin // 3
        self.same_winding = faces.ravel()[self.edge] != faces.ravel()[self.twin]

        self.ab, self.ac, first = np.empty((3, 3, len(faces)), np.float32)
        for axis, along in enumerate(points):  # subtracted in float64, for minute triangles' sake
            first[axis] = start = along[a]
            self.ab[axis], self.ac[axis] = along[b] - start, along[c] - start
        self.areas = cross(self.ab, self.ac)  # (3, T) normals, as long as twice the area
        self.volumes = dot(first, self.areas)  # signed, between each and the origin, times six

    def _shared_edges(self) -> tuple[Ints, Ints]:
        """Each edge that exactly two triangles share, as seen from the one and from the other."""
        keys = np.empty(self.faces.shape, np.int64)
        for corner in range(3):
            start, end = self.faces[:, corner], self.faces[:, (corner + 1) % 3]
            low, high = np.minimum(start, end), np.maximum(start, end)
            keys[:, corner] = low.astype(np.int64) * self.point_count + high
        keys[self.collapsed] = -1
        order = np.argsort(keys.ravel()).astype(np.int32)
        keys = keys.ravel()[order]
        repeats = np.concatenate([[False], keys[1:] == keys[:-1], [False]])
        pairs = np.flatnonzero(repeats[1:-1] & ~repeats[:-2] & ~repeats[2:])
        return order[pairs], order[pairs + 1]

    def closed(self, opaque: Bools) -> Bools:
        """Which triangles belong to an opaque, closed shell that faces outwards all over."""
        count = len(self.faces)
        shell = connected(count, self.left, self.right)
        neighbours = np.bincount(self.left[self.same_winding], minlength=count)
        neighbours += np.bincount(self.right[self.same_winding], minlength=count)
        leaky = np.bincount(shell[(neighbours < 3) | ~opaque], minlength=count) > 0
        outward = np.bincount(shell, self.volumes, count) > 0
        safe: Bools = (outward & ~leaky)[shell] | self.collapsed
        return safe

    def back_to_back(self, corners: Ints, sizes: Ints) -> Bools:
        """Which triangles have a reversed copy, as SketchUp writes to paint each side of a face."""
        # A sum of hashes is the same whichever way round the corners are listed.
        totals = np.concatenate([[np.uint64(0)], np.cumsum(scramble(corners))])
        ends = np.cumsum(sizes)
        keys = (totals[ends] - totals[starts_of(sizes)]) >> np.uint64(11)
        original = first_equal(keys[:, None])
        normals = sum_by(self.polygon, self.areas, len(sizes))
        reversed_copy = dot(normals, pick(normals, original)) < 0
        doubled: Bools = np.bincount(original[reversed_copy], minlength=len(sizes)) > 0
        return doubled[original][self.polygon]

    def normals(self, groups: Ints, vertices: Ints) -> tuple[Floats, Ints]:
        """Unit normals (N, 3) and the one that each corner uses (3T,).

        `groups` (T,) are smoothing groups. `vertices` (3T,) are the file's own indices: a file
        that has groups also marks sharp edges by repeating the vertices along them.
        """
        flipped = self._flipped()
        areas = self.areas
        if self.polygon[-1] + 1 != len(self.polygon):  # a bent polygon still shades as one face
            areas = pick(sum_by(self.polygon, areas, self.polygon[-1] + 1), self.polygon)
        if flipped.any():
            areas = np.where(flipped, -areas, areas)

        # Across an edge, each of its two ends links a corner of one triangle to one of the other.
        edge_end, twin_end = _next_corner(self.edge), _next_corner(self.twin)
        near, far = twin_end, self.twin
        if flipped.any():
            near, far = np.where(self.same_winding, (near, far), (far, near))

        least_cosine: float | Floats = math.cos(math.radians(CREASE_DEGREES))
        if (groups != BY_ANGLE).any():
            group = groups[self.left]
            same = group == groups[self.right]
            joined = (vertices[self.edge] == vertices[near]) & (vertices[edge_end] == vertices[far])
            rules = [same & (group == BY_ANGLE), same & (group != FLAT) & joined]
            least_cosine = np.select(rules, [least_cosine, -0.99], 0.99999)
        cosine = np.zeros(len(self.edge), np.float32)
        for along in normalize(areas):
            cosine += along[self.left] * along[self.right]
        smooth = cosine > least_cosine
        smooth &= (flipped[self.left] == flipped[self.right]) == self.same_winding

        fan = self._fans(smooth, (self.edge, near), (edge_end, far))
        del cosine, near, far, edge_end, twin_end
        angles = self._angles()
        sums = np.zeros((3, fan.max() + 1), np.float32)
        for total, along in zip(sums, areas):
            np.add.at(total, fan, (angles * along[:, None]).astype(np.float32, copy=False).ravel())
        normals = normalize(sums).T
        if flipped.any():  # each corner gets the normal on its own triangle's front
            return np.concatenate([normals, -normals]), fan + np.repeat(flipped, 3) * len(normals)
        return normals, fan

    def _flipped(self) -> Bools:
        """Which triangles to turn over so that neighbours agree on their winding."""
        if self.same_winding.all():
            return np.zeros(len(self.faces), bool)
        # Number each triangle's front 2t and its back 2t + 1, and join the sides that meet.
        left, right = 2 * self.left, 2 * self.right + ~self.same_winding
        side = connected(
            2 * len(self.faces), np.append(left, left ^ 1), np.append(right, right ^ 1)
        )
        return side[::2] > side[1::2]

    def _fans(self, smooth: Bools, *links: tuple[Ints, Ints]) -> Ints:
        """Number the sets of corners that meet at a point with no sharp edge between them."""
        point, count = self.faces.ravel().astype(np.intp), self.point_count
        sharp = np.ones(len(point), bool)
        sharp[self.edge[smooth]] = sharp[self.twin[smooth]] = False
        on_crease = np.zeros(count, bool)
        on_crease[point[sharp]] = True
        creased = on_crease[point]  # only these corners need the search
        rank = np.cumsum(creased, dtype=np.int32) - 1
        chosen = [np.flatnonzero(smooth & creased[one]) for one, _ in links]
        left, right = (
            np.concatenate([rank[link[side][keep]] for link, keep in zip(links, chosen)])
            for side in (0, 1)
        )
        point[creased] = count + connected(int(rank[-1]) + 1, left, right)
        return point

    def _angles(self) -> Floats:
        """(T, 3) corner angles: weighting by them makes the choice of diagonals irrelevant."""
        sine, cosine = length(self.areas), dot(self.ab, self.ac)  # both times the sides' lengths
        at_a, at_b = np.arctan2(sine, cosine), np.arctan2(sine, dot(self.ab, self.ab) - cosine)
        return np.column_stack([at_a, at_b, np.maximum(np.pi - at_a - at_b, 1e-6)])


def _next_corner(corner: Ints) -> Ints:
    after = corner + 1
    return after - 3 * (after // 3 - corner // 3)
