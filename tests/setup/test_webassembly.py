"""The core's tests again, in the runtime that browsers get, where integers have 32 bits."""

import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT


def in_webassembly(*arguments):
    command = [sys.executable, "-m", "tools.wasm", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize("folder", ["core", "classic", "formats"])
def test_passes_in_webassembly(folder):
    result = in_webassembly("-m", "pytest", "-q", "-p", "no:cacheprovider", f"tests/{folder}")
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"\b[1-9]\d* passed", result.stdout)


def test_it_is_webassembly_and_failures_come_through(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import sys, numpy\nprint(sys.platform, numpy.arange(1).dtype)\n1 / 0")
    result = in_webassembly(script)
    assert result.stdout.split() == ["emscripten", "int32"]
    assert result.returncode == 1
    assert "ZeroDivisionError" in result.stderr
