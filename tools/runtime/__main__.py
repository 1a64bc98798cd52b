"""Builds static/runtime/pyodide-VERSION-HASH/, named for all that goes into it, if it is missing.

current.txt names that folder. It changes last, so a running server never sees half a runtime.
"""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.runtime import fetch, javascript, python

HERE = Path(__file__).parent
RUNTIMES = fetch.ROOT / "static" / "runtime"


def runtime_name() -> str:
    recipe = sorted(path for path in HERE.rglob("*") if path.suffix in (".py", ".js", ".txt"))
    inputs = [fetch.ROOT / "package-lock.json", *recipe, *javascript.entries()]
    version = json.loads((fetch.ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
    return f"pyodide-{version}-{fetch.digest(inputs)}"


def build(target: Path) -> None:
    print("Building the browser's runtime...", flush=True)
    with TemporaryDirectory(dir=RUNTIMES) as work:
        folder = Path(work, target.name)
        shutil.copytree(HERE / "licenses", folder / "licenses")
        javascript.write_licences(folder / "licenses" / "npm")
        javascript.write_pyodide(folder)
        javascript.write_bundles(folder)
        python.write_packs(folder)
        folder.rename(target)


def main() -> None:
    fetch.install_node_modules()
    RUNTIMES.mkdir(exist_ok=True)
    target = RUNTIMES / runtime_name()
    if not target.exists():
        build(target)
    python.write_own_bytecode(RUNTIMES / "bytecode.zip", target.name)
    draft = RUNTIMES / "current.part"
    draft.write_text(target.name)
    draft.replace(RUNTIMES / "current.txt")
    older = sorted(set(RUNTIMES.glob("pyodide-*")) - {target}, key=lambda old: old.stat().st_mtime)
    for folder in older[:-1]:  # an open page may still be using the last one
        shutil.rmtree(folder)


if __name__ == "__main__":
    main()
