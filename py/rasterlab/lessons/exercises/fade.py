"""Write your own depth fade."""

import rasterlab as rl


def fade(depth, near_clear, near_solid, far_solid, far_clear):
    """Return the alpha of a fragment at this depth, from 0 (clear) to 1 (solid).

    The four distances grow in that order. Alpha is 0, 1, 1 and 0 at them, changes evenly between
    them, and is 0 outside them.
    """
    return 1


sketch = rl.exercise("fade").sketch(fade)
