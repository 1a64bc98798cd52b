"""Write your own projection."""

import rasterlab as rl


def project(x, y, depth, focal, width, height):
    """Return where a point lands on a canvas `width` by `height`. Keep the fractions.

    The point is x to the right of the eye, y above it and `depth` ahead of it. The canvas stands
    `focal` pixels ahead, and you look straight through its middle.
    """
    return width / 2 + 12 * x, height / 2 + 12 * y  # two things are wrong with this


sketch = rl.exercise("project").sketch(project)
