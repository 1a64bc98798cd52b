"""The course's posters, which are also its thumbnails."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from rasterlab import lessons
from rasterlab.errors import RasterlabError
from rasterlab.hosts.package import package_zip
from rasterlab.hosts.posters import Failure, Job, draw_posters
from rasterlab.hosts.sources import ALL_LESSONS, LESSON_FOLDER


def lesson_posters() -> dict[str, Callable[[], bytes]]:
    """Each poster's path in the site, and a function that draws it when it is first wanted."""
    return {f"static/posters/{name}.png": partial(_poster, name) for name in ALL_LESSONS}


def draw_lessons(names: Sequence[str]) -> dict[str, bytes]:
    """Drawing several in one call saves starting Python for each."""
    drawn = _drawn_by(package_zip())
    missing = [name for name in names if name not in drawn]
    jobs = [Job(lessons.source(name), LESSON_FOLDER) for name in missing]
    for name, result in zip(missing, draw_posters(jobs)):
        if isinstance(result, Failure):
            raise RasterlabError(f"lesson {name}, line {result.line}: {result.message}")
        drawn[name] = result.png
    return drawn


def _poster(name: str) -> bytes:
    return draw_lessons([name])[name]


@lru_cache(maxsize=1)
def _drawn_by(package: bytes) -> dict[str, bytes]:
    """The posters that this very code has drawn, so that an edit in a checkout redraws them."""
    return {}
