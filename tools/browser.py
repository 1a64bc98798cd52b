"""Finds the Chromium that tests and benchmarks use. `python -m tools.browser` installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
ARGUMENTS = ["--enable-unsafe-swiftshader", "--disable-quic"]  # WebGL without a graphics card


def chromium_on_path() -> str | None:
    """$CHROMIUM, or else the first on PATH."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch_options(*arguments: str) -> dict[str, Any]:
    return {"executable_path": chromium_on_path(), "args": [*ARGUMENTS, *arguments]}


def launch(playwright: Playwright, *arguments: str) -> Browser:
    return playwright.chromium.launch(**launch_options(*arguments))


def install() -> None:
    if chromium_on_path():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "-qq", "update"], check=True)
        subprocess.run(["apt-get", "-qq", "install", "chromium"], check=True, env=quietly)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()
