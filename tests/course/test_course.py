"""Each lesson's picture against arithmetic, and each fault against its default."""

from math import cos, radians, sin, tan

import numpy as np
import pytest

import rasterlab as rl
from rasterlab import lessons
from rasterlab.classic import edges, line
from rasterlab.sketch import Figure
from tests.support.controls import changes

RED = [255, 0, 0]


def run(name, values=None, time=0):
    frame = Figure(lessons.source(name)).frame(time, values)
    return frame.canvas.pixels[..., :3].astype(int), {r["label"]: r for r in frame.readouts}


def picture(name, values=None, time=0):
    return run(name, values, time)[0]


def where(mask):
    return {(int(x), int(y)) for y, x in np.argwhere(mask)}


def colored(pixels, color):
    return (pixels == color).all(axis=2)


def box(mask):
    """Left, top, right and bottom, all included."""
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max(), rows.max()


def filled(size, *corners):
    canvas = rl.Canvas(*size)
    canvas.fill_triangle(*np.ravel(corners), "red")
    return canvas.pixels[..., :3]


def matrix(readout):
    return np.array(readout["rows"], dtype=float)


@pytest.mark.parametrize("name", [*lessons.NAMES, "opening"])
def test_every_control_changes_the_picture(name):
    figure = Figure(lessons.source(name))
    before = figure.frame(0.5).canvas.pixels.copy()
    for values in changes(figure.describe()):
        assert (figure.sketch.frame(0.5, values).pixels != before).any(), values
    assert (figure.sketch.frame(0.5).pixels == before).all()


@pytest.mark.parametrize("name", [*lessons.NAMES, "opening"])
def test_every_slider_and_point_can_go_to_its_ends(name):
    figure = Figure(lessons.source(name))
    for control in figure.describe()["controls"]:
        for end in {"min", "max"} & set(control):
            frame = figure.frame(0.1, {control["key"]: control[end]}, live=True)
            assert frame.output == ""  # where NumPy's warnings would land
            figure.restore({control["key"]: control["value"]})


def test_only_lessons_that_move_run_a_clock():
    moving = [name for name in lessons.NAMES if Figure(lessons.source(name)).sketch.moves]
    assert moving == ["point", "spin", "cube", "order", "corridor", "aliasing"]


@pytest.mark.parametrize("name", ["nothing", "__init__", "inlining", "../canvas", "steps/../cube"])
def test_only_lessons_have_a_source(name):
    with pytest.raises(rl.RasterlabError, match="there is no lesson"):
        lessons.source(name)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("line", "2 * error >= dx", "error >= dx"),
        ("scanline", "ceil(end - 0.5)", "ceil(end - 3)"),
        ("edges", "(p[0] - a[0])", "(p[0] - a[0] + 9)"),
        ("projection", "focal * x / depth", "focal * x / 900"),
    ],
)
def test_the_algorithm_is_in_the_lesson_to_be_changed(name, old, new):
    edited = Figure(lessons.source(name).replace(old, new))
    assert (edited.frame().canvas.pixels[..., :3] != picture(name)).any()


def test_point():
    pixels = picture("point")
    assert pixels.shape == (240, 320, 3)
    assert where(pixels.any(axis=2)) == where(colored(pixels, RED)) == {(160, 120)}
    assert not picture("point", {"X": -1}).any()


def test_line():
    def red(values=None):
        return where(colored(picture("line", values)[:160], RED))

    assert red() == {(x, int(30.5 + 0.4 * x)) for x in range(301)}
    assert len({x for x, _ in red({"Fault: always 256 steps": True})}) == 257
    blue = where(colored(picture("line")[:160], (0, 191, 255)))
    assert blue == {(x, y + 9) for x, y in line.bresenham(0, 30, 300, 150)}


class TestScanline:
    @staticmethod
    def alone(values):
        """For each of the five triangles: its corners, and the pixels that the lesson gave it."""
        figure = Figure(lessons.source("scanline"))
        options, found = figure.namespace["method"].options, []

        def spy(fill):
            def spying(*arguments):
                found.append((arguments[:6], set(fill(*arguments))))
                return fill(*arguments)

            return spying

        options.update({name: spy(fill) for name, fill in options.items()})
        figure.frame(0, values)
        return found

    @pytest.mark.parametrize("method", ["cross each row", "edge tables"])
    def test_it_covers_what_the_edge_test_does(self, method):
        triangles = self.alone({"Method": method})
        assert len(triangles) == 5
        for corners, pixels in triangles:
            assert pixels == where(filled((320, 200), corners).any(axis=2))

    def test_skipping_equal_x_loses_part_of_a_triangle(self):
        (_, whole), (_, part) = (
            self.alone({"Fault: skip edges with equal x": fault})[4] for fault in (False, True)
        )
        assert part < whole
        assert 0.1 < len(part) / len(whole) < 0.9

    def test_ignoring_centres_leaves_a_gap_along_the_shared_edge(self):
        def gaps(fault):
            *_, (_, fourth), (_, fifth) = self.alone({"Fault: ignore pixel centres": fault})
            both = fourth | fifth
            return {(x + 1, y) for x, y in both if (x + 2, y) in both} - both

        assert len(gaps(True)) > 20
        assert not gaps(False)


class TestEdges:
    def test_red_on_black(self):
        pixels = picture("edges")
        assert (pixels == filled((800, 600), 400, 100, 100, 500, 700, 500)).all()
        assert colored(pixels, RED).sum() == 600 * 400 / 2

    def test_the_probe(self):
        products, verdict = run("edges", {"Probe": (400, 300)})[1].values()
        assert [value for _, value in products["rows"]] == ["-60000", "-120000", "-60000"]
        assert verdict["text"] == "inside"
        assert run("edges", {"Probe": (0, 0)})[1]["The probe is"]["text"] == "outside"

    def test_barycentric_colours(self):
        weights = edges.barycentric((400, 100), (100, 500), (700, 500), (300.5, 400.5))
        pixels = picture("edges", {"Show": "barycentric colours"})
        assert pixels[400, 300] == pytest.approx(np.multiply(weights, 255), abs=0.5)

    def test_the_triangle_is_where_the_half_planes_meet(self):
        all_three = (picture("edges", {"Show": "half-planes"}) > 128).all(axis=2)
        assert (all_three == colored(picture("edges"), RED)).all()

    @pytest.mark.parametrize(
        ("toggle", "diagonal", "triangle"),
        [
            ("Two that share an edge", 128, True),
            ("Fault: test > 0", 0, False),
            ("Fault: test >= 0", 192, True),
        ],
    )
    def test_a_shared_edge(self, toggle, diagonal, triangle):
        pixels = picture("edges", {toggle: True})
        expected = np.where(np.eye(200), diagonal, 128)
        assert (pixels[40:240, 40:240, 1] == expected).all()
        assert colored(pixels, RED).any() == triangle


@pytest.mark.parametrize(("fault", "pivot"), [(False, (400, 300)), (True, (0, 0))])
def test_spin(fault, pivot):
    angle = 6 * 0.05  # a tenth of a second is six updates
    turn = np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])
    corners = np.subtract([(400, 100), (100, 500), (700, 500)], pivot) @ turn + pivot
    pixels = picture("spin", {"Fault: turn about the origin": fault}, time=0.1)
    assert (pixels == filled((800, 600), corners)).all()


def test_projection():
    pixels, readouts = run("projection")
    assert [each["text"] for each in readouts.values()] == ["(99.43, 220.57)", "(112.89, 207.11)"]
    assert box(colored(pixels, (255, 255, 255))) == (99, 59, 220, 180)
    assert box(colored(pixels, (0, 191, 255))) == (112, 72, 207, 167)
    flat = picture("projection", {"Projection": "orthographic"})
    assert box(flat.any(axis=2)) == (160 - 53, 120 - 53, 160 + 53, 120 + 53)
    stretched = picture("projection", {"Fault: ignore the aspect ratio": True})
    assert box(stretched.any(axis=2)) == (79, 59, 240, 180)


def test_cube():
    magenta = colored(picture("cube"), (255, 0, 255))
    assert (magenta == picture("projection").any(axis=2)).sum() >= magenta.size - 8
    pixels, readouts = run("cube", time=0.5)
    assert (pixels == picture("cube", {"Spin": False, "Rotate Y": 36}, time=9)).all()
    assert matrix(readouts["Y"])[0] == pytest.approx(
        [cos(radians(36)), 0, sin(radians(36)), 0], abs=0.005
    )


@pytest.mark.parametrize(
    ("name", "key", "slider", "value"),
    [
        ("cube", "ArrowRight", "Rotate Y", 2.5),
        ("cube", "ArrowUp", "Rotate X", -2.5),
        ("cube", "q", "Rotate Z", 2.5),
        ("fade", "z", "Wall z", 101.4),
        ("fade", "y", "Wall z", 98.6),
    ],
)
def test_a_key_is_one_step(name, key, slider, value):
    events = [{"type": "keydown", "key": key}, {"type": "keyup", "key": key}]
    assert Figure(lessons.source(name)).frame(0, {}, events, live=True).values[slider] == value


def test_order():
    def sides(option):
        figure = Figure(lessons.source("order"))
        choice = list(figure.sketch.controls["Compare"].options)[option]
        pixels, readouts = run("order", {"Compare": choice, "Angle": 90})
        return (pixels[:, :318] == pixels[:, 322:]).all(), *map(matrix, readouts.values())

    same, left, right, _ = sides(0)
    assert not same
    assert (left[:3, 1].tolist(), right[:3, 1].tolist()) == ([1, 0, 0], [0, 0, 1])
    assert sides(1)[0]
    same, spin, orbit, for_rows = sides(2)
    assert not same
    assert (spin[:3, 3].tolist(), orbit[:3, 3].tolist()) == ([15, 0, 0], [0, 0, -15])
    assert (for_rows == orbit.T).all()


class TestFlat:
    def test_brightness_is_the_dot_product(self):
        pixels = picture("flat", {"Orbit": (0, 0), "Light angle": 60})
        brightness = 0.15 + 0.85 * 0.8 * cos(radians(60))  # the light is 0.8 level, 0.6 up
        assert pixels[180, 88] == pytest.approx(brightness * np.array([255, 122, 89]), abs=1)

    @pytest.mark.parametrize(
        "fault", [None, "Fault: cull by the light", "Fault: cull by the z axis"]
    )
    def test_only_culling_by_the_eye_leaves_no_holes(self, fault):
        every_face = lessons.source("flat").replace("if is_seen(", "if True or is_seen(")
        outline = Figure(every_face).frame().canvas.pixels[..., :3].any(axis=2)
        holes = (outline & ~picture("flat", {fault: True} if fault else {}).any(axis=2)).sum()
        assert holes > 300 if fault else holes == 0


class TestDepth:
    @staticmethod
    def traced(x, y, values):
        """The colour that a ray through a pixel's centre meets first, beyond the near plane."""
        figure = Figure(lessons.source("depth"))
        figure.frame(0, values)
        names = figure.namespace
        rays = np.stack([x + 0.5 - 240, 180 - y - 0.5, np.full(len(x), -180 / tan(radians(25)))], 1)
        rays /= -rays[:, 2:]
        nearest, colors = np.full(len(x), np.inf), np.zeros((len(x), 3))
        for corners, color in names["TRIANGLES"]:
            seen = corners @ names["orbit"].matrix[:3, :3].T - (0, 0, names["distance"].value)
            weights = np.linalg.solve(seen.T, rays.T)
            depth = 1 / weights.sum(axis=0)
            hit = (weights > 0).all(axis=0) & (depth > names["near"].value) & (depth < nearest)
            nearest[hit], colors[hit] = depth[hit], color
        return colors

    @pytest.mark.parametrize(
        ("values", "right"),
        [
            ({}, True),
            ({"Camera distance": 1.2, "Near plane": 0.8}, True),
            ({"Method": "painter's order"}, False),
            ({"Fault: no clipping": True}, False),
        ],
    )
    def test_against_tracing_rays(self, values, right):
        y, x = np.mgrid[:360:5, :480:5].reshape(2, -1)
        wrong = (picture("depth", values)[y, x] != self.traced(x, y, values)).any(axis=1).mean()
        assert wrong < 0.002 if right else wrong > 0.02


def test_shading():
    def panels(values=None):
        return np.split(picture("shading", values), 3, axis=1)

    flat, gouraud, phong = panels()
    assert len(np.unique(flat.reshape(-1, 3), axis=0)) < 12 * 12  # a colour a triangle, at most
    assert phong[..., 2].max() > gouraud[..., 2].max()  # the highlight falls between corners
    dull = panels({"Fault: do not renormalise": True})[2]
    assert dull[..., 2].max() < 0.7 * phong[..., 2].max()
    built_in = lessons.source("shading").replace("shader=phong", 'shading="phong"')
    assert abs(Figure(built_in).frame().canvas.pixels[:, 440:, :3] - phong).max() <= 2


def test_obj():
    assert run("obj")[1]["Triangles"]["text"] == str(2 * 3 + 5 * 2)
    assert "line 2" in run("obj", {"OBJ text": "v 0 0 0\nf 1 2 9\n"})[1]["The file"]["text"]
    text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    drop = {"type": "files", "key": "Model", "files": {"mine.obj": text.encode()}}
    triangles, start = Figure(lessons.source("obj")).frame(0, {}, [drop]).readouts
    assert (triangles["text"], start["source"]) == ("1", text)


@pytest.mark.parametrize("affine", [False, True])
def test_texture(affine):
    figure = Figure(lessons.source("texture"))
    pixels = figure.frame(0, {"Fault: affine interpolation": affine}).canvas.pixels
    names, right = figure.namespace, []
    for row, column in np.ndindex(16, 12):  # 12 whole columns lie within u = 0.7637
        u, v = (column + 0.5) / 16 / 0.7637, 1 - (row + 0.5) / 16
        x, y, z, _ = names["orbit"].matrix @ (2 * u - 1, 0, 1 - 2 * v, 1) - (0, 0, 2.9, 0)
        focal = 180 / tan(radians(28))
        seen = pixels[int(180 + focal * y / z), int(240 - focal * x / z), :3]
        right.append((seen == names["IMAGE"][row, column]).all())
    assert np.mean(right) < 0.5 if affine else all(right)


class TestFade:
    @staticmethod
    def alphas(values):
        """The z and the alpha of the wall along the middle row, with the bricks painted white."""
        source = lessons.source("fade").replace("texture=BRICKS, ", "")
        row = Figure(source).frame(0, values).canvas.pixels[240, :320, 0]
        z = 100 * (240 / tan(radians(30))) / (320 - (np.arange(320) + 0.5)) - 416
        on_wall = abs(z - values["Wall z"]) < 48
        assert not row[~on_wall].any()
        return z[on_wall], row[on_wall]

    @pytest.mark.parametrize("wall", [-250, -200, -150, -100, 0, 100, 150, 200, 250])
    def test_the_ramp(self, wall):
        z, alpha = self.alphas({"Wall z": wall})
        assert alpha == pytest.approx(np.clip((200 - abs(z)) * 2.55, 0, 255), abs=1)

    def test_alpha_at_the_vertices_smears_it(self):
        z, alpha = self.alphas({"Wall z": 100, "Fault: alpha at the vertices": True})
        assert alpha == pytest.approx(np.interp(z, (52, 148), (255, 52 * 2.55)), abs=1.5)

    def test_depths_out_of_order_are_named(self):
        (verdict,) = run("fade", {"Far solid": -150})[1].values()
        assert verdict["text"] == "Near solid (-100) is beyond Far solid (-150)"


def test_corridor():
    start = picture("corridor")
    assert start.shape == (480, 640, 3)
    for seconds in 1, 100:  # a tile a second
        assert (abs(picture("corridor", time=seconds) - start).max(axis=2) > 2).mean() < 0.01
    # Down the floor, a row shows the distance at which it meets a plane 1 below the eye.
    distance = 240 / tan(radians(30)) / (np.arange(240) + 0.5)
    alpha = np.interp(distance, (1.6, 2.6, 7, 14), (0, 1, 1, 0))
    red = start[240:, 322, 0]
    assert np.minimum(abs(red - alpha * 0xD8), abs(red - alpha * 0x3D)).max() <= 1.5


def test_toon_has_as_many_levels_as_asked():
    figure = Figure(lessons.source("shader").replace('"still"', "False"))
    levels = np.unique(figure.frame(0, {"Amount": 4}).canvas.pixels[..., 0])
    assert len(levels) == 4 + 3  # and the unlit side, the ink and the background


def test_shadows_only_darken_and_the_map_is_beside_the_scene():
    shadowed, plain = picture("shadows"), picture("shadows", {"Shadows": False})
    assert (shadowed <= plain + 1).all()
    assert ((plain - shadowed)[:, :420, 0] > 50).sum() > 2000
    assert len(np.unique(shadowed[50:270, 428:648])) > 30


def test_no_bumps_is_no_normal_map():
    flat, off = picture("normals", {"Bump height": 0}), picture("normals", {"Normal map": False})
    assert abs(flat - off)[:, :420].max() <= 4


def test_the_distant_checkerboard_goes_grey_with_mipmaps():
    def far_floor(mipmaps):
        return picture("aliasing", {"Mipmaps": mipmaps, "Anti-aliasing": False})[76:79]

    assert abs(far_floor(True) - 127.5).max() < 8
    assert abs(far_floor(False) - 127.5).mean() > 60
