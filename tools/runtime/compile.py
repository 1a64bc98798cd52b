"""The build's jobs inside Pyodide, where compile.js has mounted a scratch folder at /work."""

import sys
from importlib import import_module
from pathlib import Path

WORK = Path("/work")


def trace_start_up(*modules: str) -> None:
    """Import `modules`, and list the files that this took in start-up.txt."""
    sys.dont_write_bytecode = True
    sys.path.append(str(WORK / "wheels"))
    for name in modules:
        import_module(name)
    specs = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    files = [spec.origin for spec in specs if spec and spec.origin and spec.has_location]
    members = [file.split(".zip/")[-1].removeprefix(f"{WORK}/wheels/") for file in files]
    (WORK / "start-up.txt").write_text("\n".join(members))


def compile_folder() -> None:
    """Write NAME.pyc beside every NAME.py that compiles."""
    from py_compile import PycInvalidationMode, compile

    for source in WORK.rglob("*.py"):
        name = source.relative_to(WORK).as_posix()
        reads_docstrings = name.startswith(("pyodide/", "_pyodide/", "rasterlab/"))
        compile(
            str(source),
            f"{source}c",
            dfile=name,
            optimize=0 if reads_docstrings else 2,
            invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        )
