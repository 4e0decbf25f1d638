"""What source files say about one failed call: who wrote its keyword, and who was called."""

from __future__ import annotations

import ast
import re

from envdoctor.environment.distribution import Distribution
from envdoctor.imports.statements import parse
from envdoctor.system.files import Files

_IMPORT = re.compile(rb"^[ \t]*(?:from|import) +([A-Za-z_]\w*)", re.MULTILINE)


def imported_by(source: bytes) -> list[str]:
    """The top-level modules that a file imports anywhere."""
    return [name.decode() for name in _IMPORT.findall(source)]


def passes_keyword(source: bytes, line: int, keyword: str) -> bool:
    """Whether a call on this line spells the keyword out, rather than passing `**kwargs` on."""
    tree = parse(source)
    return tree is not None and any(
        isinstance(node, ast.Call)
        and node.lineno <= line <= (node.end_lineno or line)
        and keyword in (argument.arg for argument in node.keywords)
        for node in ast.walk(tree)
    )


def defines(package: Distribution, function: str, files: Files) -> bool:
    """`function` is as a TypeError names it: `f`, or from Python 3.10 on `Class.method`."""
    owner, _, name = function.rpartition(".")
    definition = f"class {owner.rpartition('.')[2]}" if owner else f"def {name}"
    pattern = re.compile(re.escape(definition).encode() + rb"[(:\[]")
    sources = (package.locate(file) for file in package.files if file.path.endswith(".py"))
    return any(pattern.search(files.read(path) or b"") for path in sources)
