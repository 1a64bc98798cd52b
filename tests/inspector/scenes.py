"""Figures whose every pixel can be worked out by hand."""

# Five squares, one behind another: each meets a different fate in the middle of the picture.
PANES = """
sketch = rl.Sketch(64, 48, scale=6)
solid_at = sketch.slider("Solid at", 4, 8, 8)

def nothing(frag):
    frag.discard(frag.depth > 0)
    return 1, 1, 1

@sketch.draw
def draw(canvas, time):
    scene = rl.Scene()
    def pane(depth, name, **material):
        scene.add(rl.quad(), rl.Material(**material), rl.translate(0, 0, -depth), name)
    pane(2, "hole", shader=nothing)
    pane(3, "back", cull="front")
    pane(4, "glass", shading="unlit", color="blue", fade=rl.DepthFade(3, solid_at.value, 9, 10))
    pane(5, "<b>wall</b>", shading="unlit", texture=rl.checker(2, ("red", "red")))
    pane(6, "beyond")
    canvas.render(scene, rl.Camera((0, 0, 0), (0, 0, -1), height=3))  # 16 pixels to a unit
"""

# A square as two triangles, whose diagonal runs through pixel centres; and one pixel by itself.
FLAT = """
sketch = rl.Sketch(32, 24, scale=10)

@sketch.draw
def draw(canvas, time):
    canvas.fill_triangle(4, 4, 24, 4, 24, 24, "red")
    canvas.fill_triangle(4, 4, 24, 24, 4, 24, "blue")
    canvas.pset(28, 1, "white")
"""
