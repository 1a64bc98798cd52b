"""How much each stage of a render did, and how long it took."""

from collections import Counter
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import NamedTuple

from rasterlab.errors import RasterlabError
from rasterlab.history import Drawn, Pasted
from rasterlab.pipeline.framebuffer import Framebuffer
from rasterlab.pipeline.render import Rendered, run

_UNITS = {
    "shadows": "lights",
    "batch": "objects",
    "transform": "vertices",
    "clip and cull": "triangles kept",
    "spans": "spans",
    "depth": "fragments tested",
    "shade": "fragments shaded",
    "blend": "fragments written",
    "antialias": "samples",
}


class Stage(NamedTuple):
    name: str
    count: int  # type: ignore[assignment]
    unit: str
    ms: float


def renders(history: Sequence[Drawn]) -> list[Rendered]:
    """The last render, and those on canvases pasted since."""

    def walk(history: Sequence[Drawn]) -> Iterator[Rendered]:
        for drawn in history:
            if isinstance(drawn, Rendered):
                yield drawn
            elif isinstance(drawn, Pasted):
                yield from walk(drawn.history)

    if not (found := list(walk(history))):
        raise RasterlabError("there is no 3D render on this canvas to look into")
    return found


def stats(history: Sequence[Drawn]) -> list[Stage]:
    counts: Counter[str] = Counter()
    seconds, last = dict.fromkeys(_UNITS, 0.0), 0.0

    def lap(stage: str, count: int) -> None:
        nonlocal last
        counts[stage] += count
        seconds[stage] += perf_counter() - last
        last = perf_counter()

    for rendered in renders(history):
        frame, view = rendered.frame, rendered.frame.view
        target = Framebuffer(view.width // view.samples, view.height // view.samples, 0xFF000000)
        last = perf_counter()
        run(frame.objects, view, frame.lighting, target, lap)
    used = [name for name in _UNITS if counts[name] or name not in ("shadows", "antialias")]
    return [Stage(name, counts[name], _UNITS[name], seconds[name] * 1000) for name in used]
