"""Repacks the standard library and the wheels for a quick start.

Stock Pyodide downloads everything as source and compiles what it imports on every visit. Here
the modules that start-up needs arrive as bytecode, and the rest waits in packs (on_demand.py).
"""

import marshal
import zlib
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.runtime import fetch, javascript, packs
from tools.runtime.on_demand import module_name

HERE = Path(__file__).parent
Members = dict[str, bytes]  # path in an archive -> contents
MARSHAL_VERSION = 4  # which every Python since 3.4 reads
RARELY_IMPORTED = ("stdlib", "encodings")  # left as source, which is smaller


def read_zip(path: Path) -> Members:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_zip(path: Path, members: Members) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name in sorted(members):
            archive.writestr(ZipInfo(name), members[name], ZIP_DEFLATED, 9)


def write_folder(folder: Path, members: Members) -> None:
    for name, data in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def start_up_members(wheels: Members) -> set[str]:
    with TemporaryDirectory() as work:
        write_folder(Path(work, "wheels"), wheels)
        fetch.run("node", HERE / "compile.js", work, "trace_start_up", *packs.START_UP)
        return set(Path(work, "start-up.txt").read_text().splitlines())


def bytecode(members: Members) -> Members:
    """NAME.pyc for each NAME.py."""
    with TemporaryDirectory() as work:
        write_folder(Path(work), members)
        fetch.run("node", HERE / "compile.js", work, "compile_folder")
        compiled = Path(work).rglob("*.pyc")
        return {path.relative_to(work).as_posix(): path.read_bytes() for path in compiled}


def write_packs(folder: Path) -> None:
    stdlib = read_zip(fetch.NODE_MODULES / "pyodide" / "python_stdlib.zip")
    stdlib["on_demand.py"] = (HERE / "on_demand.py").read_bytes()
    stdlib["sitecustomize.py"] = b"import gc, on_demand; gc.disable(); on_demand.install()"
    wheels: Members = {}
    for wheel in fetch.wheels(HERE / "wheels.txt"):
        wheels |= read_zip(wheel)
    # These only attach docstrings, which the bytecode does without, and they take 30 ms.
    wheels |= {f"numpy/_core/{name}.py": b"" for name in ("_add_newdocs", "_add_newdocs_scalars")}
    licences = {name: data for name, data in wheels.items() if is_licence(name)}
    write_folder(folder / "licenses" / "wheels", licences)

    modules = {
        name: data for name, data in (stdlib | wheels).items() if name.endswith((".py", ".so"))
    }
    start_up = start_up_members({n: modules[n] for n in modules if n in wheels})
    # PyScript would compile its Python package on every visit, if it did not find it here first.
    top = javascript.PYSCRIPT / "src" / "stdlib"
    pyscript = {file.relative_to(top).as_posix(): file.read_bytes() for file in top.rglob("*.py")}
    modules, start_up = modules | pyscript, start_up | pyscript.keys()
    pack_of = {name: packs.pack_of(name, start_up, name in stdlib) for name in modules}
    compiled = bytecode(
        {name: modules[name] for name in modules if pack_of[name] not in (None, *RARELY_IMPORTED)}
    )
    contents: dict[str, Members] = defaultdict(dict)
    for name, pack in pack_of.items():
        if pack and f"{name}c" in compiled:
            contents[pack][f"{name}c"] = compiled[f"{name}c"]
        elif pack:
            contents[pack][name] = modules[name]

    archive = contents.pop("python_stdlib")
    places = {module_name(file): (pack, file) for pack in contents for file in contents[pack]}
    archive["first.pack"] = marshal.dumps((places, contents.pop("first")), MARSHAL_VERSION)
    write_zip(folder / "python_stdlib.zip", archive)
    packed = {pack: marshal.dumps(files, MARSHAL_VERSION) for pack, files in contents.items()}
    write_folder(folder / "packs", {f"{p}.pack": zlib.compress(packed[p], 9) for p in packed})


def is_licence(name: str) -> bool:
    return ".dist-info/licenses/" in name or name.endswith(".dist-info/LICENSE")


def write_own_bytecode(path: Path, runtime: str) -> None:
    """Keep Rasterlab's bytecode beside the source it came from, so a server can tell if it is
    stale (hosts/package.py)."""
    top = fetch.ROOT / "py"
    sources = {file.relative_to(top).as_posix(): file.read_bytes() for file in top.rglob("*.py")}
    inputs = sources | {"runtime": runtime.encode()}  # another Python needs other bytecode
    if not path.exists() or not inputs.items() <= read_zip(path).items():
        draft = path.with_suffix(".part")
        write_zip(draft, inputs | bytecode(sources))
        draft.replace(path)
