"""Write your own triangle fill."""

from math import ceil, floor

import rasterlab as rl


def fill_triangle(x1, y1, x2, y2, x3, y3):
    """Yield every pixel (x, y) whose centre, (x + 0.5, y + 0.5), is inside the triangle.

    The corners have fractions, and may go round either way. A centre exactly on an edge that
    two triangles share must be drawn by one of them: any rule that sees to that will do.
    """
    for y in range(floor(min(y1, y2, y3)), ceil(max(y1, y2, y3))):
        for x in range(floor(min(x1, x2, x3)), ceil(max(x1, x2, x3))):
            inside = True  # so far, every pixel of the box round the triangle
            if inside:
                yield x, y


sketch = rl.exercise("fill_triangle").sketch(fill_triangle)
