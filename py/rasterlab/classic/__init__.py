"""The textbook algorithms as plain loops, one pixel at a time.

The lessons show this code, the stepper steps through it, and the tests hold the batched pipeline
to it. It needs nothing but the standard library. Read it in this order:

    line       two ways to draw a line
    edges      fill a triangle by testing each pixel against its three edges
    scanline   fill a triangle row by row
    rotate     turn a point about an axis
    project    from the world, through the eye, to the canvas
    shade      how bright a face is
    blend      how transparent a fragment is, and what it does to the pixel behind it
    render     all of them together: a whole 3D renderer
"""
