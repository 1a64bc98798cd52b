"""A magnified grid of pixels, with the true geometry drawn over it."""

from collections.abc import Iterable, Sequence
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from rasterlab.classic.edges import Point

RGB = tuple[int, int, int]

PAPER = (24, 22, 20)
CELL = (38, 35, 32)
MUTED = (104, 97, 88)
INK = (236, 230, 220)
RED = (232, 84, 52)
AMBER = (250, 196, 80)
GREEN = (104, 200, 140)
BLUE = (84, 150, 226)


class Diagram:
    """Each pixel is a square `cell` wide. Positions are in grid pixels: centres are at halves."""

    def __init__(self, columns: int, rows: int, cell: int) -> None:
        self.columns, self.rows, self.cell = columns, rows, cell
        self._rgb = np.empty(((rows + 1) * cell, (columns + 1) * cell, 3), np.uint8)
        self._rgb[:] = PAPER
        margin = cell // 2
        square = np.full((cell, cell, 3), CELL, np.uint8)
        if cell > 3:
            square[0] = square[:, 0] = PAPER
        grid = np.tile(square, (rows, columns, 1))
        self._rgb[margin : margin + rows * cell, margin : margin + columns * cell] = grid

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The picture: (H, W, 4)."""
        return np.dstack([self._rgb, np.full(self._rgb.shape[:2], 255, np.uint8)])

    def fill(self, pixels: Iterable[tuple[int, int]], color: RGB) -> None:
        """Colour whole squares. Those off the grid are left out."""
        border = int(self.cell > 3)
        for x, y in pixels:
            if 0 <= x < self.columns and 0 <= y < self.rows:
                left, top = (self.cell * i + self.cell // 2 for i in (x, y))
                self._rgb[top + border : top + self.cell, left + border : left + self.cell] = color

    def mark_centres(self) -> None:
        """A dot in each square, where it is sampled."""
        for down in (0, 1):
            for across in (0, 1):
                self._rgb[self.cell + down :: self.cell, self.cell + across :: self.cell] = MUTED

    def dot(self, at: Point, color: RGB = INK, radius: float = 4) -> None:
        self.line(at, at, color, 2 * radius)

    def outline(self, corners: Sequence[Point], color: RGB = INK, width: float = 1.5) -> None:
        for i, corner in enumerate(corners):
            self.line(corners[i - 1], corner, color, width)

    def line(self, start: Point, end: Point, color: RGB = INK, width: float = 1.5) -> None:
        """A smooth line, `width` screen pixels thick."""
        (x1, y1), (x2, y2) = (
            ((x + 0.5) * self.cell, (y + 0.5) * self.cell) for x, y in (start, end)
        )
        rows, columns = (
            slice(max(floor(min(ends) - width), 0), max(ceil(max(ends) + width), 0))
            for ends in ((y1, y2), (x1, x2))
        )
        patch = self._rgb[rows, columns]
        y = np.arange(patch.shape[0], dtype=np.float32)[:, None] + (rows.start - y1)
        x = np.arange(patch.shape[1], dtype=np.float32) + (columns.start - x1)
        dx, dy = x2 - x1, y2 - y1
        along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0, 1)
        distance = np.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2)
        touched = distance < width / 2 + 0.5
        cover = np.minimum(width / 2 + 0.5 - distance[touched], 1)[:, None]
        patch[touched] = patch[touched] * (1 - cover) + np.array(color) * cover + 0.5
