"""Finds the modules that the engine may import, and compiles them.

plugin/scripts/build.ts runs this inside Pyodide, as bytecode fits only the Python that made it.
"""

import ast
import json
import marshal
import re
import sys
from collections.abc import Iterator
from hashlib import sha256
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from zipfile import ZipFile

Compiled = tuple[bytes, list[str]]
"""A .pyc file, and the names that it may import."""

# No statement imports these: a codec is found by its name, and C code imports the others.
_UNSEEN = ("encodings", "_strptime", "_pylong", "warnings", "traceback", "copyreg")
# Standard functions import these for consoles, networks and processes. A worker has none.
_UNUSABLE = re.compile(
    r"(pydoc|_pyrepl|rlcompleter|argparse|getopt|runpy|tarfile|tracemalloc|webbrowser|email|http"
    r"|urllib.request|importlib.metadata|multiprocessing|concurrent.futures.(process|interp)"
    r"|plistlib|_pydatetime|doctest|pdb)"
)


def imports(node: ast.AST, package: str) -> Iterator[str]:
    """At any depth, so that a lazy import counts."""
    for child in ast.walk(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            base = resolve_name("." * child.level + (child.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in child.names))


def drop_annotations(tree: ast.AST) -> None:
    """Each function's would be a second function. Only a decorator might read them."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not node.decorator_list:
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None


def compile_module(path: str, source: bytes, standard: bool) -> Compiled:
    tree, package = ast.parse(source, path), ".".join(path.split("/")[:-1])
    names = [name for name in imports(tree, package) if not (standard and _UNUSABLE.match(name))]
    is_pyodide = "pyodide" in path  # which reads its own annotations and docstrings
    if not is_pyodide:
        drop_annotations(tree)
    code = compile(tree, path, "exec", optimize=2 if standard and not is_pyodide else 0)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code), [package, *names]


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read_zip(path: str | Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def pack(folder: Path, at_start: list[str]) -> None:
    """From sources.zip to `library`: a line of JSON with paths and sizes, then those files.

    `at_start` names the modules that Pyodide itself loads.
    """
    engine = read_zip(folder / "sources.zip")
    sources = read_zip(next(entry for entry in sys.path if entry.endswith(".zip"))) | engine
    paths = {module_name(path): path for path in sources if path.endswith(".py")}
    files = {path: content for path, content in engine.items() if not path.endswith(".py")}
    cache = folder / "compiled"
    cached: dict[bytes, Compiled] = marshal.loads(cache.read_bytes()) if cache.exists() else {}
    used = {}
    due = at_start + [name for name in paths if name.split(".")[0] in ("vaultfate", *_UNSEEN)]
    while due:
        if path := paths.pop(due.pop(), None):
            key = sha256(path.encode() + sources[path]).digest()
            used[key] = cached.get(key) or compile_module(path, sources[path], path not in engine)
            files[f"{path}c"], imported = used[key]
            due += imported
    cache.write_bytes(marshal.dumps(used))
    order = sorted(files)
    head = json.dumps([(path, len(files[path])) for path in order]).encode()
    (folder / "library").write_bytes(b"".join([head, b"\n", *map(files.__getitem__, order)]))
