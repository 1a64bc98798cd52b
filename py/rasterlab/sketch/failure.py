"""Errors as the reader should see them: at their own line, without our frames."""

from __future__ import annotations

from collections.abc import Iterator

from rasterlab.errors import RasterlabError

MOST_FRAMES = 8
LONGEST_MESSAGE = 2000


class SketchError(RasterlabError):
    """`.line` is in the reader's source, if any is to blame; `.output` is what it had printed."""

    def __init__(self, error: BaseException, filename: str, source: str, output: str = "") -> None:
        calls = list(_readers_calls(error, filename))
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == filename:
            calls.append((error.lineno or 1, "<module>"))
            text = error.msg
        if not isinstance(error, RasterlabError):
            text = f"{type(error).__name__}: {text}" if text else type(error).__name__
        self.message = text[:LONGEST_MESSAGE]
        self.line = calls[-1][0] if calls else None
        self.output = output

        lines = dict(enumerate(source.split("\n"), 1))
        self.trace = "\n".join(
            f'File "{filename}", line {line}, in {function}\n    {lines.get(line, "").strip()}'
            for line, function in calls[-MOST_FRAMES:]
        )
        place = filename if self.line is None else f"{filename}, line {self.line}"
        super().__init__(f"{place}: {self.message}")


def _readers_calls(error: BaseException, filename: str) -> Iterator[tuple[int, str]]:
    """The line and function of each of the reader's frames, outermost first."""
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if code.co_filename == filename:
            yield step.tb_lineno, code.co_name
        step = step.tb_next
    # We explain some errors in the reader's callbacks, such as shaders: the line is in the cause.
    if isinstance(error, RasterlabError) and error.__cause__:
        yield from _readers_calls(error.__cause__, filename)
