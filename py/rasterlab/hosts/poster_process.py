"""The child process that runs figures for `posters.py`.

A figure is anyone's Python. Out here it can loop for ever, exit or crash, and the build that
asked for its poster lives to say where.
"""

import faulthandler
import os
import pickle
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from rasterlab.errors import RasterlabError
from rasterlab.hosts.posters import FILENAME, Failure, Job, Poster, time_limit
from rasterlab.hosts.sources import WatchedFolder
from rasterlab.images import encode_png
from rasterlab.sketch import Figure, SketchError
from rasterlab.sketch.protocol import Description, Value


def other_settings(description: Description) -> Iterator[tuple[str, Value]]:
    """Each option that a reader can pick instead of the starting one: it may load other files."""
    for control in description["controls"]:
        if control["kind"] == "toggle":
            yield control["key"], not control["value"]
        elif control["kind"] == "choice" or control["kind"] == "model":
            others = (option for option in control["options"] if option != control["value"])
            yield from ((control["key"], option) for option in others)


def draw(job: Job, stack_file: TextIO) -> Poster | Failure:
    def start_clock() -> None:
        # Unlike a Python thread, this watchdog also fires while a long C call holds the GIL.
        faulthandler.dump_traceback_later(time_limit(), file=stack_file, exit=True)

    folder = WatchedFolder(job.folder)
    setting = ""
    try:
        start_clock()
        figure = Figure(job.source, FILENAME, folder)
        frame = figure.frame(0, dict(job.values))
        description, png = figure.describe(), encode_png(frame.canvas.pixels)
        warnings = list(frame.warnings)
        starting = {control["key"]: control["value"] for control in description["controls"]}
        for key, value in other_settings(description) if job.try_options else ():
            setting = f" (with {key} set to {value})"
            start_clock()
            warnings += figure.frame(0, {key: value}).warnings
            figure.restore({key: starting[key]})
    except SketchError as error:
        return Failure(error.message + setting, error.line)
    except RasterlabError as error:
        return Failure(f"{error}{setting}")
    if folder.absolute:
        return Failure(f"readers cannot open {folder.absolute[0]}: use a relative path")
    return Poster(
        png,
        description["width"],
        description["height"],
        description["scale"],
        bare=not (description["controls"] or description["animated"] or frame.readouts),
        warnings=tuple(dict.fromkeys(warnings)),
        used=folder.used,
    )


def main(scratch: Path) -> None:
    jobs: list[Job] = pickle.load(sys.stdin.buffer)
    # As in a browser, open() finds none of the author's files and canvas.save() harms none.
    os.chdir(tempfile.mkdtemp(dir=scratch))
    with (scratch / "stack").open("w") as stack_file:
        faulthandler.enable(stack_file)
        for number, job in enumerate(jobs):
            (scratch / str(number)).write_bytes(pickle.dumps(draw(job, stack_file)))
    os._exit(0)  # without waiting for any thread that a figure has left running


if __name__ == "__main__":
    main(Path(sys.argv[1]))
