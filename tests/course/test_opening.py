"""The front page's figure: each slider does what its label says."""

import numpy as np
import pytest

from rasterlab import lessons
from rasterlab.sketch import Figure

UPRIGHT = {"Rotate X": 0, "Rotate Y": 0, "Rotate Z": 0, "Shading": "unlit"}
BACKGROUND = (0x10, 0x18, 0x28)


@pytest.fixture(scope="module")
def figure():
    return Figure(lessons.source("opening"))


@pytest.mark.parametrize(
    ("slider", "expected"),
    [
        ("Rotate X", lambda x, y, z: (x, -z, y)),
        ("Rotate Y", lambda x, y, z: (z, y, -x)),
        ("Rotate Z", lambda x, y, z: (-y, x, z)),
    ],
)
def test_a_quarter_turn_puts_the_outline_where_arithmetic_does(figure, slider, expected):
    points = np.concatenate([part.mesh.positions for part in lessons.sample().parts])
    points = points - (points.min(axis=0) + points.max(axis=0)) / 2
    points /= np.linalg.norm(points, axis=1).max()
    x, y, _ = figure.namespace["camera"].project(np.transpose(expected(*points.T)), 640, 480)

    pixels = figure.sketch.frame(0, UPRIGHT | {slider: 90}).pixels[..., :3]
    rows, columns = np.nonzero((pixels != BACKGROUND).any(axis=2))
    outline = columns.min(), columns.max(), rows.min(), rows.max()
    assert outline == pytest.approx((x.min(), x.max(), y.min(), y.max()), abs=4)


def test_the_fade_takes_the_far_side_first_and_more_as_it_deepens(figure):
    def contrast(depth):
        pixels = figure.sketch.frame(0, {"Fade depth": depth}).pixels[..., :3].astype(int)
        return abs(pixels - BACKGROUND).sum(axis=2)

    distance = figure.sketch.frame().depth
    near, far = distance < 3.1, np.isfinite(distance) & (distance > 3.8)
    none, half, full = map(contrast, (0, 50, 100))
    assert half[near].mean() == pytest.approx(none[near].mean(), rel=0.02)
    assert half[far].mean() < 0.7 * none[far].mean()
    assert 0 < full.sum() < 0.6 * half.sum()


def test_the_sample_is_whole_and_is_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lessons.sample.cache_clear()
    model = lessons.sample()
    assert model.warnings == []
    assert model.parts[0].material.texture
    assert model.parts[0].material.normal_map
