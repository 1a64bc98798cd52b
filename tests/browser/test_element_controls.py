"""Every kind of control and read-out, by mouse, keyboard and touch."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from rasterlab.testing import assert_same_picture
from tests.browser.pages import RED, axe_violations, readout

EVERYTHING = """
import numpy as np
from rasterlab.sketch import Code, Pictures, Verdict

sketch = rl.Sketch(40, 30, scale=10, grid=True, animated=True, paused=True)
size = sketch.slider("Size", 0, 1, 0.5, unit="m")
fill = sketch.toggle("Fill")
colour = sketch.choice("Colour", ["red", "lime"])
count = sketch.button("Count")
corner = sketch.point("Corner", 10, 10)
note = sketch.text("Note", "one")
keys = sketch.keys("Move", "z", "y")
orbit = sketch.orbit()
model = sketch.model("Model", {"Cube": rl.cube()})

@sketch.draw
def draw(canvas, time):
    seen = size, fill, colour, count, corner, note
    sketch.readout("Seen", repr([control.value for control in seen]))
    sketch.readout("Held", ",".join(keys.value))
    sketch.readout("Number", 1.234, "m")
    sketch.readout("Matrix", np.array([[1, 2], [3, 4 + count.value]]))
    sketch.readout("Table", {"left": "right"})
    sketch.readout("Code", Code("first\\nsecond", 1 + count.value % 2))
    sketch.readout("Pictures", Pictures({"Expected": rl.Canvas(2, 1, "blue")}))
    sketch.readout("Verdict", Verdict(fill.value, "Judged"))
"""

VIEWER = """
sketch = rl.Sketch(64, 48)
model = sketch.model("Model", {"Cube": rl.cube()})

@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    scene.add(model.value, transform=rl.fit(model.value), shading="unlit")
    canvas.render(scene, rl.Camera(eye=(0, 0, 3)))
"""
OBJ = b"mtllib paint.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"
GREEN = b"newmtl paint\nKd 0 1 0\n"


def centre_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, locator, dx, dy):
    x, y = centre_of(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=4)
    page.mouse.up()


def swipe(page, locator, dx, dy):
    x, y = centre_of(locator)
    devtools = page.context.new_cdp_session(page)
    for step in range(11):
        touch = {"x": x + dx * step / 10, "y": y + dy * step / 10}
        kind = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    devtools.detach()


def drop(figure, paths):
    """A drop as the operating system makes it, so that folders are real folders."""
    page = figure.element.page
    x, y = centre_of(figure.element.locator("canvas").first)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    devtools = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})
    devtools.detach()


def open_files(figure, contents):
    with figure.element.page.expect_file_chooser() as chooser:
        figure.control("Open…").click()
    chooser.value.set_files(
        [
            {"name": name, "mimeType": "text/plain", "buffer": data}
            for name, data in contents.items()
        ]
    )
    figure.settle()


def test_each_input_reaches_python(lab):
    figure = lab.sketch(EVERYTHING)
    inputs = {"Size": 0.25, "Fill": True, "Colour": "lime", "Corner": (3, 4), "Note": "a\nb"}
    for label, value in inputs.items():
        figure.set(label, value)
    figure.press("Count")
    assert readout(figure, "Seen").text_content() == repr([0.25, True, "lime", 1, (3, 4), "a\nb"])


def test_values_set_from_outside_move_the_inputs(lab):
    figure = lab.sketch(EVERYTHING)
    figure.render(values={"Size": "0.75", "Fill": True, "Colour": "lime", "Corner": [7, 8]})
    shown = [figure.control(label).input_value() for label in ("Size", "Colour", "Corner y")]
    assert shown == ["0.75", "lime", "8"]
    assert figure.control("Fill").is_checked()
    assert figure.values()["Size"] == 0.75


def test_each_readout_shows_and_follows_its_value(lab):
    figure = lab.sketch(EVERYTHING)
    figure.press("Count")
    assert readout(figure, "Number").text_content() == "1.23 m"
    cells = readout(figure, "Matrix").locator("td").all_text_contents()
    assert [float(cell) for cell in cells] == [1, 2, 3, 5]
    assert readout(figure, "Table").locator("td").all_text_contents() == ["left", "right"]
    assert readout(figure, "Code").locator("[aria-current]").text_content() == "second"
    picture = figure.element.get_by_role("img", name="Expected")
    read = "canvas => [...canvas.getContext('2d').getImageData(1, 0, 1, 1).data]"
    assert picture.evaluate(read) == [0, 0, 255, 255]
    assert readout(figure, "Verdict").text_content() == "Judged"
    assert " ms" in figure.element.locator('[part="status"]').text_content()


def test_text_from_python_is_never_markup(lab):
    tag = "<img src=x onerror=alert(1)><b>bold</b>"
    figure = lab.sketch(f"""
    tag = {tag!r}
    sketch = rl.Sketch(8, 8)
    sketch.choice(tag, [tag])
    sketch.slider("__proto__", 0, 9, unit=tag)
    fail = sketch.button("Fail")

    @sketch.draw
    def draw(canvas, time):
        print(tag)
        sketch.readout(tag, {{tag: tag}})
        assert not fail.value, tag
    """)
    figure.set("__proto__", 3)
    with pytest.raises(AssertionError, match="bold"):
        figure.press("Fail")
    assert figure.element.locator("b, img[src=x]").count() == 0
    for part in ("controls", "readouts", "output", "error"):
        assert tag in figure.element.locator(f'[part="{part}"]').text_content()


def test_slider_input_is_coalesced(lab):
    figure = lab.sketch(RED + "    print(red.value)")
    figure.control("Red").evaluate("""(input) => {
        for (let value = 1; value <= 200; value++) {
            input.value = value;
            input.dispatchEvent(new Event("input"));
        }
    }""")
    figure.settle()
    assert figure.element.locator('[part="output"]').text_content().split() == ["10", "1", "200"]


def test_a_point_follows_the_mouse_the_arrow_keys_and_a_finger(lab):
    figure = lab.sketch(EVERYTHING)
    handle = figure.element.locator('[part="handle"]')
    drag(lab.page, handle, 52, -31)  # ten screen pixels to one of the canvas
    assert figure.values()["Corner"] == [15, 7]
    lab.page.keyboard.press("ArrowLeft")
    lab.page.keyboard.press("Shift+ArrowUp")
    assert figure.values()["Corner"] == [14, 0]
    swipe(lab.page, handle, 0, 100)
    figure.settle()
    assert "(14, 10)" in readout(figure, "Seen").text_content()
    assert figure.values()["Orbit"] == [0, 0]


def test_a_point_may_have_units_of_its_own(lab):
    figure = lab.sketch(RED + 'sketch.point("Cell", 1, 2, zoom=4, origin=(2, 2))')
    handle = figure.element.locator('[part="handle"]')
    box = figure.element.locator('[part="canvas"]').bounding_box()  # magnified 20 times
    assert centre_of(handle) == (box["x"] + 20 * 6, box["y"] + 20 * 10)
    drag(lab.page, handle, 160, -80)
    assert figure.values()["Cell"] == [3, 1]


def test_dragging_and_arrow_keys_turn_an_orbit(lab):
    figure = lab.sketch(EVERYTHING)
    drag(lab.page, figure.element.locator('[part="canvas"]'), 40, 20)
    figure.settle()
    assert figure.values()["Orbit"] == pytest.approx([27, 13.5])  # 270 degrees across 400 pixels
    lab.page.keyboard.press("ArrowRight")
    figure.settle()
    assert figure.values()["Orbit"][0] > 27


def test_keys_act_only_with_focus_and_let_go_when_it_leaves(lab):
    figure = lab.sketch(EVERYTHING)
    keyboard = lab.page.keyboard

    def held():
        figure.settle()
        return readout(figure, "Held").text_content()

    keyboard.down("z")
    assert held() == ""
    keyboard.up("z")
    figure.element.focus()
    keyboard.down("Z")
    assert held() == "z"
    figure.control("Note").focus()
    assert held() == ""
    keyboard.up("Z")
    keyboard.down("y")
    assert (held(), len(figure.control("Note").input_value())) == ("", 4)
    keyboard.up("y")

    figure.control("Y").hover()
    lab.page.mouse.down()
    assert held() == "y"
    lab.page.mouse.up()
    assert held() == ""


def test_the_page_scrolls_over_a_figure_by_wheel_and_by_finger(lab):
    figure = lab.sketch(EVERYTHING)
    lab.add('<div style="height: 3000px"></div>')
    canvas = figure.element.locator('[part="canvas"]')
    swipe(lab.page, canvas, 80, 0)
    figure.settle()
    assert figure.values()["Orbit"][0] > 0
    canvas.hover()
    lab.page.mouse.wheel(0, 30)
    lab.page.wait_for_function("scrollY == 30")
    swipe(lab.page, canvas, 0, -120)
    lab.page.wait_for_function("scrollY > 60")


def test_an_opened_model_appears_and_survives_a_bad_file(lab):
    figure = lab.sketch(VIEWER)
    open_files(figure, {"shape.obj": OBJ, "paint.mtl": GREEN})
    good = figure.pixels()
    assert good[24, 32].tolist() == [0, 255, 0, 255]

    open_files(figure, {"broken.obj": b"<!doctype html><html>Not found</html>"})
    expect(figure.element.locator('[part="warnings"]')).to_contain_text("broken.obj")
    assert_same_picture(figure.pixels(), good)
    assert figure.state == "ready"


def test_a_missing_side_file_is_a_visible_warning(lab):
    figure = lab.sketch(VIEWER)
    open_files(figure, {"shape.obj": OBJ})
    assert figure.element.get_by_text("paint.mtl").is_visible()
    figure.set("Model", "Cube")
    assert not figure.element.locator('[part="warnings"]').is_visible()


@pytest.mark.parametrize("form", ["files", "folder", "zip"])
def test_a_dropped_model_appears(lab, tmp_path, form):
    folder = tmp_path / "export" / "inner"
    folder.mkdir(parents=True)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in {"shape.obj": OBJ, "paint.mtl": GREEN}.items():
            (folder / name).write_bytes(data)
            zipped.writestr(name, data)
    (tmp_path / "model.zip").write_bytes(archive.getvalue())
    paths = {"files": folder.iterdir(), "folder": [folder.parent], "zip": [tmp_path / "model.zip"]}

    figure = lab.sketch(VIEWER)
    drop(figure, paths[form])
    expect(figure.control("Model")).not_to_have_value("Cube", timeout=60_000)
    assert figure.pixels()[24, 32].tolist() == [0, 255, 0, 255]


def test_an_oversized_drop_is_refused_unread(lab, tmp_path):
    with open(tmp_path / "huge.obj", "wb") as sparse:
        sparse.truncate(2**30)
    figure = lab.sketch(VIEWER)
    drop(figure, [tmp_path / "huge.obj"])
    expect(figure.element.locator('[part="warnings"]')).to_contain_text("over the limit")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_no_accessibility_violations(lab, scheme, width):
    lab.page.set_viewport_size({"width": width, "height": 900})
    lab.page.locator("main").evaluate("(main, scheme) => main.style.colorScheme = scheme", scheme)
    lab.sketch(EVERYTHING + "    print('printed')", "editable grow")
    lab.sketch(EVERYTHING)
    open_files(lab.sketch(VIEWER), {"shape.obj": OBJ})
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        lab.sketch("\n1 / 0")
    assert axe_violations(lab.page) == []
    assert lab.page.evaluate("document.documentElement.scrollWidth") == width


def test_keys_that_a_figure_uses_never_reach_the_pages_shortcuts(lab):
    figure = lab.sketch(EVERYTHING)
    lab.page.locator("main").evaluate("main => main.onkeydown = (it) => { main.title += it.key }")
    figure.control("Note").press("/")
    figure.control("Size").press("ArrowRight")
    for key in ("ArrowLeft", "n"):
        figure.element.locator('[part="canvas"]').press(key)
    assert lab.page.locator("main").get_attribute("title") == "n"
