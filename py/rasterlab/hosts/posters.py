"""Posters: the first frame of a figure, drawn ahead of time to show while Python starts."""

import os
import pickle
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rasterlab.errors import RasterlabError

FILENAME = "figure.py"


@dataclass(frozen=True)
class Job:
    source: str
    folder: Path  # what its relative paths resolve against
    values: tuple[tuple[str, str], ...] = ()
    try_options: bool = False  # also run every choice and toggle, to learn which files they need


@dataclass(frozen=True)
class Poster:
    png: bytes
    width: int
    height: int
    scale: float
    bare: bool  # a still picture with no controls and no read-outs
    warnings: tuple[str, ...]
    used: dict[Path, Path]  # as in WatchedFolder


@dataclass(frozen=True)
class Failure:
    message: str
    line: int | None = None  # of the job's source


def time_limit() -> float:
    """Seconds that one frame may take."""
    text = os.environ.get("RASTERLAB_TIMEOUT", "20")
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise RasterlabError(f"RASTERLAB_TIMEOUT must be a whole number of seconds, not {text!r}")
    return float(text)


def draw_posters(jobs: Sequence[Job]) -> list[Poster | Failure]:
    """Run the jobs in a child process, and in another when one of them takes that down."""
    results: list[Poster | Failure] = []
    while len(results) < len(jobs):
        results += _run_child(jobs[len(results) :])
    return results


def _run_child(jobs: Sequence[Job]) -> list[Poster | Failure]:
    limit = time_limit()
    with tempfile.TemporaryDirectory() as scratch:
        stack = Path(scratch, "stack")
        stack.touch()
        # -P keeps an author's own random.py or numpy.py out of our imports.
        child = subprocess.run(
            [sys.executable, "-P", "-m", "rasterlab.hosts.poster_process", scratch],
            input=pickle.dumps(list(jobs)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
        files = (Path(scratch, str(number)) for number in range(len(jobs)))
        results = [pickle.loads(file.read_bytes()) for file in files if file.exists()]
        if len(results) < len(jobs):
            results.append(_cause_of_death(child, stack.read_text(), limit))
        return results


def _cause_of_death(child: subprocess.CompletedProcess[bytes], stack: str, limit: float) -> Failure:
    innermost = re.search(rf'File "{re.escape(FILENAME)}", line (\d+)', stack)
    line = int(innermost[1]) if innermost else None
    if stack.startswith("Timeout"):
        return Failure(
            f"the figure was still running after {limit:g} s. Is there an endless loop? "
            "(RASTERLAB_TIMEOUT sets the limit.)",
            line,
        )
    last_words = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return Failure(f"the figure ended Python ({last_words or f'status {child.returncode}'})", line)
