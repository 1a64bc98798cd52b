"""A canvas and a sketch show as pictures in a real kernel."""

import base64

import nbformat
from nbclient import NotebookClient

CELLS = [
    'import rasterlab as rl\ncanvas = rl.Canvas(8, 6)\ncanvas.pset(2, 1, "red")\ncanvas',
    """\
sketch = rl.Sketch(8, 6)
x = sketch.slider("X", 0, 7, 3)

@sketch.draw
def draw(canvas, time):
    canvas.pset(x.value, 1, "red")

sketch""",
    'sketch.frame(values={"X": 4})',
]


def test_cells_display_pictures(project, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(project / "ipython"))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    NotebookClient(notebook, timeout=120, startup_timeout=120).execute()
    for cell, x in zip(notebook.cells, [2, 3, 4], strict=True):
        [output] = cell.outputs
        project.write("cell.png", base64.b64decode(output.data["image/png"]))
        red = project.picture("cell.png")[..., 0]
        assert red.shape == (6, 8) and red[1, x] == red.sum() == 255
