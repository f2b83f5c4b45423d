"""Runs in Pyodide at build time: compiles each file of sources.zip into compiled.zip."""

import ast
import gc
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

# A hash-based header with checking off: there is no source to check against.
HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)
# Packages of the start that never read their own docstrings.
NO_DOCSTRINGS = {"scorekeeper", "attr", "cattrs", "tinydb", "typing_extensions", "simpleeval"}


def shorten_docstrings(node: ast.AST) -> None:
    """Flet's are half its size. Without any, each dataclass would slowly write its own."""
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        if ast.get_docstring(node, clean=False):
            node.body[0].value.value = "-"
        for child in node.body:
            shorten_docstrings(child)


def bytecode(name: str, source: bytes | ast.Module) -> bytes:
    package = name.partition("/")[0].removesuffix(".py")
    if package.startswith("flet") or package in NO_DOCSTRINGS:
        shorten_docstrings(source := ast.parse(source))
    # Level 2 drops docstrings and asserts, which only the standard library is known to bear.
    level = 2 if package in sys.stdlib_module_names else 0
    return HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=level))


# Syntax trees are many objects, and hold no cycles.
gc.disable()
with ZipFile("/job/sources.zip") as sources, ZipFile("/job/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        compiled.writestr(name, bytecode(name, sources.read(name)))
