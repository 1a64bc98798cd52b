"""Gathers the paths that run.js needs, and hands over to it."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from tools.runtime import fetch

HERE = Path(__file__).parent


def test_packages() -> Path:
    """A folder that holds pytest and Hypothesis, unpacked."""
    wheels = fetch.wheels(HERE / "wheels.txt")
    folder = wheels[0].with_name("unpacked")
    if not folder.exists():
        draft = folder.with_name("unpacking")
        for wheel in wheels:
            with ZipFile(wheel) as archive:
                archive.extractall(draft)
        draft.rename(folder)
    return folder


def main(arguments: list[str]) -> int:
    if not arguments:
        sys.exit("usage: python -m tools.wasm SCRIPT.py|-m MODULE [ARGUMENT...]")
    runtimes = fetch.ROOT / "static" / "runtime"
    job = {
        "runtime": str(runtimes / (runtimes / "current.txt").read_text()),
        "path": [str(fetch.ROOT / "py"), str(fetch.ROOT), str(test_packages())],
        "arguments": arguments,
    }
    return subprocess.run(["node", HERE / "run.js", json.dumps(job)]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
