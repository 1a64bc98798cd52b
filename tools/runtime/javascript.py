"""The runtime's part that comes from npm: Pyodide, PyScript and the page's bundled libraries."""

import json
import re
import shutil
from pathlib import Path

from tools.runtime import fetch

PYODIDE = fetch.NODE_MODULES / "pyodide"
PYSCRIPT = fetch.NODE_MODULES / "@pyscript" / "core"
# PyScript's core and what it imports at once; not its editor or terminal.
PYSCRIPT_PARTS = "core deprecations-manager donkey error py-editor py-game py-terminal"


def entries() -> list[Path]:
    """static/FOLDER/NAME.entry.js is bundled into the runtime's NAME.js."""
    return sorted((fetch.ROOT / "static").glob("*/*.entry.js"))


def write_pyodide(folder: Path) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(PYODIDE / name, folder / name)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    lock["packages"] = {}  # they live on a CDN
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def write_pyscript(folder: Path) -> None:
    (folder / "pyscript").mkdir()
    for part in PYSCRIPT_PARTS.split():
        for file in (PYSCRIPT / "dist").glob(f"{part}*.js"):
            shutil.copyfile(file, folder / "pyscript" / file.name)
    # Of its two TOML parsers, PyScript reads its configuration with the small one.
    parser = min((PYSCRIPT / "dist").glob("toml-*.js"), key=lambda file: file.stat().st_size)
    shutil.copyfile(parser, folder / "pyscript" / "toml.js")


def write_bundles(folder: Path) -> None:
    fetch.run("node", Path(__file__).with_name("bundle.js"), folder, *entries())


def write_licences(folder: Path) -> None:
    """Copy the licence of each npm package that ends up in the runtime."""
    lock = json.loads((fetch.ROOT / "package-lock.json").read_bytes())["packages"]
    imported = {
        name
        for entry in entries()
        for name in re.findall(r'from "([^"]+)"', entry.read_text(encoding="utf-8"))
    }
    waiting, seen = {"@pyscript/core", *imported}, set()
    while waiting:
        name = waiting.pop()
        seen.add(name)
        waiting |= lock.get(f"node_modules/{name}", {}).get("dependencies", {}).keys() - seen
        for licence in (fetch.NODE_MODULES / name).glob("LICEN[CS]E*"):
            (folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(licence, folder / name / licence.name)
