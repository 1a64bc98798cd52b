"""`rasterlab serve` shows the site and nothing else, to this machine only."""

import marshal
import re
import socket
import tomllib
import zlib
from http.client import HTTPConnection
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from rasterlab import RasterlabError
from rasterlab.hosts import package, site
from rasterlab.hosts.serve import Server, serve


def get(url, path, method="GET", **headers):
    """Sends the path exactly as written."""
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    answer = response.status, response.headers, response.read()
    connection.close()
    return answer


@pytest.fixture(scope="module")
def url():
    with Server() as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        yield server.url


def test_serves_the_front_page(url):
    status, headers, body = get(url, "/?lesson=cube")
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert body == (package.SITE_ROOT / "index.html").read_bytes()
    assert headers["Cache-Control"] == "no-cache"
    assert get(url, "/", "HEAD")[2] == b""


@pytest.mark.parametrize(
    "path",
    [
        "/pyproject.toml",
        "/.git/HEAD",
        "/py/rasterlab/errors.py",
        "/static/",
        "/static/../pyproject.toml",
        "/static/%2e%2e/pyproject.toml",
        "/static/runtime/current.txt",
        "/static/%00",
    ],
)
def test_serves_nothing_but_the_site(url, path):
    assert get(url, path)[0] == 404


def test_answers_only_to_its_own_name(url):
    assert get(url, "/", Host="localhost:8000")[0] == 200
    assert get(url, "/", Host="elsewhere.example")[0] == 403


def test_the_config_names_versioned_files_that_cache_for_good(url):
    config = tomllib.loads(get(url, "/pyscript.toml")[2].decode())
    wasm = config["interpreter"].replace(".mjs", ".asm.wasm")
    for path in (config["interpreter"], wasm, *config["files"]):
        assert re.search(r"-[0-9a-f]{10}[/.]", path)
        status, headers, _ = get(url, f"/{path}")
        assert status == 200
        assert "immutable" in headers["Cache-Control"]
    assert get(url, f"/{wasm}")[1]["Content-Type"] == "application/wasm"


def test_an_edit_gets_a_new_address_and_no_stale_bytecode(url, tmp_path, monkeypatch):
    module = tmp_path / "rasterlab" / "errors.py"
    module.parent.mkdir()
    module.write_text("before = 1")
    with ZipFile(tmp_path / "bytecode.zip", "w") as bytecode:
        bytecode.writestr("rasterlab/errors.py", "before = 1")
        bytecode.writestr("rasterlab/errors.pyc", "compiled")
    monkeypatch.setattr(package, "PACKAGE", module.parent)
    monkeypatch.setattr(package, "BYTECODE", tmp_path / "bytecode.zip")

    def download():
        path = re.search(r'"(\S+/rasterlab-\w+\.pack)"', get(url, "/pyscript.toml")[2].decode())[1]
        return path, marshal.loads(zlib.decompress(get(url, f"/{path}")[2]))

    cached = "rasterlab/errors.pyc"
    old_path, files = download()
    assert files[cached] == b"compiled"
    module.write_text("after = 2")
    new_path, files = download()
    assert new_path != old_path
    assert files["rasterlab/errors.py"] == b"after = 2"
    assert cached not in files


def test_a_folder_shows_edits_but_no_hidden_or_outside_files(tmp_path):
    folder = tmp_path / "my pages"
    (folder / "part one").mkdir(parents=True)
    (folder / ".env").write_text("hidden")
    (tmp_path / "outside.txt").write_text("outside")
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    with Server(lambda: site.folder_files(folder)) as server:
        assert get(server.url, "/.env")[0] == get(server.url, "/link.txt")[0] == 404
        for text in ("first", "second"):
            (folder / "part one" / "index.html").write_text(text)
            assert get(server.url, "/part%20one/")[2] == text.encode()
        assert get(server.url, "/part%20one")[1]["Location"] == "/part%20one/"


def test_assets_are_read_afresh(tmp_path):
    script = tmp_path / "static" / "a.js"
    script.parent.mkdir()
    with Server(lambda: site.folder_files(tmp_path)) as server:
        assert get(server.url, "/static/a.js")[0] == 404
        for text in ("first", "second"):
            script.write_text(text)
            assert get(server.url, "/static/a.js")[2] == text.encode()
        script.unlink()
        assert get(server.url, "/static/a.js")[0] == 404


def test_a_port_in_use_is_refused_clearly():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(RasterlabError, match=f"port {port}"):
            serve(port)


def test_a_missing_runtime_says_how_to_build_it(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "STATIC", tmp_path)
    with pytest.raises(RasterlabError, match="make setup"):
        serve(0)


def test_embedding_sites_get_the_runtime_and_its_licences_but_not_the_course():
    names = site.runtime_files().keys()
    assert {"static/rasterlab.js", "pyscript.toml", "embed.html"} <= names
    assert not [name for name in names if name.startswith(("index", "static/site", "static/post"))]
    for owner in ("pyodide", "python", "pyscript", "numpy", "imagecodecs", "codemirror", "earcut"):
        assert any(owner in name.partition("/licenses/")[2] for name in names), owner
