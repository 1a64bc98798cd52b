"""Fixtures for all tests. Pyodide loads this file too, so each imports what it needs itself."""

from contextlib import ExitStack
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of outside models and files that may lie beside the repository."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the outside models and files in ../shared")
    return folder


@pytest.fixture(scope="session")
def serve_site():
    """`serve_site(pages, folder, prefix, headers, site)` starts a server and returns its URL.

    `pages` maps paths to text or bytes, and may be added to later. They and the files in `folder`
    are served on top of Rasterlab's site, or alone with `site=False`.
    """
    from rasterlab.hosts.serve import Server
    from rasterlab.hosts.site import folder_files, site_files

    own_files = site_files()

    def start(pages=None, folder=None, prefix="/", headers=None, site=True):
        def files():
            given = {
                name: body.encode if isinstance(body, str) else lambda body=body: body
                for name, body in (pages or {}).items()
            }
            return (own_files if site else {}) | (folder_files(folder) if folder else {}) | given

        return servers.enter_context(Server(files, prefix=prefix, headers=headers)).url

    with ExitStack() as servers:
        yield start


@pytest.fixture(scope="session")
def site_url(serve_site):
    """Rasterlab's site, under a sub-path. Ends with a slash."""
    return serve_site(prefix="/rasterlab/")


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    from tools.browser import launch

    with launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A page with no cache and no storage. Its time limit allows for a busy machine."""
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        yield context.new_page()
