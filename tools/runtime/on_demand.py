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

PACKS = "/packs"  # where PyScript puts those that pyscript.toml names, inflated by the page
PYC_HEADER_BYTES = 16

importer: "PackImporter"
runtime: str  # its address, ending in a slash
fetch: "Callable[[str], bytes | None]"  # the page's host swaps in one that reports progress


def connect(address: str, read: "Callable[[str], Any]") -> None:
    """`read(address)` is JavaScript's: it returns a file's bytes at once, or nothing."""
    global runtime, fetch
    runtime, fetch = address, lambda url: (data := read(url)) and data.to_bytes()


def read_pack(pack: str) -> dict[str, bytes]:
    path = f"{PACKS}/{pack}.pack"
    if os.path.exists(path):
        with open(path, "rb") as file:
            data = file.read()
        os.remove(path)
    elif compressed := fetch(f"{runtime}packs/{pack}.pack"):
        data = zlib.decompress(compressed)
    else:
        raise ImportError(f"Could not download {pack}.pack. Check the connection and try again.")
    files: dict[str, bytes] = marshal.loads(data)
    return files


def write(file: str, data: bytes) -> None:
    path = f"{PACKS}/{file}"
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as target:
        target.write(data)


def module_name(file: str) -> str:
    """numpy/fft/__init__.pyc holds numpy.fft, and a/_b.cpython-314.so holds a._b."""
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


class PackImporter:
    def __init__(self, places: dict[str, tuple[str, str]], files: dict[str, bytes]) -> None:
        self.places = places  # module -> its pack and its file
        self.files = files

    def add(self, pack: str) -> None:
        """Take in a pack that is not the runtime's own. Its sources and data become real files."""
        for file, data in read_pack(pack).items():
            if file.endswith((".py", ".pyc")):
                self.places[module_name(file)], self.files[file] = (pack, file), data
            if not file.endswith(".pyc"):
                write(file, data)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.places:
            return None
        pack, file = self.places[name]
        if file not in self.files:
            self.files |= read_pack(pack)
        origin = f"{PACKS}/{file}"
        loader: Any = self
        if file.endswith(".so"):  # the dynamic linker needs a real file
            write(file, self.files[file])
            loader = ExtensionFileLoader(name, origin)
        spec = ModuleSpec(name, loader, origin=origin, is_package="/__init__." in file)
        spec.has_location = True
        return spec

    def get_code(self, name: str) -> "CodeType":
        _, file = self.places[name]
        if file.endswith(".py"):
            return compile(self.files[file], f"{PACKS}/{file}", "exec")
        code: CodeType = marshal.loads(memoryview(self.files[file])[PYC_HEADER_BYTES:])
        return code

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: "ModuleType") -> None:
        assert module.__spec__
        exec(self.get_code(module.__spec__.name), vars(module))


def install() -> None:
    global importer
    first_pack = zipimport.zipimporter(os.path.dirname(__file__)).get_data("first.pack")
    importer = PackImporter(*marshal.loads(first_pack))
    sys.meta_path.insert(-1, importer)  # ahead of the search along sys.path
