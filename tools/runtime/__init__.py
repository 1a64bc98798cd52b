"""Builds the browser's runtime into static/runtime/: `python -m tools.runtime`."""
