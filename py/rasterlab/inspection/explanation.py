"""What `canvas.explain` returns: plain numbers, which print as a short report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rasterlab.color import Rgba

Outcome = Literal["drawn", "blended", "hidden", "culled", "discarded"]
Numbers = tuple[float, ...]
Corners = tuple[tuple[float, float], ...]

_MOST_PRINTED = 12


@dataclass(frozen=True)
class Fragment:
    """One triangle's offer of a colour for one pixel."""

    outcome: Outcome
    depth: float
    object: int
    """Its place in `scene.objects`. Each part of a model is one object."""
    name: str
    triangle: int
    """Its place in `mesh.faces`; for wireframe and points, in `mesh.edges` or `mesh.points`."""
    corners: Corners
    """On the canvas, after clipping."""
    weights: Numbers
    """How much of each of the face's vertices is here, corrected for perspective."""
    uv: Numbers | None
    texel: Rgba | None
    """The texture's colour here, after filtering."""
    normal: Numbers
    lighting: dict[str, Numbers]
    """RGB "ambient", "diffuse" and "specular" light, from 0 to 1; empty if unlit. With shadows,
    "shadow" has the share of each shadow-casting light that is blocked."""
    fade: float
    color: Rgba
    """What it would put on the canvas, with all its alphas multiplied."""

    def __str__(self) -> str:
        owner = f"object {self.object}" + (f" {self.name!r}" if self.name else "")
        details = {"weights": self.weights, "uv": self.uv, "texel": self.texel}
        details |= {"normal": self.normal, **self.lighting}
        details |= {"fade": (self.fade,) if self.fade < 1 else None, "colour": self.color}
        lines = [f"{self.outcome:<10}depth {self.depth:.5g}, {owner}, triangle {self.triangle}"]
        lines += [f"{'':10}{name:<9}{_row(row)}" for name, row in details.items() if row]
        return "\n".join(lines)


@dataclass(frozen=True)
class Shape:
    """A 2D triangle whose bounding box holds the pixel's centre."""

    number: int
    """Its place among the triangles drawn since `clear`."""
    corners: Corners
    edges: Numbers
    """The cross product at the pixel's centre for edges 1-2, 2-3 and 3-1. Inside, signs agree."""
    covered: bool
    color: Rgba

    def __str__(self) -> str:
        verdict = "inside" if self.covered else "outside"
        return f"{verdict:<10}2D triangle {self.number}, edge values {_row(self.edges).strip()}"


@dataclass(frozen=True)
class Sample:
    """One point in a pixel. Without anti-aliasing there is only one: the centre."""

    background: Rgba
    fragments: tuple[Fragment, ...]
    color: Rgba
    """The drawn and blended fragments, laid over the background from back to front."""


@dataclass(frozen=True, repr=False)
class Explanation:
    x: int
    y: int
    color: Rgba
    """The pixel as it is now."""
    rendered: Rgba | None
    """The mean of the samples. It differs from `color` if the pixel was drawn over since."""
    samples: tuple[Sample, ...]
    """Empty if there has been no 3D render here."""
    shapes: tuple[Shape, ...]
    """Those that cover the pixel, then near misses, each topmost first. See `keep_shapes`."""

    @property
    def _fullest(self) -> Sample:
        nothing = Sample(self.color, (), self.color)
        return max(self.samples, key=lambda sample: len(sample.fragments), default=nothing)

    @property
    def fragments(self) -> list[Fragment]:
        """Nearest first. With anti-aliasing, those of the sample that has the most."""
        return list(self._fullest.fragments)

    @property
    def background(self) -> Rgba:
        """What the pixel was before the render."""
        return self._fullest.background

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"pixel ({self.x}, {self.y}) is {self.color}"
        if len(self.samples) > 1:
            yield f"the mean of {len(self.samples)} samples, of which one has:"
        for things in self.fragments, self.shapes:
            yield from map(str, things[:_MOST_PRINTED])
            if len(things) > _MOST_PRINTED:
                yield f"and {len(things) - _MOST_PRINTED} more"
        if self.samples:
            yield f"{'behind':<10}{self.background}"
        if self.rendered not in (None, self.color):
            yield f"the render made it {self.rendered}, and it has been drawn over since"


def _row(numbers: Sequence[float]) -> str:
    return " ".join(f"{n:6}" if isinstance(n, int) else f"{n + 0:6.3f}" for n in numbers)
