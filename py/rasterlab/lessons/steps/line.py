"""Bresenham's line, step by step."""

import rasterlab as rl
from rasterlab.classic.line import bresenham

sketch = rl.stepper(bresenham, [(2, 3), (16, 9)], watch=["x", "y", "error", "dx", "dy"])
