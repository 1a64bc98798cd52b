"""What the Inspect panel says about a figure's last frame. See static/inspector/types.js."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rasterlab.canvas import Canvas
from rasterlab.color import Rgba
from rasterlab.errors import RasterlabError
from rasterlab.inspection import Explanation, Fragment, Shape, Stage
from rasterlab.sketch.figure import Figure
from rasterlab.sketch.readouts import as_picture

Json = dict[str, Any]

MOST_LAYERS = 40
VIEWS = {
    "picture": ("Picture", "Tap or click any pixel, or move with the arrow keys."),
    "depth": ("Depth", "Distance from the eye: white is {0:.4g}, dark grey {1:.4g}."),
    "normals": ("Normals", "Which way each surface faces: red is +x, green +y and blue +z."),
    "uv": ("UV", "Where the texture is read: red is u and green is v. Grey has no uv."),
    "triangle": ("Triangles", "Each triangle in a colour of its own."),
    "overdraw": ("Overdraw", "Fragments at each pixel: blue is few, hot is many. The most is {1}."),
}
REASONS = {
    "drawn": "It is solid, and nothing solid is nearer.",
    "blended": "It is {alpha} solid, so it is mixed with what lies behind it.",
    "hidden": "It lost the depth test: something solid is nearer.",
    "culled": "The side of it that faces the eye is culled, so it never reached the depth test.",
    "discarded": "Its shader or its material threw it away, and what lies behind shows through.",
}


def answer(figure: Figure, request: Json) -> Json:
    canvas = figure.canvas
    if "open" in request and request["open"] != canvas.keep_shapes:
        canvas.keep_shapes = bool(request["open"])
        return {"redraw": canvas.keep_shapes}  # 2D triangles are remembered only as they are drawn
    reply: Json = {}
    with figure.running():  # looking again runs the reader's shaders
        if "view" in request:
            stages = _stages(canvas)
            reply["view"] = describe_view(canvas, request["view"], is_3d=bool(stages))
            reply["stages"] = describe_stages(stages)
        if "pixel" in request:
            x, y = request["pixel"]
            x, y = min(x, canvas.width - 1), min(y, canvas.height - 1)  # an edit can shrink it
            reply["pixel"] = describe_pixel(canvas.explain(x, y), canvas.background)
    return reply


def _stages(canvas: Canvas) -> list[Stage]:
    try:
        return canvas.stats()
    except RasterlabError:  # nothing was rendered in 3D
        return []


def describe_view(canvas: Canvas, name: str, is_3d: bool) -> Json:
    name = name if is_3d else "picture"
    caption, picture = VIEWS[name][1], None
    if name != "picture":
        view = canvas.view(name)
        caption, picture = caption.format(*view.range or ()), as_picture(name, view)
    if not is_3d:
        caption += " The other views need canvas.render."
    choices = [
        {"name": each, "label": label, "available": is_3d or each == "picture"}
        for each, (label, _) in VIEWS.items()
    ]
    return {"choices": choices, "name": name, "caption": caption, "picture": picture}


def describe_stages(stages: Sequence[Stage]) -> list[Json]:
    longest = max((stage.ms for stage in stages), default=0) or 1
    return [
        {
            "name": stage.name.capitalize(),
            "count": f"{stage.count:,} {_singular(stage.unit) if stage.count == 1 else stage.unit}",
            "time": f"{stage.ms:.1f} ms",
            "share": stage.ms / longest,
        }
        for stage in stages
    ]


def describe_pixel(pixel: Explanation, background: Rgba) -> Json:
    layers = [*map(_shape, pixel.shapes), *map(_fragment, pixel.fragments)]
    sentences = list(_story(pixel, background))
    if len(layers) > MOST_LAYERS:
        sentences.append(f"The first {MOST_LAYERS} of {len(layers):,} are listed.")
        del layers[MOST_LAYERS:]
    showing = (i for i, it in enumerate(layers) if it["outcome"] in ("drawn", "blended", "inside"))
    return {
        "at": [pixel.x, pixel.y],
        "color": _color("Colour", pixel.color),
        "summary": " ".join(sentences),
        "layers": layers,
        "chosen": next(showing, 0),
    }


def _story(pixel: Explanation, background: Rgba) -> Iterator[str]:
    """Why the pixel has its colour, in a few sentences."""
    if pixel.samples:
        yield _story_in_3d(pixel.fragments)
        if len({sample.color for sample in pixel.samples}) > 1:
            yield f"That is one of {len(pixel.samples)} samples, whose colours are averaged."
        if pixel.rendered != pixel.color:
            yield "It was drawn over in 2D after the render."
    if covering := sum(shape.covered for shape in pixel.shapes):
        order = "; later ones are on top" if covering > 1 else ""
        yield f"Its centre is inside {_counted(covering, '2D triangle')}{order}."
    elif pixel.shapes:
        yield "Its centre is near a 2D triangle, but outside it."
    elif not pixel.samples and pixel.color == background:
        yield "This is the colour of the background."
    elif not pixel.samples:
        yield "This pixel was set directly, as by pset or line, so it has no fragments."


def _story_in_3d(fragments: Sequence[Fragment]) -> str:
    if not fragments:
        return "Nothing in the scene covers this pixel, so the background shows."
    outcomes = [fragment.outcome for fragment in fragments]
    solid = _title(fragments[outcomes.index("drawn")]) if "drawn" in outcomes else "the background"
    if blended := outcomes.count("blended"):
        solid = f"{_counted(blended, 'translucent fragment')} over {solid}"
    lost = [
        f"{outcomes.count(outcome)} {outcome}"
        for outcome in ("hidden", "culled", "discarded")
        if outcome in outcomes
    ]
    return f"You see {solid}." + (f" Also here: {', '.join(lost)}." if lost else "")


def _fragment(fragment: Fragment) -> Json:
    facts = [_numbers("Weights", fragment.weights), _numbers("Normal", fragment.normal)]
    if fragment.uv:
        facts.append(_numbers("uv", fragment.uv))
    if fragment.texel:
        facts.append(_color("Texel", fragment.texel))
    facts += [_numbers(name.capitalize(), light) for name, light in fragment.lighting.items()]
    facts += [_numbers("Fade alpha", [fragment.fade]), _color("Colour", fragment.color)]
    return {
        "outcome": fragment.outcome,
        "title": _title(fragment),
        "aside": f"depth {fragment.depth:#.4g}".rstrip("."),
        "color": _css(fragment.color),
        "reason": REASONS[fragment.outcome].format(alpha=f"{fragment.color[3] / 255:.0%}"),
        "corners": fragment.corners,
        "facts": facts,
    }


def _shape(shape: Shape) -> Json:
    if min(shape.edges) < 0 < max(shape.edges):
        reason = "The signs of the three edge values disagree, so the centre is outside."
    elif not any(shape.edges):
        reason = "All three edge values are zero: this triangle has no area."
    elif all(shape.edges):
        reason = "The three edge values have the same sign, so the centre is inside."
    else:
        verdict = "keeps it" if shape.covered else "leaves it to the neighbour"
        reason = f"An edge value is zero: the centre is on that edge. The top-left rule {verdict}."
    facts = [
        _fact(f"Edge {name}", f"{value:+z,.6g}" if value else "0")
        for name, value in zip(("1 → 2", "2 → 3", "3 → 1"), shape.edges)
    ]
    facts += [_fact(f"Corner {i}", f"{x:g}, {y:g}") for i, (x, y) in enumerate(shape.corners, 1)]
    if shape.color[
        3
    ]:  # a figure that sets its own pixels may add a clear triangle, to be inspected
        facts.append(_color("Colour", shape.color))
    return {
        "outcome": "inside" if shape.covered else "outside",
        "title": f"2D triangle {shape.number}",
        "aside": "",
        "color": _css(shape.color),
        "reason": reason,
        "corners": shape.corners,
        "facts": facts,
    }


def _title(fragment: Fragment) -> str:
    kind = {1: "point", 2: "edge"}.get(len(fragment.corners), "triangle")
    owner = f"“{fragment.name}”" if fragment.name else f"object {fragment.object}"
    return f"{kind} {fragment.triangle} of {owner}"


def _counted(count: int, thing: str) -> str:
    return f"one {thing}" if count == 1 else f"{count:,} {thing}s"


def _singular(unit: str) -> str:
    """
    >>> _singular("triangles kept"), _singular("vertices")
    ('triangle kept', 'vertex')
    """
    return re.sub(r"s\b", "", unit.replace("vertices", "vertex"), count=1)


def _fact(name: str, value: str, color: str | None = None) -> Json:
    return {"name": name, "value": value, "color": color}


def _numbers(name: str, values: Sequence[float]) -> Json:
    return _fact(name, ", ".join(f"{value:z.3f}" for value in values))


def _color(name: str, color: Rgba) -> Json:
    return _fact(name, ", ".join(map(str, color)), _css(color))


def _css(color: Rgba) -> str:
    return f"#{bytes(color).hex()}"
