"""Guesses a module's imports with regular expressions, which is faster than parsing it.

The guess may have too many imports or too few, since it cannot tell code from a docstring or
evaluate a condition. It is used only to choose which files to parse, and is about 40 times faster
than `ast.parse` in `tests/benchmarks/shortcuts.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from envdoctor.imports.statements import Import, absolute_name

_BRACKETED = rb"\([^()#]*(?:#.*\n[^()#]*)*\)"
_IMPORT = rb"(?:from +(\.*)([\w.]*) +import *(" + _BRACKETED + rb"|.*)|import +(.*))"
_BLOCK = rb"((?:try|except|if|elif|else)\b.*(?:\n(?:[ \t#].*|\r?))*?(?=\n[^ \t#\r\n]|\Z))"
# A pattern that starts with a literal newline is searched much faster than one with `^`.
_TOP_LEVEL = re.compile(rb"\n(?:" + _IMPORT + rb"|" + _BLOCK + rb")")
_INDENTED = re.compile(rb"\n[ \t]{1,8}" + _IMPORT)
_NEVER_RUN = re.compile(rb"if .{0,40}(?:TYPE_CHECKING|__main__)")
_NAME = re.compile(r"(?:^|[(,])\s*([\w.]+|\*)", re.ASCII)
_COMMENT = re.compile(rb"#.*")


def skim(source: bytes, package: str) -> Iterator[Import]:
    """The imports that are not indented, and those in top-level `if` and `try` blocks."""
    for found in _TOP_LEVEL.finditer(b"\n" + source):
        block = found[5]
        if block is None:
            yield from _statement(found, package)
        elif not _NEVER_RUN.match(block):
            for inner in _INDENTED.finditer(block):
                yield from _statement(inner, package)


def _statement(found: re.Match[bytes], package: str) -> Iterator[Import]:
    dots, module, names, modules = found.group(1, 2, 3, 4)
    if modules is not None:
        yield from (Import(name, (), 0) for name in _names(modules))
    elif name := absolute_name(module.decode(), len(dots), package):
        yield Import(name, _names(names), 0)


def _names(listed: bytes) -> tuple[str, ...]:
    return tuple(_NAME.findall(_COMMENT.sub(b"", listed).decode("latin-1").lstrip("(")))
