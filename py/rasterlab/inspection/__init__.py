"""Looking inside a finished frame, by running parts of the real pipeline on it again."""

from .explanation import Explanation, Fragment, Sample, Shape
from .pixel import explain
from .stages import Stage, stats
from .views import VIEWS, light_view, view

__all__ = [
    "VIEWS", "Explanation", "Fragment", "Sample", "Shape", "Stage",
    "explain", "light_view", "stats", "view",
]  # fmt: skip
