"""A wheel, and an install from git, work outside the checkout; the wheel needs no Node."""

import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from PIL import Image

from tests.conftest import ROOT


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the working tree as it would be committed: without the runtime."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[built_wheel, git_url])
def command(request, tmp_path_factory):
    """The `rasterlab` command of a new environment, which borrows our other packages."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    source = request.param(tmp_path_factory.mktemp("source"))
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source)
    # A plain path entry does not read the .pth file that points at the checkout.
    packages = Path(
        run(python, "-c", "import sysconfig as s; print(s.get_path('purelib'))").strip()
    )
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert run(python, "-c", "import rasterlab; print(rasterlab.__file__)").startswith(str(home))
    return shutil.which("rasterlab", path=scripts)


@pytest.fixture
def elsewhere(tmp_path):
    """Options to run in an empty folder, with no programs on PATH."""
    return {"cwd": tmp_path, "env": os.environ | {"PATH": ""}}


def test_render(command, elsewhere, tmp_path):
    run(command, "render", "point", "-o", "point.png", **elsewhere)
    assert Image.open(tmp_path / "point.png").convert("RGB").getpixel((160, 120)) == (255, 0, 0)


def test_build(command, elsewhere, tmp_path):
    run(command, "build", "site", **elsewhere)
    assert (tmp_path / "site" / "index.html").read_bytes() == (ROOT / "index.html").read_bytes()
    (runtime,) = (tmp_path / "site" / "static" / "runtime").glob("pyodide-*")
    assert (runtime / "pyodide.asm.wasm").read_bytes().startswith(b"\0asm")
    assert "Mozilla Public License" in (runtime / "licenses" / "pyodide.txt").read_text()


def test_serve(command, elsewhere, page):
    options = {"stdout": subprocess.PIPE, "text": True, **elsewhere}
    with subprocess.Popen([command, "serve", "--port", "0"], **options) as server:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0])
            figure = page.locator("raster-lab").first
            figure.evaluate("figure => figure.ready.then(() => {})")
            assert figure.get_attribute("data-state") == "ready"
        finally:
            server.terminate()
