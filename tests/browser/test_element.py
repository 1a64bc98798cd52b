"""The element's fixed behaviour: sources, states, `ready`, `render` and its life in a page."""

import numpy as np
import pytest

from rasterlab import lessons
from rasterlab.sketch import Figure as NativeFigure
from rasterlab.sketch import model_source
from rasterlab.testing import Figure, FigureFailed, assert_same_picture
from tests.browser.pages import COUNTER, RED, frames_drawn, inline, pass_frames, program, readout

TRIANGLE = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"
FAR_BELOW = '<div style="height: 4000px"></div>'
HEAP = """
import pyodide_js

sketch = rl.Sketch(8, 8)

@sketch.draw
def draw(canvas, time):
    sketch.readout("Heap", str(pyodide_js._module.HEAPU8.length))
"""


def heap_bytes(probe):
    probe.render()
    return int(readout(probe, "Heap").text_content())


def test_first_frame_is_the_native_one_and_no_request_leaves_the_site(page, publish, pages_url):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.emulate_media(reduced_motion="reduce")
    page.goto(publish('<raster-lab lesson="opening"></raster-lab>'))

    native = NativeFigure(lessons.source("opening")).frame().canvas
    assert_same_picture(Figure(page).pixels(), native, tolerance=2, max_pixels=30)
    assert any(url.endswith(".wasm") for url in requests)
    assert [url for url in requests if not url.startswith((pages_url, "blob:", "data:"))] == []


def test_inline_code_may_start_on_the_line_of_its_tag(lab):
    code = "import rasterlab as rl\n\t\tcanvas = rl.Canvas(3, 2, 'lime')\n\t"
    figure = lab.add(f'<raster-lab><script type="text/python">{code}</script></raster-lab>')
    assert figure.pixels().tolist() == [[[0, 255, 0, 255]] * 3] * 2


def test_paths_resolve_against_the_src_file_and_inline_ones_against_the_page(lab, pages):
    code = """
    sketch = rl.Sketch(8, 8)
    sketch.readout("Faces", str(len(rl.load("shape.obj").parts[0].mesh.faces)))
    sketch.draw(lambda canvas, time: None)
    """
    pages["shape.obj"] = TRIANGLE
    pages["part two/shape.obj"] = TRIANGLE + "v 0 0 1\nf 1 2 4\n"
    pages["part two/figure.py"] = program(code)
    assert readout(lab.sketch(code), "Faces").text_content() == "1"
    from_file = lab.add('<raster-lab src="part two/figure.py"></raster-lab>')
    assert readout(from_file, "Faces").text_content() == "2"


@pytest.mark.parametrize("address", ["a b/é 1.obj", "a%20b/%C3%A9%201.obj?version=2"])
def test_a_model_shows_as_it_does_natively(lab, pages, tmp_path, address):
    pages["a b/é 1.obj"] = TRIANGLE
    (tmp_path / "one.obj").write_text(TRIANGLE)
    figure = lab.add(f'<raster-lab model="{address}" alt="A triangle"></raster-lab>')
    native = NativeFigure(model_source(tmp_path / "one.obj")).frame().canvas
    assert_same_picture(figure.pixels(), native, tolerance=1, max_pixels=10)
    assert figure.element.get_by_role("img", name="A triangle").is_visible()


def test_render_stops_the_clock_keeps_other_controls_and_needs_no_animation_frame(lab):
    figure = lab.sketch("""
    sketch = rl.Sketch(4, 4)
    red, green = sketch.slider("Red", 0, 255, 1), sketch.slider("Green", 0, 255, 2)

    @sketch.draw
    def draw(canvas, time):
        canvas.clear((red.value, green.value, time % 256))
    """)
    figure.render(values={"Red": 50})
    pixel = figure.element.evaluate("""async (element) => {
        const original = requestAnimationFrame;
        window.requestAnimationFrame = () => 0;
        await element.render({time: 7, values: {Green: 60}});
        window.requestAnimationFrame = original;
        return [...element.canvas.getContext("2d").getImageData(0, 0, 1, 1).data];
    }""")
    assert pixel == [50, 60, 7, 255]
    pass_frames(lab.page)
    assert figure.pixels()[0, 0].tolist() == pixel
    assert figure.control("Green").input_value() == "60"


def test_render_draws_afresh_even_when_nothing_changed(lab):
    figure = lab.sketch(COUNTER, "paused")
    clean = figure.render()
    before = frames_drawn(figure)
    figure.element.evaluate("({canvas}) => canvas.getContext('2d').reset()")
    assert_same_picture(figure.render(), clean)
    assert frames_drawn(figure) == before + 1


def test_render_refuses_unfit_values_and_leaves_the_figure_well(lab):
    figure = lab.sketch(RED)
    with pytest.raises(FigureFailed, match='no control "Blue"'):
        figure.render(values={"Red": 99, "Blue": 1})
    with pytest.raises(FigureFailed, match="from 0 to 255"):
        figure.render(values={"Red": 300})
    assert figure.state == "ready"
    assert figure.render()[0, 0, 0] == 10


@pytest.mark.parametrize("background", ["navy", "#00000000"])
def test_every_pixel_arrives_wherever_the_drawing_moves(lab, background):
    code = f"""
    sketch = rl.Sketch(37, 23, "{background}")
    a, b = sketch.point("A", 0, 0), sketch.point("B", 0, 0)

    @sketch.draw
    def draw(canvas, time):
        canvas.fill_rect(a.x, a.y, b.x, b.y, "orange")
    """
    figure, native = lab.sketch(code), NativeFigure(program(code))
    boxes = np.random.default_rng(4).integers(0, (38, 24), (20, 2, 2)).tolist()
    corners = [[[0, 0], [37, 23]], [[0, 0], [37, 22]], [[0, 0], [1, 1]], [[1, 0], [37, 23]]]
    for a, b in [*corners, [[5, 5], [0, 0]], *boxes]:
        values = {"A": a, "B": b}
        assert_same_picture(figure.render(values=values), native.frame(0, values).canvas)


def test_lazy_figures_wait_for_the_reader_and_eager_ones_do_not(lab):
    lazy = lab.add(FAR_BELOW + inline(RED), wait=False)
    eager = lab.sketch(RED, 'loading="eager"', wait=False)
    eager.element.evaluate("element => element.ready")
    assert (lazy.state, eager.state, eager.pixels()[0, 0, 0]) == ("idle", "ready", 10)
    lazy.wait()
    assert lazy.state == "ready"


def test_render_starts_a_lazy_figure_off_screen(lab):
    figure = lab.add(FAR_BELOW + inline(RED), wait=False)
    assert figure.render(values={"Red": 77})[0, 0, 0] == 77
    assert lab.page.evaluate("scrollY") == 0


def test_progress_rises_to_one_and_then_load_fires_once(page, publish):
    page.goto(publish(""))
    events = page.evaluate(
        """async (html) => {
            document.body.innerHTML = html;
            const element = document.querySelector("raster-lab"), events = [];
            element.addEventListener("progress", ({detail}) => events.push(detail.totalProgress));
            element.addEventListener("load", () => events.push(element.dataset.state));
            await element.ready;
            await element.render();
            return events;
        }""",
        inline(RED),
    )
    *fractions, last = events
    assert (fractions[0], fractions[-1], last) == (0, 1, "ready")
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 3


def test_starting_values_and_hidden_controls(lab):
    code = RED + 'sketch.toggle("Other")'
    figure = lab.sketch(code, """values='{"Red": 200}' hide-controls="Red" """)
    assert figure.pixels()[0, 0, 0] == 200
    assert (figure.control("Red").count(), figure.control("Other").count()) == (0, 1)
    figure.element.evaluate("element => element.setAttribute('hide-controls', '')")
    assert not figure.control("Other").is_visible()


def test_figures_share_one_worker_but_no_names(lab):
    lab.sketch(RED + "secret = 1")
    workers = len(lab.workers)
    lab.page.evaluate("document.body = document.createElement('body')")
    lab.page.evaluate("document.body.innerHTML = '<main></main>'")
    other = lab.sketch(RED + "sketch.readout('Seen', str('secret' in globals()))")
    assert readout(other, "Seen").text_content() == "False"
    assert len(lab.workers) == workers


def test_changing_the_source_gives_a_new_ready(lab):
    figure = lab.sketch(RED)
    width = figure.element.evaluate("""async (element) => {
        element.setAttribute("lesson", "edges");
        element.lesson = "point";
        await element.ready;
        return element.canvas.width;
    }""")
    assert width == 320
    assert figure.control("Red").count() == 0


def test_a_moved_figure_runs_on_and_a_returning_one_keeps_its_values(lab):
    figure = lab.sketch(COUNTER + 'sketch.slider("Red", 0, 255, 10)', "paused")
    figure.set("Red", 90)
    before = frames_drawn(figure)
    figure.element.evaluate("element => document.body.append(element)")
    figure.render()
    assert frames_drawn(figure) == before + 1

    figure.element.evaluate("""async (element) => {
        element.remove();
        await new Promise(requestAnimationFrame);
        document.body.append(element);
        await element.ready;
    }""")
    assert (frames_drawn(figure), figure.values()) == (1, {"Red": 90})


def test_removed_figures_are_freed_on_both_sides(lab):
    probe = lab.sketch(HEAP)
    hoard = inline(RED + "hoard = bytearray(40_000_000)", 'loading="eager" editable')
    come_and_go = """async ([html, times]) => {
        window.gone = [];
        while (times--) {
            const holder = document.body.appendChild(document.createElement("div"));
            holder.innerHTML = html;
            await holder.firstChild.ready;
            gone.push(new WeakRef(holder.firstChild));
            holder.remove();
        }
    }"""
    lab.page.evaluate(come_and_go, [hoard, 2])
    before = heap_bytes(probe)
    lab.page.evaluate(come_and_go, [hoard, 12])
    assert heap_bytes(probe) - before < 80_000_000  # a leak would be 480 MB
    pass_frames(lab.page, 3)
    lab.page.request_gc()
    assert lab.page.evaluate("gone.filter((each) => each.deref()).length") <= 1


def test_memory_is_flat_over_2000_frames(page, publish):
    cube = """
    sketch = rl.Sketch(160, 120)
    cube = rl.cube()

    @sketch.draw
    def draw(canvas, time):
        scene = rl.Scene()
        scene.add(cube, transform=rl.rotate_y(time))
        canvas.render(scene, rl.Camera(eye=(0, 1, 3)))
        sketch.readout("Time", time)
    """
    page.goto(publish(inline(HEAP) + inline(cube, 'id="cube" hide-controls')))
    probe, figure = Figure(page), Figure(page, "#cube")
    devtools = page.context.new_cdp_session(page)

    def memory_after(frames):
        figure.element.evaluate(
            "async (it, n) => { while (n--) await it.render({time: n}) }", frames
        )
        page.request_gc()
        return heap_bytes(probe), devtools.send("Runtime.getHeapUsage")["usedSize"]

    python_before, page_before = memory_after(200)
    python_after, page_after = memory_after(2000)
    assert python_after == python_before  # a leaked frame each time would be 150 MB
    assert page_after - page_before < 500_000


def test_colours_follow_the_page_and_its_properties(lab):
    figure = lab.sketch(RED)
    frame = figure.element.locator('[part="figure"]')

    def background():
        return frame.evaluate("node => getComputedStyle(node).backgroundColor")

    light = background()
    lab.page.evaluate("document.querySelector('main').style.colorScheme = 'dark'")
    assert background() != light
    lab.page.evaluate("document.querySelector('main').style = '--rasterlab-background: #010203'")
    assert background() == "rgb(1, 2, 3)"
    lab.add("<style>raster-lab::part(figure) { background: rgb(4, 5, 6) }</style>")
    assert background() == "rgb(4, 5, 6)"
