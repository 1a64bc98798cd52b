"""`rasterlab render`: a lesson, a sketch or a model as a PNG or an animated GIF."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from rasterlab import lessons
from rasterlab.canvas import Canvas
from rasterlab.errors import RasterlabError
from rasterlab.hosts.output import replace_file
from rasterlab.hosts.sources import (
    LESSON_FOLDER,
    WatchedFolder,
    lesson_source,
    read_text,
)
from rasterlab.images import encode_png
from rasterlab.sketch import Figure, SketchError, model_source
from rasterlab.sketch.protocol import Value

MOST_GIF_FRAMES = 3000
MOST_GIF_PIXELS = 10**9  # Pillow holds every frame until it writes, at a byte a pixel


class Subject:
    """What is being drawn. It passes on what the sketch prints, and each warning once."""

    def __init__(self, name: str, size: tuple[int, int] | None, scale: int) -> None:
        path = Path(name)
        self.scale = scale
        self.is_model = False
        self._warned: set[str] = set()
        if name in lessons.ALL_NAMES or not (path.suffix or path.exists()):
            source, folder = lesson_source(name), LESSON_FOLDER
        elif path.suffix.lower() == ".py":
            source, folder = read_text(path), path.parent
        else:
            self.is_model = True
            source, folder = model_source(name, *size or ()), Path()
        self.folder = WatchedFolder(folder)
        if size and not self.is_model:
            raise RasterlabError("--size is for models; a sketch sets its own size (see --scale)")
        try:
            self.figure = Figure(source, name, self.folder)
        except SketchError as error:
            raise self._explained(error) from None

    def read_setting(self, text: str) -> tuple[str, str]:
        """The key and value in "Label=value". A key will do, and both sides may hold "="."""
        controls = self.figure.sketch.controls
        keys = {each.label: key for key, each in controls.items()} | {key: key for key in controls}
        splits = [(text[:i].strip(), text[i + 1 :]) for i, sign in enumerate(text) if sign == "="]
        name, value = next((split for split in reversed(splits) if split[0] in keys), splits[0])
        return keys.get(name, name), value.strip()

    def draw(self, time: float, values: Mapping[str, Value]) -> Canvas:
        try:
            frame = self.figure.frame(time, values)
        except SketchError as error:
            raise self._explained(error) from None
        if frame.output:
            tqdm.write(frame.output, end="")
        for warning in frame.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                tqdm.write(f"rasterlab: warning: {warning}", file=sys.stderr)
        if self.scale == 1:
            return frame.canvas
        width, height = frame.canvas.width * self.scale, frame.canvas.height * self.scale
        magnified = Canvas(width, height, background=(0, 0, 0, 0))
        magnified.paste(frame.canvas, scale=self.scale)
        return magnified

    def _explained(self, error: SketchError) -> RasterlabError:
        print(error.output, end="")
        # A model is drawn by a sketch of ours, whose line numbers mean nothing to its owner.
        return RasterlabError(error.message) if self.is_model else error


def check_output(output: Path) -> None:
    """Fail before the drawing, which may take a while."""
    if output.suffix.lower() not in (".png", ".gif"):
        raise RasterlabError(f"{output}: the output must end in .png or .gif")
    if output.is_dir():
        raise RasterlabError(f"{output} is a folder")
    if output.exists() and not os.access(output, os.W_OK):
        raise RasterlabError(f"{output} is read-only")
    if not output.parent.is_dir():
        raise RasterlabError(f"cannot write {output}: there is no folder {output.parent}")


def still(subject: Subject, time: float, values: Mapping[str, Value]) -> bytes:
    return encode_png(subject.draw(time, values).pixels)


def animation(
    subject: Subject, start: float, values: Mapping[str, Value], duration: float, fps: float
) -> bytes:
    """A looping GIF. A model, which has no motion of its own, makes one full turn."""
    first = subject.draw(start, values)
    count = max(1, round(duration * fps))
    if not (subject.is_model or subject.figure.describe()["animated"]):
        print("rasterlab: warning: this sketch is still, so the GIF has one frame", file=sys.stderr)
        count = 1
    most = min(MOST_GIF_FRAMES, MOST_GIF_PIXELS // (first.width * first.height))
    if count > most:
        raise RasterlabError(
            f"{count:,} frames are over the limit of {most:,} at {first.width}x{first.height}; "
            "lower --duration or --fps"
        )
    opening = _picture(first)
    changes = _turntable(subject, count) if subject.is_model else [{}] * count

    def later_pictures(tick: Callable[[], object]) -> Iterator[Image.Image]:
        for number in range(1, count):
            yield _picture(subject.draw(start + number / fps, changes[number]))
            tick()

    # GIF counts in hundredths of a second: round the moments, so that errors do not add up.
    moments = [10 * round(100 * number / fps) for number in range(count + 1)]
    gif = io.BytesIO()
    interval = 0.1 if sys.stderr.isatty() else 5
    with tqdm(total=count, initial=1, unit="frame", mininterval=interval) as progress:
        opening.save(
            gif,
            "GIF",
            save_all=True,
            append_images=later_pictures(progress.update),
            duration=[end - begin for begin, end in pairwise(moments)],
            loop=0,
            disposal=2,  # Clear between frames, or a see-through background would keep trails.
        )
    return gif.getvalue()


def _turntable(subject: Subject, count: int) -> list[dict[str, Value]]:
    [orbit] = (each for each in subject.figure.describe()["controls"] if each["kind"] == "orbit")
    yaw, pitch = orbit["value"]
    turns = ((yaw + 360 * number / count + 180) % 360 - 180 for number in range(count))
    return [{orbit["key"]: [turn, pitch]} for turn in turns]


def _picture(canvas: Canvas) -> Image.Image:
    picture = Image.fromarray(canvas.pixels.copy())
    # Without alpha, Pillow picks its 256 colours by median cut, which keeps gradients smoother.
    return picture.convert("RGB") if canvas.pixels[..., 3].all() else picture


def save(subject: Subject, data: bytes, output: Path) -> None:
    if output.exists() and any(output.samefile(file) for file in subject.folder.used.values()):
        raise RasterlabError(f"{output} is one of the files being drawn; choose another output")
    replace_file(output, data)
