"""Paint the texture and its normal map. Each painter gives colours, and heights in texels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tools.lighthouse import plan
from tools.lighthouse.plan import PAINTS, Array

Painting = tuple[Array, Array]


def paint() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    colors = np.full((plan.ATLAS, plan.ATLAS, 3), 255.0)
    normals = np.full_like(colors, (128, 128, 255))
    painters = {
        plan.SEA: sea,
        plan.GRASS: grass,
        plan.MASONRY: masonry,
        plan.CLIFF: cliff,
        plan.DEPTHS: depths,
        plan.FRONT: cottage_front,
        plan.ROOF: roof,
    }
    for tile, painter in painters.items():
        area = np.s_[tile.y : tile.y + tile.height, tile.x : tile.x + tile.width]
        colors[area], height = painter(*tile.grid())
        if tile in plan.BUMPY:
            normals[area] = slopes(height)
    for name, tile in plan.SWATCHES.items():
        colors[tile.y :, tile.x : tile.x + tile.width] = PAINTS[name]
    return colors.clip(0, 255).astype(np.uint8), normals.clip(0, 255).astype(np.uint8)


def slopes(height: Array) -> Array:
    """Normals as colours, in coarse steps that keep the file small."""
    down, across = np.gradient(height)
    normal = np.stack([-across, down, np.ones_like(height)], axis=-1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    return np.asarray(128 + np.round(normal * 16) * 8)


def scatter(column: ArrayLike, row: ArrayLike) -> Array:
    """A repeatable number from 0 to 1 for each cell of a grid."""
    return np.asarray(np.sin(np.floor(column) * 127.1 + np.floor(row) * 311.7) * 43758.5 % 1)


def bands(amount: Array, limits: list[float], colors: list[tuple[int, int, int]]) -> Array:
    return np.array(colors, dtype=float)[np.digitize(amount, limits)]


def bricks(u: Array, v: Array, across: int, up: int) -> tuple[Array, Array]:
    """A tint for each brick, and a height that drops into the joints."""
    row = v * up
    column = u * across + np.floor(row) / 2
    joint = np.minimum(0.5 - abs(row % 1 - 0.5), (0.5 - abs(column % 1 - 0.5)) * 2)
    tint = 0.92 + np.round(scatter(column % across, row) * 3) * 0.027
    return tint[..., None], np.minimum(joint * 5, 1)


def window(color: Array, height: Array, x: Array, y: Array) -> None:
    """Four lit panes in a frame, where x and y run from -1 to 1."""
    frame = np.maximum(abs(x), abs(y)) < 1
    color[frame], height[frame] = PAINTS["iron"], 0
    color[(np.maximum(abs(x), abs(y)) < 0.78) & (np.minimum(abs(x), abs(y)) > 0.1)] = PAINTS["lamp"]


def sea(u: Array, v: Array) -> Painting:
    x, z = 2 * u - 1, 1 - 2 * v
    dx, dz = x - plan.ISLAND[0], z - plan.ISLAND[1]
    offshore = np.hypot(dx, dz) - plan.shore(np.arctan2(dx, dz))
    for (rock_x, rock_z), radius in plan.ROCKS.items():
        offshore = np.minimum(offshore, 1.8 * (np.hypot(x - rock_x, z - rock_z) - radius))
    offshore += 0.008 * np.sin(31 * x + 3 * np.sin(17 * z)) + 0.006 * np.sin(37 * z)
    shallow, deep = np.array([104, 214, 200]), np.array([28, 122, 176])
    color = shallow + (deep - shallow) * (np.round(offshore.clip(0, 0.36) * 50) / 18)[..., None]
    color[(offshore > 0.06) & (offshore < 0.074)] = (188, 236, 226)
    color[offshore < 0.028] = (240, 250, 246)
    swell = np.sin(34 * z + 12 * x + 2.2 * np.sin(9 * x - 3 * z))
    chop = np.sin(47 * z - 23 * x + 1.7 * np.sin(13 * x + 7 * z))
    return color, (0.55 * swell + 0.25 * chop) * (offshore * 8).clip(0, 1)


def grass(u: Array, v: Array) -> Painting:
    x, z = 2 * u - 1, 1 - 2 * v
    patches = np.sin(11 * x + 2 * np.sin(8 * z)) + np.sin(13 * z + 2 * np.sin(7 * x))
    color = bands(patches, [-0.7, 0.7], [(112, 172, 78), (124, 184, 82), (138, 194, 88)])
    luck = scatter(u * 250, v * 250)
    color[luck > 0.994] = (252, 240, 170)
    lane = (abs(z - 0.06 - 0.035 * np.sin(9 * x)) < 0.03) & (x > plan.TOWER[0]) & (x < 0.15)
    for door_x, end in (plan.TOWER[0], 0.07), (plan.COTTAGE[0], 0.5):
        lane |= (abs(x - door_x) < 0.03) & (z > -0.2) & (z < end)
    color[lane] = (226, 202, 150)
    return color, np.zeros_like(u)


def masonry(u: Array, v: Array) -> Painting:
    tint, height = bricks(u, v, 14, 25)
    stripes = [PAINTS["white"], PAINTS["red"]] * 2 + [PAINTS["white"]]
    color = bands(v, [0.2, 0.4, 0.6, 0.8], stripes) * tint
    for across, up in (0.5, 0.5), (0.5, 0.89), (0.17, 0.3), (0.83, 0.7):
        window(color, height, (u - across) / 0.032, (v - up) / 0.05)
    door = np.hypot((u - 0.5) / 0.042, np.maximum(v - 0.1, 0) / 0.05) < 1
    color[door], height[door] = (44, 84, 110), 0
    return color, height * 0.7


def cliff(u: Array, v: Array) -> Painting:
    layer = v * 6 + 0.5 * np.sin(u * 10 * np.pi) + 0.2 * np.sin(u * 34 * np.pi)
    tones = [(104, 98, 104), (150, 134, 124), (176, 158, 138), (158, 142, 130), (188, 170, 146)]
    return bands(layer, [1.3, 2.4, 3.5, 4.6], tones), np.zeros_like(u)


def depths(u: Array, v: Array) -> Painting:
    """The cut side of the slab: water above a bed of sand and rock."""
    level = v + (1 - v) * (0.09 * np.sin(u * 8 * np.pi) + 0.04 * np.sin(u * 22 * np.pi + 1))
    bed = [PAINTS["bedrock"], (160, 118, 84), (226, 192, 132)]
    water = [(20, 84, 142), (24, 100, 158), (30, 120, 176), (150, 220, 226)]
    return bands(level, [0.14, 0.28, 0.4, 0.58, 0.76, 0.95], bed + water), np.zeros_like(u)


def cottage_front(u: Array, v: Array) -> Painting:
    tint, height = bricks(u, v, 9, 7)
    color = PAINTS["white"] * tint
    for across in 0.2, 0.8:
        window(color, height, (u - across) / 0.1, (v - 0.55) / 0.22)
    door = (abs(u - 0.5) < 0.09) & (v < 0.76)
    color[door], height[door] = PAINTS["red"], 0
    return color, height


def roof(u: Array, v: Array) -> Painting:
    tint, height = bricks(u, v, 8, 5)
    return np.array([92, 116, 150]) * tint**2, height * 1.5
