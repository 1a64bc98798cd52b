"""Find the `<raster-lab>` elements of a hand-written page, and add attributes to them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from rasterlab.hosts.publish import SOURCES, Block, attribute_text, is_url

TAG = "raster-lab"


def path_of(url: str) -> str:
    """The file that a relative URL names. A URL of another site stays as it is."""
    return url if is_url(url) else unquote(urlsplit(url).path)


@dataclass
class Element:
    offset: int  # in the page's text, just after the tag's name
    attributes: dict[str, str]
    block: Block

    @property
    def wants_poster(self) -> bool:
        """An empty element does not: the page's own script will fill it."""
        filled = self.block.code.strip() or self.block.options.keys() & SOURCES
        return bool(filled) and "no-poster" not in self.attributes


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        # Whatever is not UTF-8 goes back out as the bytes that it came in as.
        self.text = path.read_bytes().decode("utf-8", "surrogateescape")
        self.elements: list[Element] = []
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", self.text))]
        self._in_element = self._in_code = False
        self.feed(self.text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == TAG:
            line, column = self.getpos()
            options = {name: path_of(attributes[name]) for name in SOURCES if name in attributes}
            if "values" in attributes:
                options["values"] = attributes["values"]
            if "editable" in attributes:
                options["editable"] = ""
            offset = self._line_starts[line - 1] + column + len(f"<{TAG}")
            self.elements.append(Element(offset, attributes, Block(self.path, line, options)))
            self._in_element = True
        elif tag == "script":
            self._in_code = self._in_element and attributes.get("type") == "text/python"

    def handle_data(self, data: str) -> None:
        if self._in_code:
            element = self.elements[-1]
            code = data.replace("\r\n", "\n")
            element.block = replace(element.block, code=code, code_line=self.getpos()[0])

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if tag == TAG:
            self._in_element = False

    def with_attributes(self, additions: Mapping[int, Mapping[str, str]]) -> bytes:
        """The page, byte for byte, but for new attributes at the given offsets."""
        text = self.text
        for offset in sorted(additions, reverse=True):
            text = text[:offset] + attribute_text(additions[offset]) + text[offset:]
        return text.encode("utf-8", "surrogateescape")
