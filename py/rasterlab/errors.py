"""The one exception that Rasterlab raises."""


class RasterlabError(Exception):
    """A bad argument or a bad file. The message names the cause."""
