"""Write your own rotation."""

import rasterlab as rl


def rotate(x, y, z, angle_x, angle_y):
    """Return the point turned about the x axis, and then about the y axis. Angles are degrees.

    A quarter turn about x carries y to z. A quarter turn about y carries z to x.
    """
    # You will want: from math import cos, radians, sin
    return x, y, z


sketch = rl.exercise("rotate").sketch(rotate)
