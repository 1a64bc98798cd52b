"""The stages that turn a scene into pixels, one to a file. `draw.py` calls them in order.

    batch        objects that look alike are put together
    transform    model space to canvas space
    clip         what is behind the eye or far off the canvas is cut away
    assemble     corners snap to the grid; back faces are dropped (cull)
    spans        each triangle becomes one span a row
    depth        the nearest solid span at each pixel (layers: the translucent ones, in order)
    interpolate  values at corners become values at pixels
    shade        those values become colours
    blend        colours go onto the canvas

Every stage works on all its triangles at once. Shapes in docstrings count O objects, V vertices,
T triangles, S spans and F fragments.
"""
