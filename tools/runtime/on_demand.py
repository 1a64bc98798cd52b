"""Runs inside Pyodide: imports modules from the runtime's packs, each fetched on first use.

A pack is a zip archive in the runtime's packs/ folder, and packs.json says what each holds.
Only the modules that are really imported are ever unpacked.
"""

import json
import os
import sys
import zipimport
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Any

PACKS = "/packs"

runtime: str  # its address, ending in a slash
fetch: Callable[[str], bytes | None]  # the page's host swaps in one that reports progress


def module_name(member: str) -> str:
    """numpy/fft/__init__.pyc holds numpy.fft, and a/_b.cpython-314.so holds a._b."""
    return member.partition(".")[0].removesuffix("/__init__").replace("/", ".")


class PackFinder:
    def __init__(self, members_of_pack: dict[str, list[str]]) -> None:
        self.places = {
            module_name(member): (pack, member)
            for pack, members in members_of_pack.items()
            for member in members
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.places:
            return None
        pack, member = self.places[name]
        archive = f"{PACKS}/{pack}.zip"
        if not os.path.exists(archive):
            data = fetch(f"{runtime}packs/{pack}.zip")
            if not data:
                raise ImportError(f"Could not download {name}. Check the connection and try again.")
            write(archive, data)
        file = f"{PACKS}/{member}"
        write(file, zipimport.zipimporter(archive).get_data(member))
        return spec_from_file_location(name, file)


def write(path: str, data: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def install(address: str, read: Callable[[str], Any]) -> None:
    """`read(address)` is JavaScript's: it returns a file's bytes at once, or nothing."""
    global runtime, fetch
    runtime, fetch = address, lambda url: (data := read(url)) and data.to_bytes()
    index = zipimport.zipimporter(os.path.dirname(__file__)).get_data("packs.json")
    sys.meta_path.insert(-1, PackFinder(json.loads(index)))  # ahead of the search along sys.path
