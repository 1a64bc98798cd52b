import math

import numpy as np
import pytest

import rasterlab as rl
from tests.core.scenes import draw

NAN = math.nan
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
FACE = [(0, 1, 2)]

CALLS = [
    (lambda c: rl.Canvas(0, 5), "width must be from 1 to 8192"),
    (lambda c: rl.Canvas(5, 10**6), "height must be from 1 to 8192"),
    (lambda c: rl.Canvas(2.5, 5), "width must be a whole number"),
    (lambda c: rl.Canvas(8192, 8192, antialias=True), "less anti-aliasing"),
    (lambda c: c.pset(NAN, 0, "red"), "x must be a finite number"),
    (lambda c: c.pset("1", 0, "red"), "x must be numbers"),
    (lambda c: c.pset(-5, 0, "reed"), "unknown colour 'reed'"),
    (lambda c: c.pset(1, 1, (256, 0, 0)), "from 0 to 255"),
    (lambda c: c.pset(1, 1, (NAN, 0, 0)), "from 0 to 255"),
    (lambda c: c.pset(1, 1, 0xFF0000), "CSS name"),
    (lambda c: c.pset([1, 2], [1, 2], [(0, 0, 0), (0, -1, 0)]), "from 0 to 255"),
    (lambda c: c.pset([1, 2], [1, 2], [(9, 9, 9)] * 3), "differ in length"),
    (lambda c: c.line(0, 0, [1, 2], [1, 2, 3], "red"), "differ in length"),
    (lambda c: c.line(0, 0, math.inf, 1, "red"), "x2 must be a finite number"),
    (lambda c: c.fill_triangle(0, 0, 4, 0, 0, [4, NAN], "red"), r"y3\[1\] must be a finite"),
    (lambda c: c.fill_triangle(0, 0, 4, 0, 0, 4, (1, 2)), "3 or 4 numbers"),
    (lambda c: c.paste([1, 2, 3]), "an image of shape"),
    (lambda c: c.render(rl.cube()), "must be an rl.Scene"),
    (lambda c: c.render(rl.Scene(), (0, 0, 5)), "must be an rl.Camera"),
    (lambda c: c.explain(4, 0), "on the 4 x 4 canvas"),
    (lambda c: c.view("colour"), '"depth", "normals"'),
    (lambda c: c.save("picture.jpg"), 'ends in ".png"'),
    (lambda c: c.save("no/such/folder.png"), "cannot write no/such/folder.png"),
    (lambda c: rl.Mesh([(0, 0)], []), r"positions must be of shape \(N, 3\)"),
    (lambda c: rl.Mesh([(0, 0, 0), (1, 1)], []), "rows of equal length"),
    (lambda c: rl.Mesh([(0, 0, 0), (0, 0, NAN)], []), r"positions\[1, 2\] must be a finite"),
    (lambda c: rl.Mesh(CORNERS, [(1, 2, 3)]), r"faces\[0\] uses vertex 3"),
    (lambda c: rl.Mesh(CORNERS, [(0, 1, -1)]), "uses vertex -1"),
    (lambda c: rl.Mesh(CORNERS, [(0, 1, 1.5)]), "uses vertex 1.5"),
    (lambda c: rl.Mesh(CORNERS, FACE, uvs=[(0, 0)]), r"uvs must be of shape \(3, 2\)"),
    (lambda c: rl.Mesh(CORNERS, FACE, colors=[(0, 0, 300)] * 3), "from 0 to 255"),
    (lambda c: rl.Mesh(CORNERS, FACE, attributes={"depth": [1, 2, 3]}), "attribute's name"),
    (lambda c: rl.Camera((1, 2, 3), (1, 2, 3)), "looks at itself"),
    (lambda c: rl.Camera((1, 2)), "three numbers"),
    (lambda c: rl.Camera(fov=180), "between 0 and 180"),
    (lambda c: rl.Camera(near=0), "near must be greater than 0"),
    (lambda c: rl.Camera(near=5, far=5), "must be greater than near"),
    (lambda c: rl.Material("smooth"), '"gouraud", "phong"'),
    (lambda c: rl.Material(opacity=128), "from 0 to 1"),
    (lambda c: rl.Material(fade=(1, 2, 3, 4)), "an rl.DepthFade"),
    (lambda c: rl.Material(shader="toon"), "a function"),
    (lambda c: setattr(rl.Material(), "colour", "red"), "no 'colour'"),
    (lambda c: rl.DepthFade(1, 5, 4, 9), r"near_solid \(5\) must not be beyond far_solid \(4\)"),
    (lambda c: rl.Texture(np.zeros((4, 4, 2))), "RGB or RGBA"),
    (lambda c: rl.Texture(np.zeros((0, 4, 3))), "an image of shape"),
    (lambda c: rl.Texture(np.broadcast_to(0.0, (9000, 9000, 3))), "at most 8192"),
    (lambda c: rl.Texture([[0]], filter="cubic"), '"bilinear", "nearest"'),
    (lambda c: rl.Texture("missing.png"), "missing.png"),
    (lambda c: rl.DirectionalLight((0, 0, 0)), "some length"),
    (lambda c: rl.PointLight(intensity=-1), "at least 0"),
    (lambda c: rl.rotate_y(NAN), "finite"),
    (lambda c: rl.scale(1, 2), "z must be a number"),
    (lambda c: rl.Scene().add("spot.obj"), "a mesh, a model"),
    (lambda c: rl.Scene().add(rl.cube(), rl.rotate_y(3)), "an rl.Material"),
    (lambda c: rl.Scene().add(rl.cube(), transform=np.eye(3)), r"shape \(4, 4\)"),
    (lambda c: rl.Scene().add(rl.cube(), transform=np.eye(4) * NAN), "finite"),
    (lambda c: rl.Scene().add(rl.cube(), transform=rl.translate(1, 2, 3).T), "transposing"),
    (lambda c: draw((rl.Mesh(CORNERS, FACE), rl.Material(texture=[[0]]))), "has no uvs"),
]


@pytest.mark.parametrize(("call", "message"), CALLS, ids=[message for _, message in CALLS])
def test_the_cause_is_named_and_nothing_is_drawn(call, message):
    canvas = rl.Canvas(4, 4)
    with pytest.raises(rl.RasterlabError, match=message):
        call(canvas)
    assert (canvas.pixels == (0, 0, 0, 255)).all()


JUNK = [None, NAN, -math.inf, -1, 0, 10**40, 1j, "", "x", b"abc", [], [[]], [None] * 3, {}, len]
JUNK += [(1, 2), np.array(2), np.zeros((2, 2)), np.array(["a"]), np.zeros((3, 3, 3, 3)), {1, 2, 3}]
GOOD = [
    (rl.Canvas, {"width": 4, "height": 4, "background": "red", "antialias": True}),
    (rl.Canvas(4, 4).pset, {"x": 1, "y": 1, "color": "red"}),
    (rl.Canvas(4, 4).line, {"x1": 1, "y1": 1, "x2": 3, "y2": 3, "color": "red"}),
    (
        rl.Canvas(4, 4).fill_triangle,
        dict.fromkeys(["x1", "y1", "x2", "y2", "x3", "y3"], 1) | {"color": "red"},
    ),
    (rl.Canvas(4, 4).fill_rect, {"x": 1, "y": 1, "width": 2, "height": 2, "color": "red"}),
    (rl.Canvas(4, 4).paste, {"picture": [[1]], "x": 0, "y": 0, "scale": 1}),
    (
        rl.Mesh,
        {"positions": CORNERS, "faces": FACE}
        | dict.fromkeys(["normals", "uvs", "colors", "outline", "attributes"]),
    ),
    (
        rl.Camera,
        {
            "eye": (0, 0, 5),
            "target": (0, 0, 0),
            "fov": 9,
            "near": 1,
            "far": 9,
            "up": (0, 1, 0),
            "height": None,
        },
    ),
    (
        rl.Material,
        {name: getattr(rl.Material(), name) for name in rl.Material.__annotations__ if name != "_"},
    ),
    (rl.Texture, {"array_or_path": [[1]], "filter": "nearest", "wrap": "clamp", "mipmaps": True}),
    (rl.checker, {"squares": 2, "colors": ("red", "blue"), "size": 4}),
    (rl.quad, {"width": 1, "height": 1, "facing": "wall", "uv": (0, 0, 1, 1), "colors": None}),
    (rl.torus, {"radius": 1, "tube": 1, "segments": 4}),
    (rl.DepthFade, {"near_clear": 1, "near_solid": 2, "far_solid": 3, "far_clear": 4}),
    (rl.PointLight, {"position": (0, 0, 0), "color": "red", "intensity": 1, "shadows": True}),
    (rl.Scene, {"lights": [], "linear_light": False}),
    (rl.Scene().add, {"thing": rl.cube(), "material": None, "transform": None, "name": None}),
    (rl.translate, {"x": 1, "y": None, "z": None}),
    (rl.rotate, {"axis": (0, 0, 1), "degrees": 1}),
    (rl.fit, {"thing": rl.cube(), "radius": 1}),
]


@pytest.mark.parametrize(("function", "good"), GOOD, ids=[f.__name__ for f, _ in GOOD])
def test_any_junk_is_either_accepted_or_refused_by_name(function, good):
    function(**good)
    for name in good:
        refusals = 0
        for junk in JUNK:
            try:
                function(**good | {name: junk})
            except rl.RasterlabError:
                refusals += 1
        assert refusals > len(JUNK) / 2, name
