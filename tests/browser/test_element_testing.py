"""`rasterlab.testing`: its comparison must fail when it should."""

import pytest

import rasterlab as rl
from rasterlab import images
from rasterlab.testing import FigureFailed, assert_same_picture
from tests.browser.pages import RED


def test_one_wrong_pixel_fails_and_is_marked_in_the_diff(tmp_path):
    expected, actual = rl.Canvas(4, 3, (40, 40, 40)), rl.Canvas(4, 3, (40, 40, 40))
    expected.save(tmp_path / "expected.png")
    actual.pset(2, 1, (37, 40, 40))
    diff = tmp_path / "out" / "diff.png"

    assert_same_picture(actual, tmp_path / "expected.png", tolerance=3, diff=diff)
    assert_same_picture(actual.pixels, expected, max_pixels=1, diff=diff)
    assert not diff.exists()
    with pytest.raises(AssertionError, match=r"1 of 12 pixels differ, by up to 3 .*\(2, 1\)"):
        assert_same_picture(actual, expected, tolerance=2, diff=diff)
    reds = images.decode(diff.read_bytes(), "diff.png")[1, :, 0]
    assert reds.tolist() == [40, 40, 40, 40, 40, 40, 37, 40, 10, 10, 255, 10]


def test_pictures_of_different_sizes_differ():
    with pytest.raises(AssertionError, match="4x1, not 4x3"):
        assert_same_picture(rl.Canvas(4, 1), rl.Canvas(4, 3))


def test_waiting_gives_up(lab):
    figure = lab.sketch(RED, "hidden", wait=False)
    figure.timeout = 0.2
    with pytest.raises(FigureFailed, match="no answer"):
        figure.wait()
