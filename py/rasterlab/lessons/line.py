"""A line."""

import rasterlab as rl
from rasterlab.classic.line import blend_ends, bresenham

sketch = rl.Sketch(320, 240, scale=2)
start = sketch.point("Start", 0, 30, area=(0, 0, 319, 150))
end = sketch.point("End", 300, 150, area=(0, 0, 319, 150))
along = sketch.slider("Magnifier", 0, 100, 50, unit="%")
fixed_steps = sketch.toggle("Fault: always 256 steps")

COLUMNS, ROWS, ZOOM = 26, 12, 6


def magnify(pixels, left, top, color):
    """A window on some pixels, with each one as a cell of a grid."""
    window = rl.Canvas(COLUMNS, ROWS, background="#26262e")
    for x, y in pixels:
        window.pset(x - left, y - top, color)
    grid = rl.Canvas(COLUMNS * ZOOM, ROWS * ZOOM)
    grid.paste(window, scale=ZOOM)
    grid.pixels[::ZOOM, :, :3] = grid.pixels[:, ::ZOOM, :3] = 0
    return grid


@sketch.draw
def draw(canvas, time):
    x1, y1, x2, y2 = int(start.x), int(start.y), int(end.x), int(end.y)
    blended = list(blend_ends(x1, y1, x2, y2, steps=256 if fixed_steps.value else 0))
    walked = list(bresenham(x1, y1, x2, y2))

    x, y = walked[int((len(walked) - 1) * along.value / 100)]
    left, top = x - COLUMNS // 2, y - ROWS // 2
    canvas.fill_rect(left, top, COLUMNS, ROWS, "#26262e")

    for x, y in blended:
        canvas.pset(x, y, "red")
    dx, dy = (0, 9) if abs(x2 - x1) >= abs(y2 - y1) else (9, 0)  # beside it, not on top of it
    for x, y in walked:
        canvas.pset(x + dx, y + dy, "deepskyblue")

    canvas.paste(magnify(blended, left, top, "red"), 1, 166)
    canvas.paste(magnify(walked, left, top, "deepskyblue"), 162, 166)
    sketch.readout("Pixels", {"blending (red)": len(set(blended)), "Bresenham (blue)": len(walked)})
