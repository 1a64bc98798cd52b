"""Authors' tools are run as authors run them: as commands, in a folder of their own."""

import io
import os
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from PIL import Image


class Project:
    """An author's folder."""

    def __init__(self, folder):
        self.folder = folder

    def __truediv__(self, name):
        return self.folder / name

    def write(self, name, content):
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        (self / name).parent.mkdir(parents=True, exist_ok=True)
        (self / name).write_bytes(content)

    def write_model(self, path, color):
        """A square that faces the camera, with an MTL and a texture in other letter cases."""
        folder, _, name = path.rpartition("/")
        corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\n"
        self.write(f"{path}.obj", f"mtllib {name}.mtl\n{corners}usemtl a\nf 1/1 2/1 3/1 4/1\n")
        self.write(f"{path}.mtl", f"newmtl a\nKd 1 1 1\nmap_Kd maps/{name.upper()}.PNG\n")
        png = io.BytesIO()
        Image.new("RGB", (2, 2), color).save(png, "PNG")
        self.write(f"{folder or '.'}/maps/{name}.png", png.getvalue())

    def run(self, module, *arguments, **environment):
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=self.folder,
            env=os.environ | {"NO_COLOR": "1"} | environment,
            capture_output=True,
            text=True,
            timeout=600,
        )

    def succeed(self, module, *arguments, **environment):
        result = self.run(module, *arguments, **environment)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    def picture(self, name):
        with Image.open(self / name) as image:
            return np.asarray(image.convert("RGBA"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def module_project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="session")
def viewer():
    """A sketch that shows models/red.obj or models/blue.obj, unlit, by a name that it computes."""
    return textwrap.dedent("""\
        import rasterlab as rl
        sketch = rl.Sketch(40, 30)
        which = sketch.choice("Which", ["red", "blue"])
        @sketch.draw
        def draw(canvas, time):  # </script> & {{ "text" }} stays text
            scene = rl.Scene()
            scene.add(rl.load(f"models/{which.value}.obj"), shading="unlit")
            canvas.render(scene, rl.Camera(eye=(0, 0, 3)))
        """)


@pytest.fixture
def visit(page, serve_site):
    """`visit(folder, path)` opens a built site, alone and under a sub-path.

    The test fails if the page asks for anything that the folder lacks.
    """
    misses = []

    def open_page(folder, path=""):
        url = serve_site(folder=folder, prefix="/some/book/", site=False)
        context = page.context
        context.on("response", lambda answer: answer.status < 400 or misses.append(answer.url))
        context.on("request", lambda ask: url in ask.url or misses.append(ask.url))
        page.goto(url + path)
        return url

    yield open_page
    assert [url for url in misses if url.startswith("http") and "favicon" not in url] == []
