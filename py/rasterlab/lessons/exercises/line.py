"""Write your own line."""

import rasterlab as rl


def line(x1, y1, x2, y2):
    """Yield the pixels from (x1, y1) to (x2, y2), both included. All four are whole numbers.

    Give one pixel for each step along the longer side: the one nearest to the true line.
    """
    yield x1, y1
    yield (x1 + x2) // 2, (y1 + y2) // 2  # the middle; the rest are yours to find
    yield x2, y2


sketch = rl.exercise("line").sketch(line)
