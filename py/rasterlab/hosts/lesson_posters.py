"""The course's posters, which are also its thumbnails."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial

from rasterlab import lessons
from rasterlab.errors import RasterlabError
from rasterlab.hosts.package import package_pack
from rasterlab.hosts.posters import Failure, Job, Poster, draw_posters
from rasterlab.hosts.sources import LESSON_FOLDER

_drawing = threading.Lock()


def lesson_posters() -> dict[str, Callable[[], bytes]]:
    """Each poster's path in the site, and a function that draws it when it is first wanted."""
    return {f"static/posters/{name}.png": partial(_poster, name) for name in lessons.ALL_NAMES}


def _poster(name: str) -> bytes:
    with _drawing:
        drawn = _drawn_by(package_pack())
        if name not in drawn:
            # Starting Python costs more than drawing. Someone is waiting for the first poster;
            # whoever asks for a second will want the rest.
            names = [each for each in lessons.ALL_NAMES if each not in drawn] if drawn else [name]
            jobs = [Job(lessons.source(each), LESSON_FOLDER) for each in names]
            drawn.update(zip(names, draw_posters(jobs)))
    result = drawn[name]
    if isinstance(result, Failure):
        raise RasterlabError(f"lesson {name}, line {result.line}: {result.message}")
    return result.png


@lru_cache(maxsize=1)
def _drawn_by(package: bytes) -> dict[str, Poster | Failure]:
    """What this very code has drawn, so that an edit in a checkout redraws the posters."""
    return {}
