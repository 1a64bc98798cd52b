"""Write the textbook algorithms out inside the lessons that import them.

Each algorithm lives once, in `classic/`, where the tests use it too. A lesson gets a copy of
the functions that it needs, without their type annotations and doctests.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import Path

CLASSIC = Path(__file__).parent.parent / "classic"
IMPORT = re.compile(r"^from rasterlab\.classic\.(\w+) import (.+)\n", re.MULTILINE)
DOCTESTS = re.compile(r'\n\n +>>> .*?"""', re.DOTALL)


def inline_classics(lesson: str) -> str:
    """Replace the lesson's imports from `classic`, which come last among its imports."""
    imports = list(IMPORT.finditer(lesson))
    functions: dict[str, str] = {}
    from_math: set[str] = set()
    for match in imports:
        _collect(match[1], set(match[2].split(", ")), functions, from_math)

    head, tail = lesson[: imports[0].start()], lesson[imports[-1].end() :]
    if from_math:
        line = f"from math import {', '.join(sorted(from_math))}"
        head = head.replace("import rasterlab", f"{line}\n\nimport rasterlab", 1)
    return "\n\n\n".join([head.rstrip(), *functions.values(), tail.lstrip()])


def _collect(module: str, wanted: set[str], functions: dict[str, str], from_math: set[str]) -> None:
    """Add the wanted functions of a module, and all that they call, in the module's order."""
    text = (CLASSIC / f"{module}.py").read_text(encoding="utf-8")
    body = ast.parse(text).body
    defined = [node for node in body if isinstance(node, ast.FunctionDef)]
    for function in reversed(defined):  # helpers stand above the functions that use them
        if function.name in wanted:
            wanted |= set(_names_used(function))

    for node in body:
        if isinstance(node, ast.ImportFrom) and node.module:
            names = wanted & {alias.name for alias in node.names}
            if node.module == "math":
                from_math |= names
            elif names:
                _collect(node.module.rpartition(".")[2], names, functions, from_math)
        elif isinstance(node, ast.FunctionDef) and node.name in wanted:
            functions[node.name] = _plain(node, text)


def _names_used(function: ast.FunctionDef) -> Iterator[str]:
    for part in (*function.args.defaults, *function.body):
        yield from (node.id for node in ast.walk(part) if isinstance(node, ast.Name))


def _plain(function: ast.FunctionDef, text: str) -> str:
    for argument in function.args.args:
        argument.annotation = None
    body = "\n".join(text.split("\n")[function.body[0].lineno - 1 : function.end_lineno])
    return f"def {function.name}({ast.unparse(function.args)}):\n" + DOCTESTS.sub('"""', body)
