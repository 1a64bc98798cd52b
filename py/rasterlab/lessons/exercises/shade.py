"""Write your own flat shading."""

import rasterlab as rl


def shade(a, b, c, light):
    """Return the brightness of a face, from 0 to 1: the cosine between its normal and `light`.

    All four are (x, y, z). The corners a, b, c run anticlockwise, seen from the front. `light`
    points towards the light, and has any length. A face that is turned away from it gets 0.
    """
    return 1


sketch = rl.exercise("shade").sketch(shade)
