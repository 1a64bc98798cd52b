"""Drop the triangles that cannot show: those that face away, and those between pixel centres."""

from typing import Any

import numpy as np

from rasterlab.arrays import Array, Floats, Ints

from .indexing import interleave, rows

MANY = 600
"""With fewer faces than this, a test that only saves work costs more than it saves."""
_FACES_AT_A_TIME = 1 << 13
_BOTH_TRUE = 0x0101


def showing(grid: Floats, faces: Ints, wanted: Any) -> Ints:
    """The faces that have an area of the `wanted` sign, and may cover a pixel's centre.

    `grid` is (2, V) snapped points. `wanted` is -1, 1 or 0 for either, or (T,) of -1 and 1.
    """
    many = len(faces) > MANY
    # Differences between grid points are exact in float32, and their products in float64.
    table = interleave([*grid, *np.ceil(grid - 0.5)] if many else grid, np.float32)
    kept = []
    for start in range(0, len(faces) or 1, _FACES_AT_A_TIME):
        some = slice(start, start + _FACES_AT_A_TIME)
        corners = rows(table, faces[some]).T
        x, y = corners[0], corners[1]
        area = (x[1] - x[0]).astype(float) * (y[2] - y[0]).astype(float)
        area -= (x[2] - x[0]).astype(float) * (y[1] - y[0]).astype(float)
        if isinstance(wanted, np.ndarray):
            shows = area * wanted[some] > 0.0
        else:
            shows = area < 0.0 if wanted < 0 else area > 0.0 if wanted else area != 0.0
        if many:
            # In a fine mesh, many faces slip between two rows or two columns of centres. The next
            # column and row of each corner make one integer, so one XOR compares both.
            cell = corners.T.view(np.int64)[:, :, 1].T
            apart: Array = (cell[0] ^ cell[1]) | (cell[0] ^ cell[2])
            shows &= apart.view(np.int32).astype(bool).view(np.uint16) == _BOTH_TRUE
        kept.append(shows.nonzero()[0] + start)
    return np.concatenate(kept)
