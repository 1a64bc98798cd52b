"""The editor: running code, and every way in which a reader's work could be lost."""

import pytest
from playwright.sync_api import expect

from rasterlab import images
from tests.browser.editing import Editing, inline, program, revisit
from tests.browser.pages import document

ORIGINAL, MINE, OTHER = program(10), program(20), program(30)
ENDLESS = program(40, "while True: pass")
FIGURE = inline(ORIGINAL)


@pytest.fixture(scope="module")
def address(serve_site):
    pages = {"blank.html": document(""), "figure.html": document(FIGURE)}
    return serve_site(pages | {"before.py": ORIGINAL, "after.py": OTHER}, prefix="/book/")


@pytest.fixture(scope="module")
def running_tab(browser, address):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(90_000)
        tab = context.new_page()
        tab.goto(address + "blank.html")
        yield tab


@pytest.fixture
def tab(running_tab):
    """An empty page with empty storage, in which Python is usually running already."""
    revisit(running_tab, "")
    running_tab.evaluate("localStorage.clear(); history.replaceState(null, '', location.pathname)")
    return running_tab


def visit(tab, body=FIGURE, red=10):
    revisit(tab, body)
    editor = Editing(tab)
    editor.expect_colour(red)
    return editor.open()


def link_to(tab, source, blue=0):
    """The link that another reader, with storage of their own, would send."""
    sender = visit(tab)
    sender.set_blue(blue)
    sender.type(source)
    link = sender.share()
    tab.evaluate("localStorage.clear()")
    return link


def test_codemirror_is_fetched_only_when_the_editor_opens(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address + "figure.html")
    editor = Editing(page)
    editor.expect_colour(10)
    assert not [url for url in requests if "codemirror" in url]
    editor.open()
    assert [url for url in requests if "codemirror" in url]
    assert editor.text.strip() == ORIGINAL.strip()


def test_running_keeps_control_values(tab):
    editor = visit(tab)
    editor.set_blue(77)
    editor.run(MINE)
    editor.expect_colour(20, blue=77)


def test_printed_text_is_capped_and_is_never_markup(tab):
    editor = visit(tab)
    editor.run(program(20, "print('<b>x</b>\\n' * 100_000)"))
    output = editor.figure.get_by_role("group", name="Printed output")
    expect(output).to_contain_text("<b>x</b>")
    assert len(output.text_content()) <= 10_000
    editor.run(OTHER)
    expect(output).to_be_hidden()


@pytest.mark.parametrize(
    ("fault", "message"),
    [("1 / 0", "ZeroDivisionError"), ("if", "SyntaxError"), ("canvas.clear('rde')", "rde")],
)
def test_an_error_marks_the_readers_line_and_keeps_the_picture(tab, fault, message):
    editor = visit(tab)
    editor.run(program(20, fault))
    expect(editor.code.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text(fault)
    error = editor.figure.get_by_role("group", name="Error")
    expect(error).to_contain_text(message)
    assert "rasterlab/" not in error.text_content()
    first_red = "figure => figure.canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
    assert editor.figure.evaluate(first_red) == 10

    editor.run(OTHER)
    editor.expect_colour(30)
    expect(error).to_be_hidden()
    expect(editor.code.locator(".cm-lintRange-error")).to_have_count(0)


def test_the_keyboard_can_leave_the_editor(tab):
    editor = visit(tab, FIGURE + "<button>After</button>")
    editor.code.press("Escape")
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("button", name="After")).to_be_focused()


def test_downloads_are_the_text_and_the_picture(tab):
    editor = visit(tab)
    editor.run(MINE + "# naïve ✓")
    editor.expect_colour(20)
    with tab.expect_download() as code:
        editor.button("Download .py").click()
    with tab.expect_download() as picture:
        editor.button("Download PNG").click()
    assert code.value.suggested_filename.endswith(".py")
    assert code.value.path().read_text(encoding="utf-8") == MINE + "# naïve ✓"
    pixels = images.decode(picture.value.path().read_bytes(), "download.png")
    assert pixels.tolist() == [[[20, 0, 0, 255]] * 8] * 6


def test_stop_ends_an_endless_loop_and_keeps_the_text(tab):
    editor = visit(tab)
    editor.run(ENDLESS)
    editor.stop.click()
    expect(editor.figure).to_have_attribute("data-state", "error")
    assert editor.text == ENDLESS
    editor.run(MINE)
    editor.expect_colour(20)


def test_an_endless_loop_is_stopped_unasked(tab):
    editor = visit(tab)
    editor.run(ENDLESS)
    expect(editor.figure.get_by_role("group", name="Error")).to_contain_text("10 s")
    assert editor.text == ENDLESS


def test_a_reload_does_not_walk_back_into_an_endless_loop(page, address):
    page.goto(address + "figure.html")
    editor = Editing(page).open()
    editor.run(MINE)
    editor.expect_colour(20)
    editor.run(ENDLESS)
    page.reload()
    editor.expect_colour(20)
    assert editor.open().text == ENDLESS
    expect(editor.notices).to_contain_text("not started")


def test_a_late_frame_of_the_old_code_does_not_vouch_for_the_new(tab):
    editor = visit(tab)
    editor.run(program(20, "sketch.animated = True; sum(range(500_000))"))
    editor.expect_colour(20)
    editor.run(program(30, "1 / 0"))
    expect(editor.figure).to_have_attribute("data-state", "error")
    (saved,) = tab.evaluate("Object.values(localStorage).map(JSON.parse)")
    assert saved["source"] == program(30, "1 / 0") != saved["ran"]


def test_code_that_drew_once_and_hung_later_is_not_started_again(tab):
    late_loop = program(20, "while blue.value: pass")
    editor = visit(tab)
    editor.run(late_loop)
    editor.expect_colour(20)
    editor.set_blue(1)
    expect(editor.stop).to_be_enabled()
    assert visit(tab, red=10).text == late_loop


def test_edits_are_saved_as_they_are_typed(tab):
    editor = visit(tab)
    editor.run(MINE)
    editor.expect_colour(20)
    editor.type(OTHER)
    editor = visit(tab, red=20)
    assert editor.text == OTHER
    expect(editor.figure).to_have_attribute("data-edited", "")


def test_reset_can_be_undone_in_three_ways(tab):
    editor = visit(tab)
    editor.run(MINE)
    editor.expect_colour(20)

    editor.button("Reset").click()
    editor.expect_colour(10)
    editor.button("Undo").click()
    editor.expect_colour(20)

    editor.button("Reset").click()
    editor.code.press("ControlOrMeta+z")
    assert editor.text == MINE

    editor.button("Reset").click()
    editor.button("Reset").click()
    editor = visit(tab, red=10)
    editor.restore("Before Reset")
    assert editor.text == MINE


def test_restoring_a_version_shelves_the_current_one_and_deleting_asks_first(tab):
    editor = visit(tab)
    editor.type(MINE)
    editor.button("Reset").click()
    editor.type(OTHER)
    editor.restore("Before Reset")
    assert editor.text == MINE
    editor.button("Restore").click()
    assert editor.text == OTHER
    editor.button("Delete").click()
    editor.button("Delete for good?").click()
    expect(editor.figure.get_by_text("Other versions")).to_be_hidden()
    assert visit(tab).text == OTHER


def test_twin_figures_keep_their_own_edits(tab):
    visit(tab, FIGURE * 2)
    second = Editing(tab, 1).open()
    second.run(MINE)
    second.expect_colour(20)
    visit(tab, FIGURE * 2, red=10)
    second.expect_colour(20)


def test_edits_stay_with_their_figure_when_the_author_adds_another(tab):
    editor = visit(tab)
    editor.run(MINE)
    editor.expect_colour(20)
    visit(tab, inline(OTHER) + FIGURE, red=30)
    Editing(tab, 1).expect_colour(20)


def test_edits_outlive_a_change_to_a_named_figure(tab):
    editor = visit(tab, inline(ORIGINAL, 'id="named"'))
    editor.run(MINE)
    editor.expect_colour(20)
    editor = visit(tab, inline(OTHER, 'id="named"'), red=20)
    expect(editor.notices).to_contain_text("author has changed")
    editor.button("Reset").click()
    editor.expect_colour(30)


def test_edits_outlive_a_change_to_an_unnamed_figure(tab):
    visit(tab).type(MINE)
    editor = visit(tab, inline(OTHER), red=30)
    expect(editor.notices).to_contain_text("This page has changed")
    editor.restore("before this page changed")
    assert editor.text == MINE


def test_edits_outlive_a_change_to_a_block_that_a_docs_plugin_published(tab):
    block = '<raster-lab editable src="{0}.py" data-inline="{0}"></raster-lab>'
    visit(tab, block.format("before")).type(MINE)
    editor = visit(tab, block.format("after"), red=30)
    editor.restore("before this page changed")
    assert editor.text == MINE


def test_two_tabs_do_not_overwrite_each_other(tab):
    first = visit(tab)
    with tab.context.new_page() as other_tab:
        other_tab.goto(tab.url)
        second = visit(other_tab)
        for turn in range(3):
            second.type(OTHER + f"# {turn}")
            tab.wait_for_function(f"Object.values(localStorage).join().includes('# {turn}')")
            first.type(MINE + f"# {turn}!")
            other_tab.wait_for_function(f"Object.values(localStorage).join().includes('{turn}!')")
    editor = visit(tab)
    assert editor.text == MINE + "# 2!"
    expect(editor.figure.get_by_text("Other versions (1)")).to_be_visible()
    editor.restore("From another tab")
    assert editor.text == OTHER + "# 2"


def test_full_storage_is_reported_and_the_text_is_kept_until_there_is_room(tab):
    editor = visit(tab)
    tab.evaluate("""() => {
        for (let size = 2 ** 23, count = 0; size >= 1; size /= 2) {
            try { localStorage.setItem(count++, "x".repeat(size)) } catch {}
        }
    }""")
    editor.type(MINE)
    expect(editor.notices).to_contain_text("storage is full")
    would_ask = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert tab.evaluate(would_ask)
    editor = visit(tab)
    assert editor.text == MINE

    tab.evaluate("localStorage.clear()")
    editor.type(OTHER)
    expect(editor.notices).not_to_contain_text("storage is full")
    assert not tab.evaluate(would_ask)


def test_blocked_storage_is_reported_and_editing_still_works(page, address):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError") } })""")
    page.goto(address + "figure.html")
    editor = Editing(page).open()
    editor.run(MINE)
    editor.expect_colour(20)
    expect(editor.notices).to_contain_text("blocks storage")


def test_a_link_carries_code_and_values_to_a_far_figure_and_waits_for_run(tab, page, serve_site):
    body = inline(OTHER) + '<div style="height: 4000px"></div>' + FIGURE.replace("eager", "lazy")
    revisit(tab, body)
    sender = Editing(tab, 1)
    sender.figure.scroll_into_view_if_needed()
    sender.set_blue(99)
    sender.open().type(MINE + "# naïve ✓ & #?")
    link = sender.share()
    expect(sender.figure.get_by_text("Link copied.")).to_be_visible()
    assert tab.evaluate("navigator.clipboard.readText()") == link

    page.goto(serve_site({"far.html": document(body)}) + "far.html#" + link.split("#")[1])
    reader = Editing(page, 1)
    expect(reader.notices).to_contain_text("has not run")
    expect(reader.button("Run")).to_be_in_viewport()
    assert reader.text == MINE + "# naïve ✓ & #?"
    reader.expect_colour(10)
    reader.button("Run").click()
    reader.expect_colour(20, blue=99)


def test_a_link_to_unchanged_code_applies_its_values_at_once(tab):
    sender = visit(tab)
    sender.set_blue(55)
    tab.goto(sender.share())
    revisit(tab, FIGURE)
    Editing(tab).expect_colour(10, blue=55)


def test_a_link_never_overwrites_saved_work_and_its_edits_are_kept_too(tab):
    link = link_to(tab, OTHER)
    editor = visit(tab)
    editor.run(MINE)
    editor.expect_colour(20)

    tab.goto(link)
    expect(editor.notices).to_contain_text("has not run")
    editor.code.press("ControlOrMeta+z")
    assert editor.text == OTHER
    editor.run(program(50))
    editor.expect_colour(50)

    revisit(tab, FIGURE)
    expect(editor.notices).to_contain_text("has not run")
    editor.expect_colour(20)
    assert editor.text == program(50)

    editor.button("Reset").click()
    editor.expect_colour(10)
    editor.button("Back to my version").click()
    editor.expect_colour(20)
    assert "#" not in tab.url
    assert visit(tab, red=20).text == MINE


def test_keeping_a_links_code_shelves_the_readers_own_and_does_not_run_it(tab):
    link = link_to(tab, OTHER)
    editor = visit(tab)
    editor.type(MINE)
    tab.goto(link)
    editor.button("Keep as my version").click()
    editor = visit(tab, red=10)
    assert editor.text == OTHER
    editor.restore("Your earlier version")
    assert editor.text == MINE


def test_a_link_that_was_cut_short_says_so(tab):
    tab.goto(link_to(tab, OTHER)[:-9])
    revisit(tab, FIGURE)
    editor = Editing(tab)
    expect(editor.notices).to_contain_text("cut short")
    editor.expect_colour(10)
