"""Work to time, run unchanged natively and in the browser.

A case takes a size, does its set-up, and returns the function to be timed.
"""

import time
import tracemalloc
from itertools import count

import numpy as np

import rasterlab as rl
from rasterlab.formats import load_files

CAMERA = rl.Camera(eye=(0, 0, 3), target=(0, 0, 0), fov=40)


def milliseconds(*calls, budget=0.4):
    """The best time of each (case name, *arguments), as they take turns for `budget` seconds."""
    functions = [globals()[name](*arguments) for name, *arguments in calls]
    times = [[] for _ in functions]
    deadline = time.perf_counter() + budget
    while len(times[0]) < 2 or time.perf_counter() < deadline:
        for function, taken in zip(functions, times):
            start, repeats = time.perf_counter(), 0
            while (elapsed := time.perf_counter() - start) < 0.01:  # a browser's clock is coarse
                function()
                repeats += 1
            taken.append(1000 * elapsed / max(repeats, 1))
    return [min(taken) for taken in times]


def megabytes(name, *arguments):
    """The most memory that a case holds at once, with its set-up."""
    tracemalloc.start()
    globals()[name](*arguments)()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scattered(rows, *limits):
    return np.random.default_rng(1).uniform(0, limits, (rows, len(limits)))


def pset_loop(pixels, color=(255, 128, 0)):
    canvas, points = rl.Canvas(640, 480), scattered(pixels, 640, 480).astype(int).tolist()
    color = color if isinstance(color, str) else tuple(color)

    def draw():
        for x, y in points:
            canvas.pset(x, y, color)

    return draw


def bare_write_loop(pixels):
    """The cheapest write there is: one number into one element."""
    image, points = (
        np.zeros((480, 640), np.uint32),
        scattered(pixels, 640, 480).astype(int).tolist(),
    )

    def draw():
        for x, y in points:
            image[y, x] = 0x0080FF

    return draw


def corners(side):
    return 10.3, 12.1, 10.3 + side, 12.1 + side / 3, 10.3 + side / 4, 12.1 + side


def one_triangle(side):
    canvas = rl.Canvas(640, 480)
    return lambda: canvas.fill_triangle(*corners(side), (255, 128, 0))


def bounding_box_fill(side):
    """How a triangle is usually filled with NumPy: three edge tests over its bounding box."""
    image = np.zeros((480, 640, 4), np.uint8)

    def fill(x1, y1, x2, y2, x3, y3):
        left, right = max(int(min(x1, x2, x3)), 0), min(int(max(x1, x2, x3)) + 1, 640)
        top, bottom = max(int(min(y1, y2, y3)), 0), min(int(max(y1, y2, y3)) + 1, 480)
        x, y = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
        inside = (x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1)
        inside &= (x3 - x2) * (y - y2) >= (y3 - y2) * (x - x2)
        inside &= (x1 - x3) * (y - y3) >= (y1 - y3) * (x - x3)
        image[top:bottom, left:right][inside] = (255, 128, 0, 255)

    return lambda: fill(*corners(side))


def pset_batch(pixels):
    canvas, (x, y) = rl.Canvas(640, 480), scattered(pixels, 640, 480).T
    return lambda: canvas.pset(x, y, "orange")


def line_loop(lines):
    canvas, ends = rl.Canvas(640, 480), scattered(lines, 640, 480, 640, 480).tolist()
    return lambda: [canvas.line(*line, "orange") for line in ends]


def line_batch(lines):
    canvas, ends = rl.Canvas(640, 480), scattered(lines, 640, 480, 640, 480).T
    return lambda: canvas.line(*ends, "orange")


def small_triangles(triangles):
    return scattered(triangles, *[40] * 6) + np.tile(scattered(triangles, 600, 440)[::-1], 3)


def triangle_loop(triangles):
    canvas, rows = rl.Canvas(640, 480), small_triangles(triangles).tolist()
    return lambda: [canvas.fill_triangle(*row, "orange") for row in rows]


def triangle_batch(triangles, alpha=255):
    canvas, columns = rl.Canvas(640, 480), small_triangles(triangles).T
    return lambda: canvas.fill_triangle(*columns, (255, 128, 0, alpha))


def ball(triangles):
    return rl.sphere(segments=round(triangles**0.5))


def turning(canvas, mesh, material, places=((0, 0, 0),)):
    """Draws copies of a mesh, in a new pose each time."""
    angles = count(0, 7)

    def draw():
        scene, angle = rl.Scene(), next(angles)
        for place in places:
            scene.add(mesh, material, transform=rl.translate(*place) @ rl.rotate_y(angle))
        canvas.clear()
        canvas.render(scene, CAMERA)

    return draw


def shaded(triangles, shading="phong", options=None):
    material = rl.Material(shading=shading, **options or {})
    return turning(rl.Canvas(640, 480), ball(triangles), material)


def many_pixels(pixels):
    height = round((pixels * 3 / 4) ** 0.5)
    material = rl.Material(texture=rl.checker())
    return turning(rl.Canvas(height * 4 // 3, height), ball(5000), material)


def many_objects(objects):
    places = (scattered(objects, 2.2, 1.6, 1) - (1.1, 0.8, 0.5)).tolist()
    return turning(rl.Canvas(640, 480), rl.cube(0.08), rl.Material(shading="gouraud"), places)


def panes(layers):
    """Translucent panes, each of which fills the picture."""
    material = rl.Material(shading="unlit", color="orange", opacity=0.4)
    canvas, scene = rl.Canvas(640, 480), rl.Scene()
    for layer in range(layers):
        scene.add(rl.quad(9, 9), material, transform=rl.translate(0, 0, -layer / layers))
    return lambda: (canvas.clear(), canvas.render(scene, CAMERA))


def rendered(triangles):
    canvas = rl.Canvas(640, 480)
    turning(canvas, ball(triangles), rl.Material(texture=rl.checker()))()
    return canvas


def explain(triangles):
    canvas = rendered(triangles)
    return lambda: canvas.explain(320, 240)


def view(triangles, name):
    canvas = rendered(triangles)
    return lambda: canvas.view(name)


def stats(triangles):
    return rendered(triangles).stats


def obj_file(triangles):
    mesh = ball(triangles)
    vertices = [f"v {x:.6f} {y:.6f} {z:.6f}\n" for x, y, z in mesh.positions.tolist()]
    faces = [f"f {a} {b} {c}\n" for a, b, c in (mesh.faces + 1).tolist()]
    return "".join(vertices + faces).encode()


def load(triangles):
    files = {"ball.obj": obj_file(triangles)}
    return lambda: load_files(files)


def png(width):
    canvas = rl.Canvas(width, width * 3 // 4)
    turning(canvas, ball(1000), rl.Material())()
    return canvas._repr_png_
