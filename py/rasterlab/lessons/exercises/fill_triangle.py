"""Write your own triangle fill."""

from math import floor

import rasterlab as rl


def fill_triangle(x1, y1, x2, y2, x3, y3):
    """Yield every pixel (x, y) whose centre, (x + 0.5, y + 0.5), is inside the triangle.

    The corners have fractions, and may go round either way. A centre exactly on an edge that
    two triangles share must be drawn by one of them: any rule that sees to that will do.
    """
    # So far, only the corners.
    yield floor(x1), floor(y1)
    yield floor(x2), floor(y2)
    yield floor(x3), floor(y3)


sketch = rl.exercise("fill_triangle").sketch(fill_triangle)
