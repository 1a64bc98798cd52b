"""Finding the model and its side files: on disk, in a drop, in a zip and over HTTP."""

import struct
import unicodedata
import zipfile

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import files
from rasterlab.formats import assets, containers
from tests.formats.building import PAINTED, TILE, Gltf, area, as_bytes, load, png, zipped


def shed(reference, texture_path):
    if isinstance(reference, str):
        reference = reference.encode()
    return as_bytes(
        {
            "shed/source/m.obj": PAINTED,
            "shed/source/M.MTL": b"newmtl paint\nmap_Kd " + reference,
            texture_path: png(TILE),
        }
    )


def write(folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def is_tiled(model):
    texture = model.parts[0].material.texture
    return texture is not None and np.array_equal(texture.texels, TILE) and not model.warnings


@pytest.mark.parametrize(
    ("reference", "texture_path"),
    [
        ("tile.png", "shed/source/TILE.PNG"),
        (".\\Maps\\Tile.png", "shed/source/maps/tile.png"),
        ("../maps/tile.png", "shed/maps/tile.png"),
        ("lost/tile.png", "shed/source/tile.png"),
        ("D:\\work\\tile.png", "shed/source/tile.png"),
        ("\\\\server\\share\\tile.png", "shed/source/tile.png"),
        ("https://example.invalid/a/tile.png?v=2", "shed/source/tile.png"),
        ("/Users/someone/tile.jpg", "shed/textures/tile.jpeg"),
        ("tür.png", unicodedata.normalize("NFD", "shed/source/TÜR.png")),
        (b"t\xfcr.png", "shed/source/tür.png"),
    ],
)
def test_side_files_are_found_alike_everywhere(tmp_path, reference, texture_path):
    contents = shed(reference, texture_path)
    write(tmp_path, contents)
    assert is_tiled(rl.load(tmp_path / "shed/source/m.obj"))
    assert is_tiled(rl.load(tmp_path / "shed"))
    assert is_tiled(load(contents))
    assert is_tiled(load({name.split("/")[-1]: data for name, data in contents.items()}))
    write(tmp_path, {"shed.zip": zipped(contents)})
    assert is_tiled(rl.load(tmp_path / "shed.zip"))


@pytest.mark.parametrize("prefix", ["", "file://", "../" * 30])
def test_a_file_elsewhere_on_the_disk_is_never_opened(tmp_path, prefix):
    write(tmp_path, shed(prefix + (tmp_path / "private/tile.png").as_posix(), "private/tile.png"))
    model = rl.load(tmp_path / "shed/source/m.obj")
    assert model.parts[0].material.texture is None
    assert "tile.png: texture not found" in model.warnings[0]


def test_a_buffer_cannot_climb_to_any_kind_of_file(tmp_path):
    gltf = Gltf()
    write(tmp_path, as_bytes({"a/m.gltf": gltf.json("../notes.txt"), "notes.txt": gltf.binary}))
    with pytest.raises(rl.RasterlabError, match=r"notes\.txt not found"):
        rl.load(tmp_path / "a/m.gltf")


@pytest.mark.parametrize(
    ("reference", "requested"),
    [
        ("maps\\a #1?.png", ["maps/a%20%231%3F.png", "a%20%231%3F.png"]),
        ("//example.invalid/t.png", ["t.png"]),
        ("https://example.invalid/t.png", ["t.png"]),
        ("/private/t.png", ["t.png"]),
        ("%2e%2e/t.png", ["%252e%252e/t.png", "t.png"]),
    ],
)
def test_over_http_only_neighbours_are_requested(reference, requested):
    home, log = "https://site.invalid/book/my%20models/", []
    served = as_bytes(
        {home + "m.obj?v=1": PAINTED, home + "m.mtl": f"newmtl paint\nmap_Kd {reference}"}
    )
    page = files.UrlFolder(
        "https://site.invalid/book/page.html", lambda url: log.append(url) or served.get(url)
    )
    with files.inside(page):
        model = rl.load("my models/m.obj?v=1")
    assert log == [*served, *(home + path for path in requested)]
    assert model.warnings[0].startswith(f"{reference}: texture not found")


def test_a_host_can_collect_the_warnings_of_models_it_never_sees():
    collected = []
    with (
        files.inside(files.MemoryFolder(as_bytes({"m.obj": PAINTED}))),
        files.collecting_warnings(collected),
    ):
        rl.load("m.obj")
        rl.load("m.obj")
    assert collected == ["m.mtl: material file not found; drawn without it"]


def test_a_download_sites_zip_inside_a_zip():
    inner = zipped({"m.obj": PAINTED, "m.mtl": "newmtl paint\nmap_Kd C:/art/tile.png"})
    outer = {"source/m.zip": inner, "textures/tile.png": png(TILE), "__MACOSX/source/._m.zip": "x"}
    assert is_tiled(load({"download.zip": zipped(outer)}))


def test_of_several_models_one_is_opened_and_the_rest_are_named():
    model = load({"a.obj": PAINTED, "b/c.glb": Gltf().glb(), "readme.txt": "hello"})
    assert (area(model), model.warnings) == (3, ["b/c.glb was opened, and not a.obj"])


def with_directory_field(offset, layout, value):
    """A zip whose directory tells a different story about its one file."""
    data = bytearray(zipped({"m.obj": PAINTED}))
    struct.pack_into(layout, data, data.index(b"PK\1\2") + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"m.obj": ""}, "m.obj: the file is empty"),
        ({"m.obj": "\n<!DOCTYPE html>\n<title>m.obj</title>"}, "m.obj: this is a web page"),
        ({"m.stl": "version https://git-lfs.github.com/spec/v1\n"}, "m.stl: this is a Git LFS"),
        ({"m.glb": '<?xml version="1.0"?><Error>'}, "m.glb: this is an XML"),
        ({"m.gltf": '{"error": 404}'}, "m.gltf: this is JSON, but not glTF"),
        ({"m.ply": png(TILE)}, "m.ply: this is an image"),
        ({"m.obj": "Kaydara FBX Binary  \0"}, "m.obj: this is an FBX file"),
        ({"m.fbx": "", "m.mtl": ""}, r"no model in the chosen files \(found m.fbx, m.mtl\)"),
        ({"m.zip": zipped({"m.obj": PAINTED})[:-9]}, "m.zip: damaged or cut-off zip"),
        ({"m.zip": zipped({"m.obj": "v 1\n"})}, "m.zip: m.obj: line 1"),
        ({"m.zip": with_directory_field(24, "<I", 2**31)}, "m.obj: 2,048 MiB is over the limit"),
        ({"m.zip": with_directory_field(24, "<I", 2**28)}, "m.obj claims to unpack"),
        ({"m.zip": with_directory_field(24, "<I", 9)}, "m.obj is damaged at byte 0"),
        ({"m.zip": with_directory_field(8, "<H", 1)}, "m.obj is locked by a password"),
        ({"m.zip": with_directory_field(10, "<H", zipfile.ZIP_BZIP2)}, "compressed with"),
        (
            {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"m.obj": PAINTED})})})},
            "too many zips",
        ),
    ],
)
def test_wrong_and_damaged_files(contents, message):
    with pytest.raises(rl.RasterlabError, match=message):
        load(contents)


def test_paths_that_are_no_model(tmp_path):
    for path, message in [
        (tmp_path / "m.obj", "m.obj: file not found"),
        (tmp_path, "no model"),
        (3, "path"),
    ]:
        with pytest.raises(rl.RasterlabError, match=message):
            rl.load(path)


def test_limits_on_sizes_and_counts(monkeypatch, tmp_path):
    write(
        tmp_path, as_bytes({"m.obj": PAINTED, "m.zip": zipped({f"{i}.obj": "v" for i in range(4)})})
    )
    monkeypatch.setattr(containers, "MAX_FILES", 3)
    with pytest.raises(rl.RasterlabError, match="more than 3 files"):
        rl.load(tmp_path / "m.zip")
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    with pytest.raises(rl.RasterlabError, match="over the limit"):
        rl.load(tmp_path / "m.obj")


def test_textures_past_the_memory_budget_are_shrunk_with_a_warning(monkeypatch):
    monkeypatch.setattr(assets, "FULL_SIZE_TEXELS", 64 * 64)
    monkeypatch.setattr(assets, "KEPT_TEXELS", 2 * 64 * 64)
    picture = png(np.zeros((64, 64, 3)))
    library = "newmtl paint\nmap_Kd a.png\nmap_Ks b.png"
    model = load({"m.obj": PAINTED, "m.mtl": library, "a.png": picture, "b.png": picture})
    material = model.parts[0].material
    assert (material.texture.width, material.specular_map.width) == (64, 16)
    assert model.warnings == ["b.png: shrunk 4 times to fit in memory"]
