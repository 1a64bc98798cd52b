"""Model files look the same in a page as natively, and their faults reach the reader."""

import io
import json
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from rasterlab import files, sketch
from rasterlab.testing import assert_same_picture
from tests.browser.test_element_controls import drop
from tests.formats.building import PAINTED, TILE, Gltf, as_bytes, zipped

RED, GREEN, BLUE, YELLOW = TILE.reshape(4, 4)

SQUARE_ON = """
sketch = rl.Sketch(40, 60)
model = sketch.model("Model", {path!r})

@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    scene.add(model.value, shading="unlit")
    canvas.render(scene, rl.Camera(eye=(1, 1.5, 5), target=(1, 1.5, 0), height=3))
"""


def tiled_rectangle(kind):
    picture = io.BytesIO()
    texels = TILE[..., :3].repeat(16, axis=0).repeat(16, axis=1)
    Image.fromarray(texels).save(picture, kind, quality=100, lossless=True)
    library = f"newmtl paint\nmap_Kd C:\\art\\tile #1.{kind}"
    return as_bytes({"m.obj": PAINTED, "m.mtl": library, f"tile #1.{kind}": picture.getvalue()})


def open_served(lab, pages, folder, contents, path):
    pages |= {f"{folder}/{name}": data for name, data in as_bytes(contents).items()}
    return lab.sketch(SQUARE_ON.format(path=f"{folder}/{path}"))


def assert_tiled(figure):
    quarters = figure.render()[[15, 15, 45, 45], [10, 30, 10, 30]].astype(int)
    assert np.abs(quarters - [RED, GREEN, BLUE, YELLOW]).max() <= 3


def warnings_of(figure):
    return figure.element.locator('[part="warnings"]')


@pytest.mark.parametrize("kind", ["png", "jpeg", "tga", "webp", "bmp"])
def test_each_kind_of_texture_is_the_right_way_up(lab, pages, kind):
    figure = open_served(lab, pages, f"my {kind}", tiled_rectangle(kind), "m.obj")
    assert_tiled(figure)
    expect(warnings_of(figure)).to_be_hidden()


def test_a_zip_opens_over_http(lab, pages):
    archive = zipped({name.upper(): data for name, data in tiled_rectangle("png").items()})
    assert_tiled(open_served(lab, pages, "zips", {"m.zip": archive}, "m.zip"))


def test_a_missing_texture_is_named_and_the_model_shows(lab, pages):
    contents = {"m.obj": PAINTED, "m.mtl": "newmtl paint\nKd 1 0 0\nmap_Kd <b>gone.png"}
    figure = open_served(lab, pages, "bare", contents, "m.obj")
    assert (figure.render() == RED).all()
    expect(warnings_of(figure)).to_contain_text("<b>gone.png: texture not found")


def test_a_bad_drop_is_explained_and_the_model_stays(lab, pages, tmp_path):
    figure = open_served(lab, pages, "kept", tiled_rectangle("png"), "m.obj")
    for name, data, cause in [
        ("half.glb", Gltf().glb()[:99], "half.glb: file cut short at byte 99"),
        ("page.obj", b"<!doctype html><html>", "page.obj: this is a web page"),
    ]:
        (tmp_path / name).write_bytes(data)
        drop(figure, [tmp_path / name])
        expect(warnings_of(figure)).to_contain_text(cause, timeout=60_000)
        assert_tiled(figure)


def test_every_real_model_looks_as_it_does_natively(lab, pages, shared):
    root = shared / "files"
    for path in (root / "models").rglob("*.*"):
        pages[path.relative_to(root).as_posix()] = path.read_bytes()
    names = [n for n in json.loads((root / "expected.json").read_text()) if n.startswith("models/")]
    assert names
    for name in names:
        figure = lab.add(f'<raster-lab model="{quote(name)}" loading="eager"></raster-lab>')
        native = sketch.Figure(sketch.model_source(name), folder=files.DiskFolder(root)).frame(0)
        assert native.warnings == []
        assert (native.canvas.pixels != native.canvas.pixels[0, 0]).any(axis=2).mean() > 0.02
        assert_same_picture(figure.render(), native.canvas, tolerance=3)
        expect(warnings_of(figure)).to_be_hidden()
        figure.element.evaluate("element => element.remove()")
