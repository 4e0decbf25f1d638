"""Detects modules that may create names at run time, as with `globals()` or `__getattr__`."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Sequence

from envdoctor.imports.statements import contains_return, dotted_name, parse

# A TYPE_CHECKING block with this many names is taken to list all names of a lazy package.
FULL_LIST_SIZE = 20

_MAKES_NAMES = re.compile(
    rb"globals\(\)|locals\(\)|vars\(\)|exec\b|f_globals|global_enum|_convert|current_module\(\)"
)
_READS_NAMES = re.compile(rb"(?:\bin globals\(\)|return globals\(\)\[\w+\])")
_SERVES_NAMES = re.compile(
    rb"\n(?:[^\s#].{0,80})?__getattr__|def __getattr__\((?!self)|__getattr__ *=|sys\.modules"
)
_FOR_TYPE_CHECKERS = re.compile(rb"\nif [\w.]*TYPE_CHECKING\b.*((?:\n(?:[ \t#].*|\r?))*)")
_LISTED = re.compile(rb"\n +(?:from \.\S* import )?\w+(?:,| as )")


@functools.lru_cache(maxsize=256)
def has_dynamic_names(source: bytes) -> bool:
    """Whether the module may have names that do not occur in its source."""
    blocks = _FOR_TYPE_CHECKERS.findall(source)
    if any(len(_LISTED.findall(block)) >= FULL_LIST_SIZE for block in blocks):
        return False
    if _MAKES_NAMES.search(source) and _MAKES_NAMES.search(_READS_NAMES.sub(b"", source)):
        return True
    return bool(_SERVES_NAMES.search(b"\n" + _without_literal_getattr(source)))


def may_serve_names(source: bytes) -> bool:
    """Whether the module has any means to provide a name that it does not bind."""
    return bool(_MAKES_NAMES.search(source) or _SERVES_NAMES.search(b"\n" + source))


def _without_literal_getattr(source: bytes) -> bytes:
    """The source without each `__getattr__` that serves only literal names, as for deprecations."""
    tree = parse(source) if re.search(rb"def __getattr__\((?!self)", source) else None
    if tree is None:
        return source
    lines, tables = source.splitlines(keepends=True), _literal_tables(tree, source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == "__getattr__" and node.args.args:
            is_literal = _raises_for_other_names(node.body, node.args.args[0].arg, tables)
            for number in range(node.lineno - 1, node.end_lineno or 0) if is_literal else ():
                lines[number] = b"\n"
    return b"".join(lines)


def _literal_tables(tree: ast.Module, source: bytes) -> set[str]:
    """The module's variables that hold a list of literal names, and are never changed."""
    assigned = (node for node in tree.body if isinstance(node, ast.Assign))
    names = (dotted_name(node.targets[0]) for node in assigned if _is_literal_list(node.value))
    change = rb"\b%b(?: *[+|]?=[^=]|\.(?:add|append|extend|insert|update)\b)"
    return {name for name in names if len(re.findall(change % name.encode(), source)) == 1}


def _raises_for_other_names(body: Sequence[ast.stmt], argument: str, tables: set[str]) -> bool:
    """Whether the function raises for every name that its conditions do not list."""
    pending = list(body)
    while pending:
        node = pending.pop(0)
        if isinstance(node, ast.If) and _lists_names(node.test, argument, tables):
            pending[:0] = node.orelse
        elif isinstance(node, ast.Try) and _returns_own_name(node, argument):
            pending[:0] = node.handlers[0].body
        elif isinstance(node, ast.Raise) or contains_return(node):
            return isinstance(node, ast.Raise)
    return False


def _returns_own_name(node: ast.Try, argument: str) -> bool:
    """That always fails, since Python calls `__getattr__` only for a name that is not there."""
    is_lookup = [ast.unparse(one) for one in node.body] == [f"return globals()[{argument}]"]
    return is_lookup and len(node.handlers) == 1


def _lists_names(test: ast.expr, argument: str, tables: set[str]) -> bool:
    """Whether the condition is like `name == "old"` or `name in ("old", "older")`."""
    if not isinstance(test, ast.Compare) or dotted_name(test.left) != argument:
        return False
    right = test.comparators[0]
    if isinstance(test.ops[0], ast.In):
        return _is_literal_list(right) or dotted_name(right) in tables
    return isinstance(test.ops[0], ast.Eq) and isinstance(right, ast.Constant)


def _is_literal_list(node: ast.expr) -> bool:
    items = node.elts if isinstance(node, (ast.Tuple, ast.List, ast.Set)) else []
    return bool(items) and all(isinstance(item, ast.Constant) for item in items)
