"""Runs Python in the browser's own runtime, under Node, against this checkout.

python -m tools.wasm SCRIPT.py [ARGUMENT...]
python -m tools.wasm -m pytest tests/core
"""
