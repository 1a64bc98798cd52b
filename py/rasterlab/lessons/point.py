"""One red pixel."""

import rasterlab as rl

sketch = rl.Sketch(320, 240, scale=2, animated=True)
x = sketch.slider("X", -40, 360, 160)
y = sketch.slider("Y", -40, 280, 120)
color = sketch.choice("Colour", ["red", "lime", "blue", "white"])


@sketch.draw
def draw(canvas, time):
    canvas.pset(x.value, y.value, color.value)  # off the canvas, nothing happens
    sketch.readout("Frame rate", sketch.fps, "frames a second", digits=0)
