"""Puts the site and its runtime inside the wheel, so that the wheel's users need no Node."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout serves its own files
            return
        root = Path(self.root)
        subprocess.run([sys.executable, "-m", "tools.runtime"], cwd=root, check=True)
        runtime = root / "static" / "runtime"
        paths = [
            *root.glob("*.html"),
            root / "pyscript.toml",
            *(path for path in runtime.parent.iterdir() if path != runtime),
            runtime / "current.txt",
            runtime / "bytecode.zip",
            runtime / (runtime / "current.txt").read_text(),
        ]
        for path in paths:
            build_data["force_include"][str(path)] = (
                f"rasterlab/{path.relative_to(root).as_posix()}"
            )
