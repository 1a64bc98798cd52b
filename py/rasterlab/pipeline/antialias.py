"""Smooth edges: draw the picture larger, then average each block of samples into one pixel."""

import numpy as np

from rasterlab import packed
from rasterlab.arrays import Array, Floats, Packed

from .framebuffer import Framebuffer
from .regions import Tile

_ROWS_AT_A_TIME = 64


def enlarge(target: Framebuffer, samples: int) -> Framebuffer:
    """A framebuffer with `samples` x `samples` copies of each pixel."""
    large = Framebuffer(target.width * samples, target.area.bottom * samples, target.background)
    if target.painted is not None:
        large.colors[:] = magnified(target.colors, samples)
    if (earlier := target.depths.begin_render()) is not None:
        large.depths.array[:] = magnified(earlier, samples)
        large.depths.begin_render()
    return large


def resolve(large: Framebuffer, target: Framebuffer, samples: int) -> None:
    """Average what was drawn on `large` into `target`."""
    if large.painted is None:
        return
    left, top = large.painted.left // samples, large.painted.top // samples
    right, bottom = -(-large.painted.right // samples), -(-large.painted.bottom // samples)
    target.touch(Tile(left, top, right, bottom))
    for start in range(top, bottom, _ROWS_AT_A_TIME):
        stop = min(start + _ROWS_AT_A_TIME, bottom)
        block = large.colors[start * samples : stop * samples, left * samples : right * samples]
        colors = mean([each.ravel() for each in _samples(block, samples)])
        target.colors[start:stop, left:right] = colors.reshape(-1, right - left)

    depths = large.depths

    def keep_nearest(array: Floats) -> None:
        for each in _samples(depths.array, samples):
            np.minimum(array, each, out=array)

    target.depths.later(keep_nearest)


def mean(samples: list[Packed]) -> Packed:
    """The average of 4 or 16 (N,) colours. A sample counts by its alpha."""
    total = packed.widen(samples[0])
    for each in samples[1:]:
        total += packed.widen(each)
    colors = packed.high_bytes(total * (256 // len(samples)) + packed.HALVES)
    if len(sheer := (total.view(np.uint16)[3::4] < 255 * len(samples)).nonzero()[0]):
        rgba = np.array([packed.channels(each[sheer]) for each in samples], float)
        weights = rgba[:, 3:] + 1e-9
        packed.channels(colors)[:3, sheer] = (rgba[:, :3] * weights).sum(0) / weights.sum(0) + 0.5
    return colors


def magnified(image: Array, times: int) -> Array:
    """Each element of an (H, W) array as a square block."""
    wide = np.empty((len(image), image.shape[1] * times), image.dtype)
    for column in range(times):
        wide[:, column::times] = image
    return wide.repeat(times, axis=0)


def _samples(image: Array, samples: int) -> list[Array]:
    return [image[j::samples, i::samples] for j in range(samples) for i in range(samples)]
