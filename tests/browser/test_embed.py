"""The element in other people's pages: other origins, frames, policies, PyScripts and Firefox."""

import re
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import rasterlab as rl
from rasterlab import images
from rasterlab.hosts.site import runtime_files
from rasterlab.testing import Figure, FigureFailed
from tests.browser.pages import RED, axe_violations, document, inline, program

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "embedding.md"
POINT = '<raster-lab lesson="point" editable></raster-lab>'


def shows_the_red_pixel(figure):
    return figure.render()[120, 160].tolist() == [255, 0, 0, 255]


def on_another_site(url):
    """To a browser, localhost and 127.0.0.1 are different sites."""
    if "localhost" in url:
        return url.replace("localhost", "127.0.0.1")
    return url.replace("127.0.0.1", "localhost")


def test_the_script_may_come_from_another_origin_with_cors(page, serve_site):
    runtime = serve_site(prefix="/v1/", headers={"Access-Control-Allow-Origin": "*"})
    body = POINT + '<raster-lab id="own" src="figure.py"></raster-lab>'
    chapter = document(body, script=on_another_site(runtime) + "static/rasterlab.js")
    page.goto(serve_site({"index.html": chapter, "figure.py": program(RED)}, site=False))
    assert shows_the_red_pixel(Figure(page))
    assert Figure(page, "#own").pixels()[0, 0, 0] == 10
    Figure(page).control("Edit").click()
    page.locator(".cm-content").wait_for()


def test_a_cross_site_frame_works_with_its_storage_blocked(page, serve_site, site_url):
    values = quote('{"X": 7}')
    address = f"{on_another_site(site_url)}embed.html?lesson=point&editable&values={values}"
    frame = f'<iframe src="{address}" title="A point" width="700" height="660"></iframe>'
    page.goto(serve_site({"index.html": frame}, site=False))
    inside = page.frame_locator("iframe")
    refused = "() => { try { localStorage } catch { return true } }"
    assert inside.locator("html").evaluate(refused)  # as in any private window
    figure = Figure(page, inside.locator("raster-lab"))
    assert figure.render()[120, 7].tolist() == [255, 0, 0, 255]
    assert inside.locator("html").evaluate("html => html.scrollHeight") == 660


def test_a_sandbox_that_cannot_work_is_explained(page, serve_site):
    runtime = serve_site(headers={"Access-Control-Allow-Origin": "*"})
    frame = f'<iframe sandbox="allow-scripts" src="{runtime}embed.html?lesson=point"></iframe>'
    page.goto(serve_site({"index.html": frame}, site=False))
    with pytest.raises(FigureFailed, match="allow-same-origin"):
        Figure(page, page.frame_locator("iframe").locator("raster-lab"))


def test_the_frame_page_runs_its_own_sites_files_only(page, pages, pages_url, site_url):
    pages["embedded.py"] = program(RED)
    page.goto(pages_url + "embed.html?src=embedded.py&theme=dark")
    assert Figure(page).pixels()[0, 0, 0] == 10
    assert axe_violations(page) == []
    for foreign in (site_url + "figure.py", "data:text/plain,print(1)"):
        page.goto(f"{pages_url}embed.html?src={quote(foreign)}")
        expect(page.get_by_role("alert")).to_contain_text("only code from its own site")
        assert page.locator("raster-lab").count() == 0


def test_it_runs_beside_the_pages_own_pyscript(page, publish):
    [core] = [name for name in runtime_files() if name.endswith("pyscript/core.js")]
    interpreter = core.replace("pyscript/core.js", "pyodide.mjs")
    theirs = f"""<p id="theirs"></p><script type="module" src="{core}"></script>
    <script type="py" config='{{"interpreter": "./{interpreter}"}}'>
    from js import document
    document.getElementById("theirs").textContent = str(6 * 7)
    </script>"""
    page.goto(publish(theirs + inline(RED)))
    assert Figure(page).pixels()[0, 0, 0] == 10
    expect(page.locator("#theirs")).to_have_text("42", timeout=90_000)


def test_the_documented_policy_is_enough(page, serve_site):
    [policy] = re.findall("^Content-Security-Policy: (.+)", MANUAL.read_text("utf-8"), re.M)
    textured = """
    import numpy.random
    canvas = rl.Canvas(1, 1, rl.Texture("teal.png").texels[0, 0])
    """
    chapter = document(POINT + inline(textured, 'id="textured"')).replace("data:,", "teal.png")
    teal = images.encode_png(rl.Canvas(2, 2, "teal").pixels)
    headers = {"Content-Security-Policy": policy}
    refusals = []
    page.context.on("console", lambda it: "Policy" in it.text and refusals.append(it.text))
    page.goto(serve_site({"a.html": chapter, "teal.png": teal}, headers=headers) + "a.html")

    assert Figure(page, "#textured").pixels().tolist() == [[[0, 128, 128, 255]]]
    figure = Figure(page)
    assert shows_the_red_pixel(figure)
    for button, panel in (("Edit", ".cm-content"), ("Inspect", ".inspect-panel > *")):
        figure.control(button).click()
        page.locator(panel).first.wait_for()
    assert refusals == []


def test_a_policy_that_forbids_webassembly_is_reported(page, serve_site):
    headers = {"Content-Security-Policy": "script-src 'self' blob:"}
    page.goto(serve_site({"a.html": document(POINT)}, headers=headers) + "a.html")
    with pytest.raises(FigureFailed, match=r"Content.Security.Policy"):
        Figure(page)


def test_firefox_draws_and_takes_input(publish):
    firefox = shutil.which("firefox") or shutil.which("firefox-esr")
    geckodriver = shutil.which("geckodriver")
    if not (firefox and geckodriver):
        pytest.skip("needs Firefox and geckodriver on PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        driver.set_script_timeout(180)
        driver.get(publish(POINT + '<raster-lab lesson="opening" loading="eager"></raster-lab>'))
        pixel = driver.execute_script("""return (async () => {
            const [point, opening] = document.querySelectorAll("raster-lab");
            await Promise.all([point.ready, opening.ready]);
            const slider = point.shadowRoot.querySelector("input");
            slider.value = 5;
            slider.dispatchEvent(new Event("input"));
            await point.updateComplete;
            return [...point.canvas.getContext("2d").getImageData(5, 120, 1, 1).data];
        })()""")
    assert pixel == [255, 0, 0, 255]
