"""The front page and the course around the figures."""

import html
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rasterlab import lessons
from rasterlab.sketch import Figure
from tests.browser.editing import Editing
from tests.browser.pages import axe_violations

ROOT = Path(__file__).resolve().parents[2]
EXERCISES = [
    f"exercises/{name}" for name in ("line", "fill_triangle", "project", "rotate", "shade", "fade")
]
PAGES = [*lessons.NAMES, *EXERCISES]


def prose_of(name):
    return (ROOT / f"static/site/lessons/{name}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def tab(browser, site_url):
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(90_000)
        tab = context.new_page()
        tab.goto(site_url)
        yield tab


def expect_figure(page, name):
    first = page.locator("raster-lab").first
    expect(first).to_have_attribute("lesson", name)
    expect(first).to_have_attribute("data-state", "ready")


def go_to(tab, name):
    """By the site's own links, so that one Python serves every test."""
    tab.get_by_role("link", name="Rasterlab", exact=True).click()
    if name != "opening":
        tab.locator(f".cards a[href='?lesson={name}']").click()
    expect_figure(tab, name)


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    too_wide = "rows => rows.filter(row => row.scrollWidth > row.clientWidth).length"
    assert page.locator(".formula").evaluate_all(too_wide) == 0


def test_the_contents_list_every_lesson_and_exercise_in_order_with_a_thumbnail(tab):
    go_to(tab, "opening")
    cards = tab.locator(".cards a")
    assert cards.evaluate_all("links => links.map(link => link.search)") == [
        f"?lesson={name}" for name in PAGES
    ]
    assert tab.locator(".lessons b").all_text_contents() == list(map(lessons.title, lessons.NAMES))
    for thumbnail in cards.locator("img").all():
        thumbnail.scroll_into_view_if_needed()
        assert thumbnail.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


@pytest.mark.parametrize("name", PAGES)
def test_prose_names_only_controls_and_code_that_exist(name):
    prose = prose_of(name)
    names = [name, *re.findall(r'<raster-lab lesson="(.+?)"', prose)]
    sources = [lessons.source(one) for one in names]
    offered = {"Edit", "Run", "Inspect", "Pause"}
    for source in sources:
        figure = Figure(source)
        offered.update(readout["label"] for readout in figure.frame(0).readouts)
        for control in figure.describe()["controls"]:
            offered.update([control["label"], *control.get("options", [])])
    prose = " ".join(prose.split())
    assert set(map(html.unescape, re.findall("<b>(.+?)</b>", prose))) <= offered
    for quoted in re.findall("<code>(.+?)</code>", prose):
        assert html.unescape(quoted) in "".join(sources)
    assert '<math display="block"' in prose
    assert '<section class="try"' in prose


@pytest.mark.parametrize("name", PAGES)
def test_each_page_shows_the_code_that_runs_and_suits_a_phone(tab, name):
    tab.set_viewport_size({"width": 360, "height": 740})
    go_to(tab, name)
    listing = tab.locator(".listing code")
    expect(listing.locator(".tok-keyword").first).to_be_visible()
    assert listing.text_content() == lessons.source(name)
    assert_fits(tab)
    assert axe_violations(tab) == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("dark", 360)])
def test_no_accessibility_violations(tab, scheme, width):
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": width, "height": 800})
    go_to(tab, "opening")
    assert_fits(tab)
    assert axe_violations(tab) == []

    go_to(tab, "line")
    editor = Editing(tab).open()
    editor.run("print('hello')")
    editor.button("Reset").click()
    editor.run("print('hello')\n1 / 0")
    expect(editor.figure).to_have_attribute("data-state", "error")
    editor.share()
    editor.figure.get_by_text("Other versions (").click()
    assert_fits(tab)
    assert axe_violations(tab) == []
    tab.evaluate("localStorage.clear()")


def test_moving_through_the_course_keeps_one_python_and_the_back_button(page, site_url):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(site_url + "index.html?lesson=point")
    expect_figure(page, "point")
    expect(page.locator("[rel=prev]")).to_have_count(0)

    page.locator("[rel=next]").focus()
    left_at = page.evaluate("new Promise(done => requestAnimationFrame(() => done(scrollY)))")
    page.keyboard.press("Enter")
    expect_figure(page, "line")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    expect(page).to_have_title(re.compile(re.escape(lessons.title("line"))))
    assert page.url == site_url + "index.html?lesson=line"
    assert page.evaluate("scrollY") == 0

    page.get_by_role("link", name="Your turn").click()
    expect_figure(page, "exercises/line")
    page.locator("[rel=next]").click()
    expect_figure(page, "scanline")
    for name in "exercises/line", "line", "point":
        page.go_back()
        expect_figure(page, name)
    page.wait_for_function("top => top > 0 && Math.abs(scrollY - top) < 2", arg=left_at)
    page.go_forward()
    expect_figure(page, "line")

    page.get_by_role("link", name="Course", exact=True).click()
    expect(page.locator("#course-title")).to_be_in_viewport()
    assert len(workers) == 1


def test_the_listing_follows_edits_and_a_lessons_link_opens_by_touch(tab, browser):
    go_to(tab, "point")
    tab.get_by_role("button", name="Change this code").click()
    editor = Editing(tab)
    edited = lessons.source("point").replace("color.value", '"gold"')
    editor.run(edited)
    expect(tab.locator(".listing code")).to_contain_text('"gold"')
    link = editor.share()
    tab.evaluate("localStorage.clear()")

    with browser.new_context(has_touch=True, viewport={"width": 360, "height": 740}) as phone:
        page = phone.new_page()
        page.goto(link)
        expect_figure(page, "point")
        expect(page.locator(".listing code")).not_to_contain_text('"gold"')
        Editing(page).button("Run").tap()
        expect(page.locator(".listing code")).to_contain_text('"gold"')
        page.locator("[rel=next]").tap()
        expect_figure(page, "line")
        assert "#" not in page.url


def test_an_unknown_lesson_is_named_as_text(page, site_url):
    page.goto(site_url + "?lesson=<i>teapot</i>")
    expect(page.get_by_role("heading", level=1)).to_have_text("No such lesson")
    expect(page.locator(".summary")).to_contain_text("<i>teapot</i>")
    page.get_by_role("link", name="See all the lessons").click()
    expect(page.locator("#course-title")).to_be_in_viewport()


def test_missing_prose_is_reported(tab):
    tab.route("**/lessons/spin.html", lambda route: route.abort(), times=1)
    go_to(tab, "spin")
    expect(tab.locator(".prose")).to_contain_text("could not be loaded")


def test_a_missing_script_is_reported(page, site_url):
    page.route("**/element/element.js", lambda route: route.abort())
    page.goto(site_url)
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")


@pytest.mark.parametrize("query", ["", "?lesson=cube"])
def test_opened_from_disk_it_says_what_to_do(page, query):
    page.goto((ROOT / "index.html").as_uri() + query)
    expect(page.get_by_role("alert")).to_contain_text("make run")
    expect(page.get_by_role("alert")).to_be_in_viewport()
