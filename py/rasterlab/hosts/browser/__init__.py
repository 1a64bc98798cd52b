"""The Python end of `<raster-lab>`: it runs in a worker, and answers static/element/python.js.

`worker` is all that touches JavaScript. `figures` holds the logic, and also runs natively.
"""


def main() -> None:
    """Start listening for the page."""
    from rasterlab.hosts.browser.worker import listen

    listen()
