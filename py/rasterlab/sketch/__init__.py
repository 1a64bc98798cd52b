"""Sketches: pictures with controls, which run unchanged in a page, a terminal and a test."""

from rasterlab.sketch.failure import SketchError
from rasterlab.sketch.figure import Figure
from rasterlab.sketch.readouts import Code, Pictures, Verdict
from rasterlab.sketch.sketch import Sketch
from rasterlab.sketch.viewer import model_source

__all__ = ["Code", "Figure", "Pictures", "Sketch", "SketchError", "Verdict", "model_source"]
