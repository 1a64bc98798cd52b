"""Runs inside Pyodide, from its first moments: imports modules from the runtime's packs.

A pack is a compressed, marshalled dict of files, fetched when one of its modules is first imported.
Modules run straight from memory, which is much quicker here than any file system or zip archive.
"""

import marshal
import os
import sys
import zipimport
import zlib
from importlib.machinery import ExtensionFileLoader, ModuleSpec

TYPE_CHECKING = False  # typing itself is in a pack
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

PACKS = "/packs"  # where PyScript puts those that pyscript.toml names
PYC_HEADER_BYTES = 16

runtime: str  # its address, ending in a slash
fetch: "Callable[[str], bytes | None]"  # the page's host swaps in one that reports progress


def connect(address: str, read: "Callable[[str], Any]") -> None:
    """`read(address)` is JavaScript's: it returns a file's bytes at once, or nothing."""
    global runtime, fetch
    runtime, fetch = address, lambda url: (data := read(url)) and data.to_bytes()


def download(pack: str) -> bytes | None:
    path = f"{PACKS}/{pack}.pack"
    if not os.path.exists(path):
        return fetch(f"{runtime}packs/{pack}.pack")
    with open(path, "rb") as file:
        os.remove(path)
        return file.read()


class PackImporter:
    def __init__(self, places: dict[str, tuple[str, str]], files: dict[str, bytes]) -> None:
        self.places = places  # module -> its pack and its file
        self.files = files

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.places:
            return None
        pack, file = self.places[name]
        if file not in self.files:
            data = download(pack)
            if not data:
                raise ImportError(f"Could not download {name}. Check the connection and try again.")
            self.files |= marshal.loads(zlib.decompress(data))
        origin = f"{PACKS}/{file}"
        loader: Any = self
        if file.endswith(".so"):  # the dynamic linker needs a real file
            os.makedirs(os.path.dirname(origin), exist_ok=True)
            with open(origin, "wb") as library:
                library.write(self.files[file])
            loader = ExtensionFileLoader(name, origin)
        spec = ModuleSpec(name, loader, origin=origin, is_package="/__init__." in file)
        spec.has_location = True
        return spec

    def get_code(self, name: str) -> "CodeType":
        _, file = self.places[name]
        data = self.files[file]
        if file.endswith(".py"):
            return compile(data, file, "exec")
        code: CodeType = marshal.loads(memoryview(data)[PYC_HEADER_BYTES:])
        return code

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: "ModuleType") -> None:
        assert module.__spec__
        exec(self.get_code(module.__spec__.name), vars(module))


def install() -> None:
    first_pack = zipimport.zipimporter(os.path.dirname(__file__)).get_data("first.pack")
    importer = PackImporter(*marshal.loads(first_pack))
    sys.meta_path.insert(-1, importer)  # ahead of the search along sys.path
