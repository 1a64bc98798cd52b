"""Which Python modules the browser gets at start-up, and which wait for their first import."""

from fnmatch import fnmatch

# Imported at start-up by PyScript and Rasterlab. These, and all that they import in turn, are
# compiled ahead and downloaded at once.
START_UP = """
    asyncio base64 html inspect json pathlib pyodide.ffi zipfile encodings.cp437
    encodings.utf_8_sig numpy numpy.typing dataclasses contextvars dis linecache traceback
    urllib.parse logging tinycss2.color4 webencodings imagecodecs._png
""".split()  # noqa: SIM905

# What Python needs before it can read a pack.
BEFORE_PACKS = """
    encodings/__init__.py encodings/aliases.py encodings/utf_8.py importlib/__init__.py
    warnings.py _py_warnings.py sitecustomize.py on_demand.py
""".split()  # noqa: SIM905

# Every other module goes to the first pack with a pattern for it; None leaves it out.
PATTERNS: dict[str | None, str] = {
    None: """
        */tests/* numpy/f2py/* numpy/_pyinstaller/* numpy/conftest.py */_examples/*
        */__main__.py
    """,
    "numpy-random": "numpy/random/* secrets.py hmac.py hashlib.py",
    "numpy-ma": "numpy/ma/*",
    "numpy-more": "numpy/*",
    "jpeg": "imagecodecs/_jpeg.*",
    "webp": "imagecodecs/_webp.*",
    "bmp": "imagecodecs/_bmp.*",
    "everyday": """
        earcut/* bisect.py colorsys.py csv.py decimal.py difflib.py fractions.py
        graphlib.py gzip.py pprint.py queue.py random.py statistics.py string/* timeit.py
        encodings/ascii.py encodings/cp1252.py encodings/latin_1.py encodings/utf_*
        importlib/resources/*
    """,
    "encodings": "encodings/*",
}


def pack_of(member: str, start_up: set[str], in_stdlib: bool) -> str | None:
    """The pack for a module's file, given the files that start-up imports."""
    if member in BEFORE_PACKS:
        return "python_stdlib"
    if member in start_up:
        return "first" if in_stdlib else "start-up"
    for pack, patterns in PATTERNS.items():
        if any(fnmatch(member, pattern) for pattern in patterns.split()):
            return pack
    return "stdlib" if in_stdlib else None
