"""Collect textured polygons, and write them as Wavefront OBJ."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tools.lighthouse.plan import BUMPY, SWATCHES, Array, Tile

Ring = tuple[float | Array, float | Array]  # radius and y: one each, or one for every corner


class Obj:
    def __init__(self) -> None:
        self.positions: dict[str, int] = {}
        self.uvs: dict[str, int] = {}
        self.materials: dict[str, list[str]] = {"bumpy": [], "matt": [], "lamp": []}
        self.groups = 0

    def text(self) -> str:
        lines = [f"v {v}" for v in self.positions] + [f"vt {vt}" for vt in self.uvs]
        for name, faces in self.materials.items():
            lines += [f"usemtl {name}", *faces]
        return "\n".join(lines) + "\n"

    def _begin(self, paint: Tile | str, smooth: bool) -> None:
        material = "lamp" if paint == "lamp" else "bumpy" if paint in BUMPY else "matt"
        self.lines = self.materials[material]
        self.groups += 1
        self.lines.append(f"s {self.groups}" if smooth else "s off")

    def polygon(self, points: ArrayLike, paint: Tile | str) -> None:
        """A flat face, anticlockwise from its bottom left."""
        self._begin(paint, smooth=False)
        corners = np.asarray(points, dtype=float)
        self._face(corners, _tile(paint).uv([0, 1, 1, 0], [0, 0, 1, 1])[: len(corners)])

    def sheet(self, points: Array, paint: Tile | str, smooth: bool, plan: bool = False) -> None:
        """A (rows, columns, 3) grid. The tile wraps round it or, as a plan, lies over it."""
        self._begin(paint, smooth)
        rows, columns, _ = points.shape
        v, u = np.mgrid[0 : 1 : rows * 1j, 0 : 1 : columns * 1j]
        if plan:
            u, v = (1 + points[..., 0]) / 2, (1 - points[..., 2]) / 2
        elif isinstance(paint, str):
            u, v = np.full((2, rows, columns), 0.5)
        uvs = _tile(paint).uv(u, v)
        for row, column in np.ndindex(rows - 1, columns - 1):
            quad = [row, row, row + 1, row + 1], [column, column + 1, column + 1, column]
            self._face(points[quad], uvs[quad])

    def box(self, low: Sequence[float], high: Sequence[float], paint: str) -> None:
        (x0, y0, z0), (x1, y1, z1) = low, high
        ring = np.array([(x0, 0, z1), (x1, 0, z1), (x1, 0, z0), (x0, 0, z0), (x0, 0, z1)])
        bottom, top = np.add(ring, (0, y0, 0)), np.add(ring, (0, y1, 0))
        self.sheet(np.array([bottom, top]), paint, smooth=False)
        self.polygon(top[:4], paint)
        self.polygon(bottom[:0:-1], paint)

    def _face(self, points: Array, uvs: Array) -> None:
        # Keyed by position, so that a quad pinched at a pole becomes a triangle.
        corners = {
            _number(self.positions, point): _number(self.uvs, uv)
            for point, uv in zip(points, uvs, strict=True)
        }
        if len(corners) >= 3:
            self.lines.append("f " + " ".join(f"{v}/{vt}" for v, vt in corners.items()))


def _tile(paint: Tile | str) -> Tile:
    """A plain colour is the very middle of its swatch."""
    if isinstance(paint, Tile):
        return paint
    x, y, width, height = SWATCHES[paint]
    return Tile(x + width // 2 - 4, y + height // 2 - 4, 8, 8)


def _number(known: dict[str, int], vector: Array) -> int:
    text = " ".join(f"{round(value, 3):zg}" for value in vector)
    return known.setdefault(text, len(known) + 1)


def turn(sides: int) -> Array:
    """Angles round a full circle, starting and ending at the back."""
    return np.linspace(-np.pi, np.pi, sides + 1)


def lathe(at: Sequence[float], profile: Sequence[Ring], sides: int) -> Array:
    """Sweep (radius, y) pairs, from the bottom up, round the vertical through (x, z)."""
    angle = turn(sides)
    rings = [
        np.broadcast_arrays(at[0] + radius * np.sin(angle), y, at[1] + radius * np.cos(angle))
        for radius, y in profile
    ]
    return np.array(rings).transpose(0, 2, 1)
