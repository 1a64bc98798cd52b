"""static/boot.js starts Python wherever a page may be, or says why it cannot."""

import numpy as np
import pytest

from rasterlab.hosts.serve import Server
from rasterlab.hosts.site import folder_files, runtime_files
from tests.conftest import ROOT
from tools.browser import launch_options

BLANK = '<!doctype html><link rel="icon" href="static/site/icon.svg"><body>'
CORS = {"Access-Control-Allow-Origin": "*"}
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:"
START = """async (site) => {
  const { startWorker } = await import(`${site}static/boot.js`);
  window.progress = [];
  const outcome = startWorker((fraction) => progress.push(fraction)).then(
    (worker) => (window.worker = worker) && "started",
    (error) => error.message,
  );
  return Promise.race([outcome, new Promise((resolve) => setTimeout(resolve, 90000, "hung"))]);
}"""


def start(page, url, site=None):
    page.goto(f"{url}blank.html")
    return page.evaluate(START, site or url)


def running(program):
    """Pages in which the worker's main() is this program."""
    boot = (ROOT / "static" / "boot.py").read_text()
    return {"blank.html": BLANK, "static/boot.py": boot.replace("main()", f"exec({program!r})")}


def test_starts_under_a_strict_policy_with_progress_and_one_request_a_file(page, serve_site):
    url = serve_site({"blank.html": BLANK}, None, "/a b/", {"Content-Security-Policy": POLICY})
    url = url.replace(" ", "%20")
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    assert start(page, url) == "started"
    assert not complaints
    assert len(set(requests)) == len(requests)
    assert all(request.startswith((url, "blob:")) for request in requests)
    progress = page.evaluate("progress")
    assert len(progress) > 3
    assert progress == sorted(progress)

    with page.expect_event("framedetached"):
        page.evaluate("worker.terminate()")


def test_the_front_page_needs_no_further_packs(page, site_url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site_url)
    page.locator("raster-lab").first.evaluate("figure => figure.ready.then(() => {})")
    assert [url.rpartition("/")[2] for url in requests if "/packs/" in url] == ["start-up.pack"]


def test_readers_can_import_numpy_and_the_standard_library(page, serve_site):
    program = """
import numpy as np
assert np.random.default_rng(1).integers(0, 100, 3).tolist() == EXPECTED
assert np.allclose(np.fft.fft([1, 2]), [3, -1])
assert np.allclose(np.linalg.inv([[2, 0], [0, 4]]), [[0.5, 0], [0, 0.25]])
assert np.unique([2, 1, 2]).tolist() == [1, 2]
assert np.polynomial.Polynomial([1, 2])(3) == 7
np.testing.assert_equal(np.ma.masked_equal([1, 2], 2).sum(), 1)

import argparse, bisect, calendar, cmath, colorsys, copy, csv, datetime, decimal, difflib
import doctest, fractions, gzip, hashlib, heapq, pickle, pprint, random, secrets, sqlite3
import statistics, string, textwrap, timeit, tomllib, unittest, uuid
from xml.etree import ElementTree
assert ElementTree.fromstring("<a>b</a>").text == "b"
assert statistics.median([fractions.Fraction(1, 2), 3, 0]) == 0.5
assert "\\xe9".encode("cp850") == b"\\x82"
"""
    expected = np.random.default_rng(1).integers(0, 100, 3).tolist()
    assert start(page, serve_site(running(program.replace("EXPECTED", str(expected))))) == "started"


def test_a_python_error_at_start_up_is_passed_on(page, serve_site):
    assert "ZeroDivisionError" in start(page, serve_site(running("1 / 0")))


def test_starts_from_another_origin_and_outlives_the_body(page, serve_site):
    host = serve_site({"blank.html": BLANK}, site=False)
    assert start(page, host, serve_site(headers=CORS)) == "started"
    page.evaluate("document.body = document.createElement('body')")
    assert page.workers[0].evaluate("1 + 1") == 2


def test_starts_beside_the_pages_own_pyscript(page):
    page_with_pyscript = f"""{BLANK}
      <script type="module" src="pyscript/core.js"></script>
      <py-config>interpreter = "pyodide/pyodide.mjs"</py-config>
      <script type="py">import js; js.document.title = str(6 * 7)</script>"""
    files = (
        runtime_files()
        | folder_files(ROOT / "node_modules/@pyscript/core/dist", "pyscript/")
        | folder_files(ROOT / "node_modules/pyodide", "pyodide/")
        | {"blank.html": page_with_pyscript.encode}
    )
    with Server(lambda: files) as server:
        assert start(page, server.url) == "started"
        page.wait_for_function("document.title === '42'")


def test_starts_in_a_cross_site_frame_whose_storage_is_blocked(playwright, serve_site, tmp_path):
    url = serve_site({"blank.html": BLANK})
    host = serve_site({"index.html": f'<iframe src="{url}blank.html"></iframe>'}, site=False)
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(
        '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    )
    with playwright.chromium.launch_persistent_context(tmp_path, **launch_options()) as context:
        page = context.new_page()
        page.goto(host.replace("127.0.0.1", "localhost"))
        frame = page.frames[1]
        assert frame.evaluate("() => { try { localStorage } catch { return 'blocked' } }")
        assert frame.evaluate(START, url) == "started"


def test_a_sandboxed_frame_is_told_what_it_needs(page, serve_site):
    frame = '<iframe sandbox="allow-scripts" src="blank.html"></iframe>'
    url = serve_site({"blank.html": BLANK, "index.html": frame}, headers=CORS)
    page.goto(url)
    assert "allow-same-origin" in page.frames[1].evaluate(START, url)


def test_a_file_address_is_told_to_use_a_server(page, serve_site, tmp_path):
    (tmp_path / "blank.html").write_text(BLANK)
    assert "rasterlab serve" in start(page, f"{tmp_path.as_uri()}/", serve_site(headers=CORS))


@pytest.mark.parametrize(
    "name",
    [
        "pyscript.toml",
        "pyscript/core.js",
        "pyscript/toml.js",
        "boot-worker.js",
        "boot.py",
        "worker-port.js",
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "start-up.pack",
    ],
)
def test_a_missing_file_is_named(page, name):
    files = {path: read for path, read in runtime_files().items() if not path.endswith(name)}
    with Server(lambda: files | {"blank.html": BLANK.encode}) as server:
        assert name in start(page, server.url)


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "python_stdlib.zip", "start-up.pack"])
def test_a_damaged_file_is_an_error_and_not_a_hang(page, serve_site, name):
    (path,) = (path for path in runtime_files() if path.endswith(name))
    assert "could not start" in start(page, serve_site({"blank.html": BLANK, path: "<html>"}))


@pytest.mark.parametrize("lacking", [" 'wasm-unsafe-eval'", " blob:"])
def test_too_strict_a_policy_is_named(page, serve_site, lacking):
    headers = {"Content-Security-Policy": POLICY.replace(lacking, "")}
    message = start(page, serve_site({"blank.html": BLANK}, headers=headers))
    assert "Content Security Policy" in message.replace("-", " ").title()
