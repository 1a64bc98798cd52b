"""Saved edits and share links that readers already hold. Add samples; never change these."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.editing import Editing, inline, program, revisit
from tests.browser.pages import document

FIGURE = inline(program(10))
SAVED_KEY_1 = "rasterlab:/book/ inline~197gg6m"
SAVED_1 = {
    "format": 1,
    "source": program(21),
    "ran": program(20),
    "original": "aj3190",
    "savedAt": 1798761600000,
    "shelf": [
        {"source": program(22), "reason": "reset", "savedAt": 1798761500000},
        {"source": program(23), "reason": "link", "savedAt": 1798761400000, "link": "1x2y3z"},
    ],
}
LINK_1 = (
    "#rasterlab=1&figure=inline%7E197gg6m&position=0&data="
    "eJwtT80OgjAMfpVmXkZCCGowSkJifAWvu5QxI3EMsg48EB7I5_DFLMMe2q9fv_7NgvrRayNKEG039D6ARwrGW6wB"
    "CbxVjl4m6CdUnGT3iOU5hVOiXG1Hw_wmyMi2jfFSiRvTSqSQp3Aoihh55FDtueX6Fzce38o15gErkhrdhJRCaDuT"
    "lMoB28Zl2hr0Uh7zOGhdmU3IPkk22YBEyu3g--GVIpaI35njGQwul2X5Aa9jStg"
)


@pytest.fixture(scope="module")
def tab(browser, serve_site):
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        tab = context.new_page()
        tab.goto(serve_site({"index.html": document("")}, prefix="/book/") + "index.html")
        yield tab


def arrive(tab, stored=None, fragment="", body=FIGURE):
    revisit(tab, "")
    tab.evaluate(
        """([key, stored, fragment]) => {
            localStorage.clear();
            if (stored) localStorage.setItem(key, stored);
            history.replaceState(null, "", location.pathname + fragment);
        }""",
        [SAVED_KEY_1, stored, fragment],
    )
    revisit(tab, body)
    return Editing(tab)


def test_saved_edits_of_format_1_open(tab):
    editor = arrive(tab, json.dumps(SAVED_1))
    editor.expect_colour(20)
    assert editor.open().text == program(21)
    expect(editor.notices).not_to_contain_text("author has changed")
    editor.restore("Before Reset")
    assert editor.text == program(22)


def test_a_link_of_format_1_opens(tab):
    arrive(tab, fragment=LINK_1, body=inline(program(5)) + FIGURE)
    editor = Editing(tab, 1)
    editor.button("Run").click()
    editor.expect_colour(30, blue=99)
    assert editor.text == program(30) + "# é"


def test_a_link_opens_though_the_author_has_rewritten_its_figure(tab):
    editor = arrive(tab, fragment=LINK_1, body=inline(program(5)))
    editor.button("Run").click()
    editor.expect_colour(30, blue=99)


@pytest.mark.parametrize(
    "stored", [json.dumps(SAVED_1 | {"format": 2}), json.dumps(SAVED_1)[:-9], "null"],
    ids=["later", "cut off", "no record"],
)  # fmt: skip
def test_an_unreadable_record_is_left_alone_and_new_edits_are_saved_beside_it(tab, stored):
    editor = arrive(tab, stored)
    editor.expect_colour(10)
    editor.open().run(program(60))
    editor.expect_colour(60)
    expect(editor.notices).to_contain_text("left as they are")
    assert tab.evaluate("key => localStorage.getItem(key)", SAVED_KEY_1) == stored
    revisit(tab, FIGURE)
    editor.expect_colour(60)


def link_holding(payload):
    data = base64.urlsafe_b64encode(zlib.compress(json.dumps(payload).encode()))
    return "#rasterlab=1&data=" + data.decode().rstrip("=")


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (LINK_1.replace("rasterlab=1", "rasterlab=2"), "newer Rasterlab"),
        (link_holding({"source": "#" * 2_000_000}), "1 MB"),
        (link_holding({"source": 5}), "damaged"),
        ("#rasterlab=1&data=%%%", "damaged"),
    ],
    ids=["later", "huge", "no code", "no base64"],
)
def test_an_unreadable_link_is_explained_and_saved_work_carries_on(tab, fragment, message):
    editor = arrive(tab, json.dumps(SAVED_1), fragment)
    expect(editor.notices).to_contain_text(message)
    editor.expect_colour(20)
    assert editor.text == program(21)


def test_values_that_do_not_fit_are_skipped(tab):
    shared = {"source": program(30), "values": {"Blue": "plaid", "Gone": 1}}
    editor = arrive(tab, fragment=link_holding(shared))
    editor.button("Run").click()
    editor.expect_colour(30)
