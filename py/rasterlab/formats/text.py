"""Text formats, parsed a block of lines at a time with no Python loop over the lines.

Blocks keep memory flat however large the file is, and give a long load its progress.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
import webencodings
from numpy.typing import NDArray

from ..arrays import Array, Bools, Ints
from ..errors import RasterlabError
from ..files import Progress, printable
from .indexing import starts_of

BLOCK_BYTES = 2**19
MAX_LINE_BYTES = 2**24

_SPACE, _NEWLINE = b" \n"
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_LOWER_CASE = np.uint64(0x2020202020202020)


def decode(data: bytes) -> Iterator[str]:
    """The text in pieces. Bytes that are not UTF-8 survive, so names still match across files."""
    pieces = (data[at : at + BLOCK_BYTES] for at in range(0, len(data), BLOCK_BYTES))
    try:
        yield from webencodings.iter_decode(pieces, "utf-8", "surrogateescape")[0]
    except UnicodeDecodeError as error:
        raise RasterlabError(f"damaged or cut-off {error.encoding} text: {error.reason}") from None


def opening(data: bytes, size: int = 2048) -> str:
    """The first few lines, enough to tell what a file is."""
    return next(decode(data[:size]), "")


def blocks(data: bytes, progress: Progress | None = None) -> Iterator[tuple[bytes, int]]:
    """Whole lines as UTF-8, ended by plain newlines, and the number of the first of them."""
    line, rest = 1, b""
    for count, piece in enumerate(decode(data)):
        if progress:
            progress("Reading", count * BLOCK_BYTES / len(data))
        # Pasting from a web page brings no-break spaces; joining files, byte-order marks.
        piece = piece.replace("\xa0", " ").replace("\ufeff", "")
        text = rest + piece.encode("utf-8", "surrogateescape")
        if b"\r" in text:  # a final CR waits, as its LF may open the next piece
            text = text.replace(b"\r\n", b"\n")
            text = text[:-1].replace(b"\r", b"\n") + text[-1:]
        end = text.rfind(b"\n")
        while end > 0 and text[max(end - 80, 0) : end].rstrip(b" \t").endswith(b"\\"):
            end = text.rfind(b"\n", 0, end)  # keep a continued line in one block
        block, rest = text[: end + 1], text[end + 1 :]
        if block:
            yield _checked(block, line), line
            line += block.count(b"\n")
        if len(rest) > MAX_LINE_BYTES:
            _checked(rest, line)
            raise RasterlabError(f"line {line}: longer than {MAX_LINE_BYTES >> 20} MiB")
    # C programs leave a final NUL and DOS a Ctrl-Z; a run of NULs is an unfinished download.
    rest = rest.removesuffix(b"\0").rstrip(b"\r\x1a")
    if rest:
        yield _checked(rest + b"\n", line), line


def _checked(block: bytes, line: int) -> bytes:
    if b"\0" in block:
        line += block.count(b"\n", 0, block.index(b"\0"))
        raise RasterlabError(f"line {line}: binary data in a text file; damaged or the wrong type")
    return block


class Lines:
    """A block of text, indexed by line and by word."""

    def __init__(self, text: bytes, first_line: int = 1) -> None:
        self.text, self.first_line = text, first_line
        codes = np.frombuffer(text, np.uint8)
        self.ends = np.flatnonzero(codes == _NEWLINE) + 1
        self.starts = np.concatenate([[0], self.ends[:-1]]).astype(np.intp)
        self.word_edges = np.flatnonzero(np.diff(codes > _SPACE, prepend=False))
        words_so_far = np.searchsorted(self.word_edges, self.ends) // 2
        self.word_counts = np.diff(words_so_far, prepend=0).astype(np.intp)

    @cached_property
    def _first_words(self) -> tuple[Ints, NDArray[np.uint64]]:
        """Where each line's first word is, and its first eight letters packed in an integer."""
        words = self.word_edges.reshape(-1, 2) if len(self.word_edges) else np.zeros((1, 2), int)
        at, end = words.take(starts_of(self.word_counts), axis=0, mode="clip").T
        lengths = np.minimum(end - at, 8) * (self.word_counts > 0)
        eight_bytes_from = np.ndarray((len(self.text),), "<u8", self.text + bytes(8), strides=(1,))
        return at, (eight_bytes_from[at] | _LOWER_CASE) & _FIRST_BYTES[lengths]

    def starting_with(self, *keywords: bytes) -> Bools:
        """Which lines begin with one of these words, in any letter case."""
        found = np.zeros(len(self.ends), bool)
        for keyword in keywords:
            found |= self._first_words[1] == np.uint64(int.from_bytes(keyword[:8], "little"))
        return found

    def line(self, row: int) -> bytes:
        return self.text[self.starts[row] : self.ends[row]].strip()

    def fail(self, row: int, cause: str) -> NoReturn:
        raise RasterlabError(f"line {self.first_line + row}: {cause}: {quoted(self.line(row))}")

    def fields(self, keyword: bytes = b"") -> Fields:
        """What follows `keyword` on the lines that start with it; with none, every line."""
        rows, text = np.arange(len(self.ends)), self.text
        if keyword:
            chosen = self.starting_with(keyword)
            rows = np.flatnonzero(chosen)
            blanked = bytearray(text if len(rows) else 0)
            for letter in range(len(keyword)):
                np.frombuffer(blanked, np.uint8)[self._first_words[0][rows] + letter] = _SPACE
            runs = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
            starts, ends = self.starts[runs[::2]].tolist(), self.ends[runs[1::2] - 1].tolist()
            text = b"".join([blanked[start:end] for start, end in zip(starts, ends)])
        counts = self.word_counts[rows] - bool(keyword)
        if b"#" in text or b"," in text:
            text = re.sub(rb"1[.,]#(IND|QNAN|INF)\d*", b"nan", text)  # as old Visual C prints it
            text = re.sub(rb"#.*|,(?=\s)", b"", text).replace(b",", b".")
            counts = Lines(text).word_counts
        return Fields(self, rows, text, counts)


@dataclass(frozen=True)
class Fields:
    """The words of some lines, which should all be numbers."""

    lines: Lines
    rows: Ints  # which lines of the block these are
    text: bytes
    counts: Ints  # words on each

    def parse(self, dtype: type[np.number[Any]] = np.float64) -> Array:
        """Every number, in one flat array."""
        values = _parse(self.text, dtype, int(self.counts.sum()))
        if values is None:
            # The extra number catches a lone minus sign, which would join the next line's first.
            lines = zip(self.text.split(b"\n"), self.counts.tolist())
            unreadable = [_parse(line + b" 0", dtype, count + 1) is None for line, count in lines]
            cause = "expected whole numbers" if dtype is np.int64 else "bad number"
            self.lines.fail(self.rows[np.argmax(unreadable)], cause)
        return values

    def table(self, required: int, columns: int, fill: float = 0) -> NDArray[np.float64]:
        """(lines, columns) numbers. Short lines are padded with `fill`, long ones are cut."""
        values = self.parse()
        self.refuse(self.counts < required, f"cut short, expected {required} numbers")
        if (self.counts == columns).all():
            return values.reshape(-1, columns)
        column = np.arange(columns)
        index = np.minimum(starts_of(self.counts)[:, None] + column, len(values) - 1)
        return np.where(column < self.counts[:, None], values[index], fill)

    def coordinates(self, columns: int) -> Array:
        """A table whose first three columns are a position."""
        table = self.table(3, columns)
        self.refuse(~np.isfinite(table[:, 0] + table[:, 1] + table[:, 2]), "not a finite position")
        return table

    def refuse(self, wrong: Bools, cause: str) -> None:
        """Raise for the first of these lines that is `wrong`, if any is."""
        if wrong.any():
            self.lines.fail(self.rows[wrong.argmax()], cause)


def _parse(text: bytes, dtype: type[np.number[Any]], count: int) -> Array | None:
    if count == 0:
        return np.empty(0, dtype)
    try:
        values = np.fromstring(text, dtype, sep=" ")
    except ValueError:
        return None
    return values if len(values) == count else None


def as_name(raw: bytes) -> str:
    return raw.decode("utf-8", "surrogateescape").strip()


def quoted(raw: bytes) -> str:
    return f'"{printable(" ".join(as_name(raw[:80]).split()))}"'
