"""Pages with figures in them. Starting Python takes seconds, so most tests share one page."""

import itertools

import pytest

from tests.browser.pages import Lab, document


@pytest.fixture(scope="session")
def pages():
    """Path -> contents, served beside the site at `pages_url`. Tests add what they need."""
    return {"blank.html": document("")}


@pytest.fixture(scope="session")
def pages_url(serve_site, pages):
    return serve_site(pages, prefix="/book/")


@pytest.fixture(scope="session")
def publish(pages, pages_url):
    """`publish(body)` serves a new page that loads the element, and returns its address."""
    numbers = itertools.count()

    def add(body, **options):
        name = f"page-{next(numbers)}.html"
        pages[name] = document(body, **options)
        return pages_url + name

    return add


@pytest.fixture(scope="session")
def shared_lab(browser, pages_url):
    with browser.new_context(has_touch=True) as context:
        context.set_default_timeout(90_000)
        yield Lab(context.new_page(), pages_url + "blank.html")


@pytest.fixture
def lab(shared_lab):
    """An empty page whose Python is probably running already. No script may throw in it."""
    yield shared_lab
    assert shared_lab.reset() == []
