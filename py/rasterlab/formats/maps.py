"""Turning the images that files supply into the maps that materials take. All are RGBA."""

from __future__ import annotations

import numpy as np

from ..arrays import Bytes
from ..vectors import length, normalize

# From black to white, a bump map rises by this fraction of its width.
_BUMP_DEPTH = 0.005
_LARGEST_DERIVED_MAP = 2048


def is_normal_map(image: Bytes) -> bool:
    """MTL has one keyword for both: heights are grey, normals are unit vectors leaning on +z."""
    sample = _thinned(image, 64)[..., :3].reshape(-1, 3)
    painted = sample[sample.any(axis=1)]  # baking leaves unused texels black
    vectors = painted.T / 127.5 - 1
    likely = (
        (np.abs(length(vectors) - 1) < 0.25) & (vectors[2] > 0) & (np.ptp(painted, axis=1) > 20)
    )
    return bool(2 * likely.sum() > len(likely))


def normals_from_heights(image: Bytes, strength: float) -> Bytes:
    """A tangent-space normal map: a surface of height h(u, v) faces (-dh/du, -dh/dv, 1)."""
    heights = _thinned(image, _LARGEST_DERIVED_MAP)[..., 1] / np.float32(255)
    rows, columns = heights.shape
    heights *= strength * _BUMP_DEPTH * columns
    along_u = (np.roll(heights, -1, axis=1) - np.roll(heights, 1, axis=1)) / 2
    along_v = (np.roll(heights, 1, axis=0) - np.roll(heights, -1, axis=0)) / 2  # row 0 is v = 1
    normals = normalize(np.array([-along_u, -along_v, np.ones_like(heights)]))
    result = np.full((rows, columns, 4), 255, np.uint8)
    result[..., :3] = np.moveaxis(normals, 0, -1) * 127.5 + 128
    return result


def masked(image: Bytes | None, mask: Bytes) -> Bytes:
    """`image`, or plain white, made see-through by the alpha of `mask` or else its brightness."""
    has_alpha = mask[..., 3].min() < 255
    if image is mask and (has_alpha or (mask[..., 0] != mask[..., 2]).any()):
        return mask  # exporters repeat the colour map here to mean "use its alpha"
    if image is None:
        image = np.full((1, 1, 4), 255, np.uint8)
    shape = max(image.shape, mask.shape, key=np.prod)
    result = _resized(image, *shape[:2])
    result[..., 3] = _resized(mask[..., 3 if has_alpha else 1], *shape[:2])
    return result


def without_alpha(image: Bytes) -> Bytes:
    if image[..., 3].min() == 255:
        return image
    result = image.copy()
    result[..., 3] = 255
    return result


def grey_from(image: Bytes, channel: int, inverted: bool = False) -> Bytes:
    """One channel of a packed glTF map, as a grey image."""
    image = _thinned(image, _LARGEST_DERIVED_MAP)
    result = np.full(image.shape, 255, np.uint8)
    result[..., :3] = 255 - image[..., channel, None] if inverted else image[..., channel, None]
    return result


def _thinned(image: Bytes, longest_side: int) -> Bytes:
    step = -(-max(image.shape[:2]) // longest_side)
    return image[::step, ::step]


def _resized(image: Bytes, rows: int, columns: int) -> Bytes:
    image = image.take(np.arange(rows) * image.shape[0] // rows, axis=0)
    return np.asarray(image.take(np.arange(columns) * image.shape[1] // columns, axis=1))
