"""Reads and parses source: the user's scripts, modules and notebooks, and packages' modules."""

from __future__ import annotations

import ast
import bisect
import functools
import os
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from envdoctor.imports.graph import SOURCE_LIMIT
from envdoctor.imports.statements import FUNCTIONS, parse
from envdoctor.model.errors import EnvdoctorError
from envdoctor.program.notebooks import NOTEBOOK_LIMIT, Cell, read_cells
from envdoctor.system.files import Files

_WORD = re.compile(rb"\w+")
_REBOUND = re.compile(rb"(?:global|nonlocal) +(\w+(?: *, *\w+)*) *(?:[#;\r\n]|\Z)")
# For an older Python, `ast.parse` refuses some `with` statements that this Python accepts.
_OLDEST_GRAMMAR = (3, 9)
_OLDEST_WITH_TODAYS_KEYWORDS = (3, 7)  # before, `async` and `await` could be names


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    text: bytes
    tree: ast.Module | None  # None for a compiled module, and for one that does not parse
    # For a notebook: the line of `text` at which each cell starts, and that cell's number.
    cells: Sequence[tuple[int, int]] = ()
    syntax_error: SyntaxError | None = None  # one that the examined Python raises too

    def describe_line(self, line: int) -> str:
        if not self.cells:
            return f"{self.path}, line {line}"
        start, number = self.cells[bisect.bisect_left(self.cells, (line + 1, 0)) - 1]
        return f"{self.path}, cell {number}, line {line - start + 1}"

    def text_of(self, node: ast.stmt) -> bytes:
        return b"".join(self._lines[node.lineno - 1 : node.end_lineno])

    def words_of(self, block: Sequence[ast.stmt]) -> list[str]:
        return [w.decode() for node in block for w in _WORD.findall(self.text_of(node))]

    def parse_body(self, function: ast.stmt) -> list[ast.stmt]:
        """The body of a function, read anew from its lines, with the same line numbers."""
        opening = b"if True:\n" if function.col_offset else b""
        above = b"\n" * (function.lineno - 1 - opening.count(b"\n"))
        tree = parse(above + opening + self.text_of(function))
        outer = tree.body[0] if tree else None
        node = outer.body[0] if isinstance(outer, ast.If) else outer
        return node.body if isinstance(node, FUNCTIONS) else []

    @functools.cached_property
    def _lines(self) -> list[bytes]:
        return self.text.splitlines(keepends=True)

    @functools.cached_property
    def rebound_names(self) -> frozenset[str]:
        """The names that a function may assign at any time, so that their values are unknown."""
        lists = b",".join(_REBOUND.findall(self.text))
        return frozenset(name.strip() for name in lists.decode().split(","))

    @functools.cached_property
    def postpones_annotations(self) -> bool:
        return bool(re.search(rb"from __future__ import[\w\s,(]*annotations", self.text))


def read_source(path: str, files: Files, python: Sequence[int]) -> Source:
    """`python` is the version that would run it. Raises EnvdoctorError with the cause."""
    ending = os.path.splitext(path)[1].lower()
    is_notebook = ending == ".ipynb"
    try:
        content = files.read_or_raise(path, NOTEBOOK_LIMIT if is_notebook else SOURCE_LIMIT)
    except OSError as error:
        raise EnvdoctorError(f"cannot read {path}: {error.strerror}") from None
    if is_notebook:
        return _join_cells(path, read_cells(content, path), python)
    # A list of requirements, or JSON, would parse as a program that does nothing.
    if ending not in ("", ".py", ".pyw") and not content.startswith(b"#!"):
        raise EnvdoctorError(
            f"{path} is not a Python file or a notebook. "
            "To check a project's requirements, run `envdoctor check` in its folder"
        )
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise EnvdoctorError(f"{path} is saved as UTF-16, which Python cannot run; use UTF-8")
    if b"\0" in content:
        raise EnvdoctorError(f"{path} is not Python source: it has null bytes")
    return Source(path, content, _parse(content, path, python))


def _join_cells(path: str, cells: Sequence[Cell], python: Sequence[int]) -> Source:
    body: list[ast.stmt] = []
    starts, line = [], 1
    for cell in cells:
        tree = _parse(cell.code, f"{path}, cell {cell.number}", python)
        body += ast.increment_lineno(tree, line - 1).body
        starts.append((line, cell.number))
        line += cell.code.count(b"\n") + 1
    return Source(path, b"\n".join(cell.code for cell in cells), ast.Module(body, []), starts)


def parse_installed(path: str, text: bytes, python: Sequence[int]) -> Source:
    """For a package's module. Raises EnvdoctorError if only envdoctor's Python cannot parse it."""
    try:
        return Source(path, text, _parse(text, path, python))
    except EnvdoctorError as error:
        if isinstance(error.__cause__, SyntaxError) and _knows_syntax_of(python):
            return Source(path, text, None, syntax_error=error.__cause__)
        raise


def _knows_syntax_of(python: Sequence[int]) -> bool:
    return _OLDEST_WITH_TODAYS_KEYWORDS <= tuple(python[:2]) <= sys.version_info[:2]


def _parse(code: bytes, name: str, python: Sequence[int]) -> ast.Module:
    theirs, ours = (python[0], python[1]), sys.version_info[:2]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code, feature_version=min(max(theirs, _OLDEST_GRAMMAR), ours))
    except (ValueError, RecursionError, MemoryError) as error:
        reason = str(error) or "it is too complex"
        raise EnvdoctorError(f"{name} does not parse: {reason}") from None
    except SyntaxError as error:
        place = f"{name}, line {error.lineno}" if error.lineno else name
        message = f"{place} does not parse: {error.msg}"
        if not _knows_syntax_of(python):
            message += "" if message.endswith((".", "?")) else "."
            message += f" That is the error of envdoctor's own Python, {ours[0]}.{ours[1]}."
        if theirs > ours:
            message += f" If {theirs[0]}.{theirs[1]} accepts the line, run envdoctor on that."
        raise EnvdoctorError(message) from error
