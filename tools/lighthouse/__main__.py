"""Make the sample model in static/models/. Run `python -m tools.lighthouse` from the checkout."""

from pathlib import Path

from PIL import Image

from tools.lighthouse.build import build
from tools.lighthouse.paint import paint

MATERIALS = """\
newmtl matt
Kd 1 1 1
Ks 0 0 0
map_Kd lighthouse.png

newmtl bumpy
Kd 1 1 1
Ks 0.25 0.25 0.25
Ns 24
map_Kd lighthouse.png
norm lighthouse_normals.png

newmtl lamp
Kd 0.3 0.2 0.05
Ke 1 0.85 0.4
"""

folder = Path(__file__).parents[2] / "static" / "models"
(folder / "lighthouse.obj").write_text(f"mtllib lighthouse.mtl\n{build().text()}", newline="\n")
(folder / "lighthouse.mtl").write_text(MATERIALS, newline="\n")
for name, pixels in zip(("lighthouse.png", "lighthouse_normals.png"), paint(), strict=True):
    # A palette halves the size, and every page that starts Python downloads these files.
    Image.fromarray(pixels).quantize(256).save(folder / name, optimize=True)
