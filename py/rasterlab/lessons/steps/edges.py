"""The edge test, step by step."""

import rasterlab as rl
from rasterlab.classic.edges import covers, fill
from rasterlab.diagram import AMBER, BLUE, GREEN


def annotate(diagram, variables):
    """Each edge is green if the centre is inside it, blue if outside, and amber if on it."""
    for start, end in "ab", "bc", "ca":
        value = variables.get(start + end)
        if value is not None:
            color = GREEN if value > 0 else BLUE if value < 0 else AMBER
            diagram.line(variables[start], variables[end], color, width=3)
    if "p" in variables:
        diagram.dot(variables["p"], AMBER)


sketch = rl.stepper(
    fill,
    [(6.5, 1.0), (12.0, 8.0), (1.5, 6.0)],
    size=(13, 9),
    into=[covers],
    watch=["x", "y", "p", "ab", "bc", "ca"],
    annotate=annotate,
)
