"""Gets the pinned npm packages and Python wheels. npm and pip check each against its hash."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"
PYODIDE_TARGET = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


def digest(paths: Iterable[Path]) -> str:
    """A short name for the contents of some files."""
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:10]


def run(program: str, *arguments: str | os.PathLike[str]) -> None:
    path = shutil.which(program)
    if path is None:
        sys.exit(f"Building Rasterlab's runtime needs {program}: install Node.js 20 or later.")
    if subprocess.run([path, *arguments], cwd=ROOT).returncode:
        sys.exit(f"Rasterlab's runtime was not built: {program} failed, as shown above.")


def install_node_modules() -> None:
    stamp = NODE_MODULES / f".installed-{digest([ROOT / 'package-lock.json'])}"
    if not stamp.exists():
        run("npm", "ci", "--ignore-scripts", "--loglevel=error")
        stamp.touch()


def wheels(requirements: Path) -> list[Path]:
    """The wheels for Pyodide that a requirements file pins, downloaded once."""
    folder = CACHE / "wheels" / digest([requirements])
    stamp = folder / "complete"
    if not stamp.exists():
        options = ["--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes"]
        download = ["download", *options, *PYODIDE_TARGET, "-r", str(requirements)]
        run(sys.executable, "-m", "pip", *download, "--dest", folder)
        stamp.touch()
    return sorted(folder.glob("*.whl"))
