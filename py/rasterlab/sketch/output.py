"""Catch what a sketch prints, up to a limit."""

from __future__ import annotations

import io
import sys

LIMIT = 10_000  # characters between two frames


class Output(io.TextIOBase):
    """Stands in for stdout and stderr inside a `with` block."""

    def __init__(self) -> None:
        self._text = ""
        self._dropped = 0

    def __enter__(self) -> Output:
        self._streams = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self
        return self

    def __exit__(self, *error: object) -> None:
        sys.stdout, sys.stderr = self._streams

    def write(self, text: str) -> int:
        kept = text[: LIMIT - len(self._text)]
        self._text += kept
        self._dropped += len(text) - len(kept)
        return len(text)

    def take(self) -> str:
        """All that was printed since the last call."""
        text = self._text
        if self._dropped:
            text += f"\n… and {self._dropped:,} more characters\n"
        self._text, self._dropped = "", 0
        return text
