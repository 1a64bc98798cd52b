"""The scanline fill, step by step."""

import rasterlab as rl
from rasterlab.classic.scanline import fill
from rasterlab.diagram import AMBER, BLUE


def annotate(diagram, variables):
    """The edge that is being crossed, and where this row's centre line has met an edge so far."""
    if "p" in variables:
        diagram.line(variables["p"], variables["q"], BLUE, width=3)
    if "crossings" in variables:
        middle = variables["y"] + 0.5
        diagram.line((0, middle), (diagram.columns, middle), AMBER, width=1)
        for x in variables["crossings"]:
            diagram.dot((x, middle), AMBER, radius=5)


sketch = rl.stepper(
    fill,
    [(7.5, 1.0), (2.0, 9.5), (17.0, 12.0)],
    watch=["y", "p", "q", "crossings", "left", "right", "x"],
    annotate=annotate,
)
