"""The runtime's part that comes from npm: Pyodide, PyScript and the page's bundled libraries."""

import json
import re
import shutil
from pathlib import Path

from tools.runtime import fetch

PYODIDE = fetch.NODE_MODULES / "pyodide"
PYSCRIPT = fetch.NODE_MODULES / "@pyscript" / "core"


def entries() -> list[Path]:
    """static/FOLDER/NAME.entry.js is bundled into the runtime's NAME.js."""
    return sorted((fetch.ROOT / "static").glob("*/*.entry.js"))


def write_pyodide(folder: Path) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copyfile(PYODIDE / name, folder / name)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    lock["packages"] = {}  # they live on a CDN
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def write_bundles(folder: Path) -> None:
    # Of its two TOML parsers, PyScript reads its configuration with the small one.
    toml = min((PYSCRIPT / "dist").glob("toml-*.js"), key=lambda file: file.stat().st_size)
    bundles = {"pyscript/core": PYSCRIPT / "dist" / "core.js", "pyscript/toml": toml}
    bundles |= {entry.name.removesuffix(".entry.js"): entry for entry in entries()}
    fetch.run(
        "node", Path(__file__).with_name("bundle.js"), folder, json.dumps(bundles, default=str)
    )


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
